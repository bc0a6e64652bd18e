"""The measures of a document's body text, against which everything else is told."""

import itertools
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeVar

from gistline.read.pdf.lines import Line

_Value = TypeVar("_Value")

_LONG_LINE = 12  # ems; a shorter line tells nothing about margins
_INDENT = 2.6  # ems within which lines belong to one column
_COLUMN_SHARE = 0.15  # of the long lines, that start at a column's left edge
_TYPEWRITTEN_SHARE = 0.8  # of the lines that end a sentence; code has few such
_NARROW = 0.7  # of its column's width
_SIZE_TOLERANCE = 0.06


class Layout:
    def __init__(self, pages: list[list[Line]]) -> None:
        lines = [line for page in pages for line in page]
        uncoded = [line for line in lines if line.face != "code"]
        sentence_ends = [line.face for line in lines if line.is_closed]
        self.is_typewritten = 2 * len(uncoded) < len(lines) and (
            sentence_ends.count("code") >= _TYPEWRITTEN_SHARE * len(sentence_ends)
        )
        text = lines if self.is_typewritten else uncoded
        self.size = _commonest(((round(line.size, 1), len(line.text)) for line in text), 10.0)
        body = [line for line in text if same_size(line.size, self.size)]
        self.font = _commonest(((line.font, len(line.text)) for line in body), "")
        self.spacing = _line_spacing(body)
        self._rights: defaultdict[int, list[float]] = defaultdict(list)
        for line in body:
            if line.right - line.left > _LONG_LINE * line.size:
                self._rights[round(line.left)].append(line.right)
        self._lefts = sorted(self._rights)
        self._margins: dict[int, float | None] = {}
        least = _COLUMN_SHARE * sum(map(len, self._rights.values()))
        self._columns = [left for left in self._rights if len(self._rights_near(left, 1)) >= least]

    def are_adjacent(self, line: Line, following: Line) -> bool:
        """Whether one line stands right below another, with no extra space between them."""
        drop = (following.baseline - line.baseline) / max(line.size, following.size)
        overlap = following.left < line.right and line.left < following.right + _INDENT * 2 * line.size
        return line.page == following.page and 0 < drop <= self.spacing + 0.25 and overlap

    def right_margin(self, line: Line) -> float | None:
        """Where most lines end that start about where this one does."""
        left = round(line.left)
        if left not in self._margins:
            rights = sorted(self._rights_near(left, _INDENT * self.size))
            self._margins[left] = rights[len(rights) * 4 // 5] if rights else None
        return self._margins[left]

    def starts_column(self, line: Line) -> bool:
        return any(-2 <= line.left - left <= _INDENT * self.size for left in self._columns)

    def is_full(self, line: Line, next_word: float) -> bool:
        """Whether a word of this width could not have been added to a line."""
        margin = self.right_margin(line)
        return margin is not None and line.right + next_word + line.size > margin

    def is_narrow(self, line: Line) -> bool:
        margin = self.right_margin(line)
        return margin is None or line.right - line.left < _NARROW * (margin - line.left)

    def is_code(self, line: Line) -> bool:
        return line.face == "code" and not self.is_typewritten

    def _rights_near(self, left: int, reach: float) -> list[float]:
        near = self._lefts[bisect_left(self._lefts, left - reach) : bisect_right(self._lefts, left + reach)]
        return [right for each in near for right in self._rights[each]]


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= _SIZE_TOLERANCE * max(one, other)


def _line_spacing(body: list[Line]) -> float:
    """The usual distance between baselines inside a sentence, in ems."""
    drops = (
        (round((below.baseline - line.baseline) / line.size * 20) / 20, len(line.text))
        for line, below in itertools.pairwise(body)
        if line.page == below.page and not line.is_closed
    )
    return _commonest(((drop, weight) for drop, weight in drops if 0.8 < drop < 3.2), 1.25)


def _commonest(weighted: Iterable[tuple[_Value, int]], default: _Value) -> _Value:
    totals: Counter[_Value] = Counter()
    for value, weight in weighted:
        totals[value] += weight
    return max(totals, key=totals.__getitem__, default=default)

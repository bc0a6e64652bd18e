"""A page's characters to lines of text."""

import itertools
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gistline.read.looks import ends_sentence, is_monospace
from gistline.read.pdf.glyphs import Glyphs
from gistline.read.pdf.spelling import LINE_END_HYPHENS, respell
from gistline.text.characters import is_wide

Face = Literal["regular", "bold", "code"]

# Not `\s`, which takes in the control codes that TeX's bitmap fonts use for ligatures.
_WORD = re.compile(f"[^ \t\r\n\xa0\u3000{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?|[{LINE_END_HYPHENS}]")
_NOTE_MARK = re.compile(r"\d+(?:,\d+)*|[*∗†‡§]+|\[\d+\]|[①-⑳]")
_BARE_NUMBER = re.compile(r"\n\d+\s")
_BEFORE_MARK = re.compile(r"(?:^|[.,;:!?”’\")\]]|[A-Za-z]{3}|[^\x00-\u2fff])\s*$")  # not m², x² or 10⁶
_MAY_HOLD_FALSE_SPACE = re.compile("\n| [\u2e80-\uffef]|[\u2e80-\uffef] ")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmb|sf[bs]x|\.b$|-bd|w[6-9]$", re.IGNORECASE)
_SAME_LINE = 0.6  # ems that a raised or lowered word may stand off its line
_SMALL_MARK = 0.86  # of the line's size
_LEAST_NUMBERED_LINES = 8
_MIN_SIZE = 1.0


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    font: str
    face: Face
    first_word: float  # its width
    gaps: list[float]  # between its words
    starts_with_mark: bool  # as a footnote does
    is_closed: bool  # it ends as a sentence does
    in_table: bool = False


def find_lines(glyphs: Glyphs, page: int) -> list[Line]:
    """PDFium's own line ends are not used: it puts them around raised marks, and none after a hyphen."""
    words = _Words(glyphs)
    steps = enumerate(itertools.pairwise(words.baselines), 1)
    breaks = [word for word, (above, below) in steps if abs(below - above) >= 1 and words.starts_line(word)]
    bounds = zip([0, *breaks], [*breaks, len(words.spans)], strict=True)
    lines = (words.line(first, stop, page) for first, stop in bounds if stop)
    return _with_drop_caps([line for line in lines if line])


class _Words:
    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self.spans = [word.span() for word in _WORD.finditer(glyphs.text)]
        self.lefts, self.baselines = glyphs.origins([start for start, _ in self.spans])
        for word in reversed(self._line_numbers()):
            del self.spans[word], self.lefts[word], self.baselines[word]
        self.lengths = [end - start for start, end in self.spans]
        self.rights = glyphs.right_edges([end - 1 for _, end in self.spans])

    def starts_line(self, word: int) -> bool:
        drop = abs(self.baselines[word] - self.baselines[word - 1])
        small, large = sorted(self.glyphs.font(self.spans[index][0]).size for index in (word - 1, word))
        goes_back = self.lefts[word] < self.lefts[word - 1] - large
        return goes_back or drop > min(_SAME_LINE * large, small)

    def line(self, first: int, stop: int, page: int) -> Line | None:
        longest = max(range(first, stop), key=self.lengths.__getitem__)
        start, end = self.spans[first][0], self.spans[stop - 1][1]
        middle = self.spans[(first + stop) // 2]
        samples = (
            start,
            sum(self.spans[longest]) // 2,
            sum(middle) // 2,
            max(self.spans[stop - 1][0], end - 2),
        )
        fonts = {index: self.glyphs.font(index) for index in samples}
        typical = sorted(samples, key=lambda index: fonts[index].size)[2]  # neither a mark nor an initial
        name, size, _ = fonts[typical]
        if self.glyphs.is_turned(fonts[typical]):
            return None
        left, right = self.lefts[first], max(self.rights[first:stop])
        if size < _MIN_SIZE:  # a bitmap font states none
            size = max(_MIN_SIZE, round(2 * (right - left) / (end - start)))
        baseline = self.glyphs.baseline(typical)
        marks = self._note_marks(start, end, size, baseline)
        text = respell(self._text(first, stop, marks))
        if not text:
            return None
        faces = {_face(font.name) for font in fonts.values()}
        return Line(
            text=text,
            page=page,
            left=left,
            right=right,
            baseline=baseline,
            size=size,
            font=name,
            face=faces.pop() if len(faces) == 1 else "regular",
            first_word=2 * size if is_wide(text[0]) else self._first_word(first, size),
            gaps=[self.lefts[word + 1] - self.rights[word] for word in range(first, stop - 1)],
            is_closed=ends_sentence(text),
            starts_with_mark=bool(marks) and marks[0][0] == start,
        )

    def _line_numbers(self) -> list[int]:
        """The words that count a manuscript's lines down its left margin."""
        text = self.glyphs.text
        if len(_BARE_NUMBER.findall(text)) < _LEAST_NUMBERED_LINES:
            return []
        is_number = [text[start:end].isdecimal() and end - start < 6 for start, end in self.spans]
        margin = min(
            (left for left, number in zip(self.lefts, is_number, strict=True) if not number), default=0
        )
        words = [word for word, left in enumerate(self.lefts) if left < margin - 1]
        values = [int(text[slice(*self.spans[word])]) for word in words]
        steps = sum(later - value == 1 for value, later in itertools.pairwise(values))
        return words if steps >= max(_LEAST_NUMBERED_LINES, 0.8 * len(words)) else []

    def _first_word(self, word: int, size: float) -> float:
        start, end = self.spans[word]
        latin = next(
            (at for at, character in enumerate(self.glyphs.text[start:end]) if is_wide(character)), None
        )
        return self.rights[word] - self.lefts[word] if latin is None else (latin * 0.6 + 1) * size

    def _note_marks(self, start: int, end: int, size: float, baseline: float) -> list[tuple[int, int]]:
        """The small raised numbers that point to footnotes."""
        text = self.glyphs.text
        return [
            mark.span()
            for mark in _NOTE_MARK.finditer(text, start, end)
            if self.glyphs.font(mark.start()).size < _SMALL_MARK * size
            and _BEFORE_MARK.search(text[max(start, mark.start() - 5) : mark.start()])
            and self.glyphs.baseline(mark.start()) < baseline - 0.15 * size
        ]

    def _text(self, first: int, stop: int, marks: list[tuple[int, int]]) -> str:
        text = self.glyphs.text
        start, end = self.spans[first][0], self.spans[stop - 1][1]
        whole = text[start:end]
        if not marks and not _MAY_HOLD_FALSE_SPACE.search(whole):
            return whole
        characters = list(whole)
        for mark_start, mark_end in marks:
            characters[mark_start - start : mark_end - start] = [""] * (mark_end - mark_start)
        for word in range(first + 1, stop):
            gap_start, gap_end = self.spans[word - 1][1], self.spans[word][0]
            if gap_start < gap_end and self._is_false_space(word, marks):
                characters[gap_start - start : gap_end - start] = [""] * (gap_end - gap_start)
        return "".join(characters)

    def _is_false_space(self, word: int, marks: list[tuple[int, int]]) -> bool:
        text, gap_start, gap_end = self.glyphs.text, self.spans[word - 1][1], self.spans[word][0]
        if not self.glyphs.is_guessed(gap_start):
            return False
        gap, size = self.lefts[word] - self.rights[word - 1], self.glyphs.font(gap_start - 1).size
        if is_wide(text[gap_start - 1]) or is_wide(text[gap_end]):
            # Chinese is justified by spreading it, and its punctuation leaves most of its square empty.
            return gap < size * (0.7 if text[gap_start - 1].isalnum() else 1.5)
        return any(gap_end == start for start, _ in marks) or (
            "\n" in text[gap_start:gap_end] and gap < 0.2 * size
        )


@lru_cache(maxsize=256)
def _face(font: str) -> Face:
    name = font.rpartition("+")[2]  # a subset's name starts with six random letters
    return "code" if is_monospace(name) else "bold" if _BOLD.search(name) else "regular"


def _with_drop_caps(lines: list[Line]) -> list[Line]:
    """Put a large initial back on its word."""
    joined: list[Line] = []
    for line in lines:
        initial = joined[-1] if joined else line
        is_beside = abs(line.left - initial.right) < line.size and line.baseline <= initial.baseline
        if len(initial.text) == 1 and initial.text.isalpha() and initial.size > 1.8 * line.size and is_beside:
            line.text, line.left = joined.pop().text + line.text, initial.left
        joined.append(line)
    return joined

"""Finding the lines of a page that stand in a table."""

import itertools
import re
import statistics

from gistline.read.pdf.layout import Layout
from gistline.read.pdf.lines import Line
from gistline.text.lines import STOPS

# A bullet or a clause's number, after which a tab leaves a gap as wide as a table's.
_ITEM_LABEL = re.compile(r"(?:[^\w\s]{1,2}\w?|\(?\w{1,4}[.)]|\d+(?:\.\d+)*\.?|第\w{1,4}[条條]) ")
_PUNCTUATION = tuple(f"{STOPS}:;,：；，、")
_UNEVEN = 1.3  # the ratio of two gaps that justifying a line would not make

# In ems:
_CELL_GAP = 0.9
_SURE_GAP = 2.5
_TALLEST_ROW = 12
_ROW_GAP = 3


def mark_tables(page: list[Line], layout: Layout) -> None:
    """A table shows in rows with wide gaps, and in cells of several lines that are drawn side by side."""
    rows = list(filter(_has_cells, page))
    for row in rows:
        row.in_table = _is_surely_a_row(row, layout)
    for row, other in itertools.pairwise(rows):
        is_near = abs(other.baseline - row.baseline) < _TALLEST_ROW * layout.size
        if is_near and row.left < other.right and other.left < row.right:
            row.in_table = other.in_table = True
    for line, following in itertools.pairwise(page):
        if _is_next_cell(line, following, layout):
            line.in_table = following.in_table = True
    for lines in (page, page[::-1]):
        for line, beside in itertools.pairwise(lines):
            if line.in_table and not beside.in_table:
                beside.in_table = _is_rest_of_cell(line, beside, layout)


def _has_cells(line: Line) -> bool:
    first = 1 if _ITEM_LABEL.match(line.text) else 0
    gaps, least = line.gaps[first:], _CELL_GAP * line.size
    if max(gaps, default=0) < least:
        return False
    # Justified prose is spread evenly, but for more room after punctuation.
    words = line.text.split(" ")[first:]
    after_words = (gap for gap, word in zip(gaps, words, strict=False) if not word.endswith(_PUNCTUATION))
    widest = max(after_words, default=0)
    is_uneven = widest > 1.8 * statistics.median_low(gaps) or widest > _UNEVEN * min(gaps) > least
    return max(gaps) > _SURE_GAP * line.size or (widest > least and is_uneven)


def _is_surely_a_row(line: Line, layout: Layout) -> bool:
    wide = [gap for gap in line.gaps if gap > _SURE_GAP * line.size]
    is_justified = max(line.gaps) < _UNEVEN * min(line.gaps) and layout.is_full(line, 0)
    return len(wide) > 1 and not is_justified


def _is_next_cell(line: Line, following: Line, layout: Layout) -> bool:
    rise = (line.baseline - following.baseline) / layout.size
    if _ITEM_LABEL.fullmatch(f"{line.text} "):
        return False
    return -1 < rise < _TALLEST_ROW and following.left > line.right and not layout.starts_column(following)


def _is_rest_of_cell(line: Line, beside: Line, layout: Layout) -> bool:
    """Whether a line next to a table's is too narrow, or too far in, to be the prose around it."""
    if abs(line.baseline - beside.baseline) > _ROW_GAP * layout.size or beside.size > 1.15 * line.size:
        return False
    upper, lower = sorted((line, beside), key=lambda each: each.baseline)
    signs = (not layout.starts_column(beside), layout.are_adjacent(upper, lower), layout.is_narrow(beside))
    is_spread = min(beside.gaps, default=0) > _CELL_GAP * beside.size
    return is_spread or _has_cells(beside) or sum(signs) >= 2

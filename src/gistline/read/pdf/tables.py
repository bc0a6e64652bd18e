"""Finding the lines of a page that stand in a table."""

import itertools
import re
import statistics

from gistline.read.pdf.layout import Layout
from gistline.read.pdf.lines import Line
from gistline.text.lines import STOPS

_ITEM_LABEL = re.compile(
    r"(?:[^\w\s]{1,2}\w?|\(?\w{1,4}[.)]|\d+(?:\.\d+)*\.?|第\w{1,4}[条條]) "
)  # a tab follows it
_CELL_GAP = 0.9  # ems
_SURE_GAP = 2.5
_TALLEST_ROW = 12  # ems
_ROW_GAP = 3


def mark_tables(page: list[Line], layout: Layout) -> None:
    """A table shows in rows with wide gaps, and in cells of several lines that are drawn side by side."""
    gapped = [index for index, line in enumerate(page) if _has_cells(line)]
    for index in gapped:
        page[index].in_table = _is_surely_a_row(page[index], layout)
    for one, other in itertools.pairwise(gapped):
        if abs(page[other].baseline - page[one].baseline) < _TALLEST_ROW * layout.size and _overlap(
            page[one], page[other]
        ):
            page[one].in_table = page[other].in_table = True
    for line, following in itertools.pairwise(page):
        if _is_next_cell(line, following, layout):
            line.in_table = following.in_table = True
    for lines in (page, page[::-1]):
        for line, beside in itertools.pairwise(lines):
            if line.in_table and not beside.in_table:
                beside.in_table = _is_rest_of_cell(line, beside, layout)


def _has_cells(line: Line) -> bool:
    if not line.gaps or max(line.gaps) < _CELL_GAP * line.size:
        return False
    words = line.text.split(" ")
    gaps = line.gaps
    if _ITEM_LABEL.match(line.text):
        gaps, words = gaps[1:], words[1:]
    if not gaps:
        return False
    # Justified prose is spread evenly, but for more room after punctuation.
    usual = statistics.median_low(gaps)
    widest = max(
        (
            gap
            for gap, word in zip(gaps, itertools.chain(words, itertools.repeat(" ")), strict=False)
            if word[-1] not in STOPS + ":;,"
        ),
        default=0,
    )
    is_uneven = widest > 1.8 * usual or widest > 1.3 * min(gaps) > _CELL_GAP * line.size
    return max(gaps) > _SURE_GAP * line.size or (widest > _CELL_GAP * line.size and is_uneven)


def _is_surely_a_row(line: Line, layout: Layout) -> bool:
    wide = [gap for gap in line.gaps if gap > _SURE_GAP * line.size]
    is_justified = max(line.gaps) < 1.3 * min(line.gaps) and layout.is_full(line, 0)
    return len(wide) > 1 and not is_justified


def _overlap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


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

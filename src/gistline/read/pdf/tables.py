"""Finding the lines of a page that stand in a table."""

import itertools
import statistics

from gistline.read.pdf.layout import Layout
from gistline.read.pdf.lines import Line
from gistline.text.blocks import LIST_MARKER
from gistline.text.lines import STOPS

_CELL_GAP = 0.9  # ems
_SURE_GAP = 2.5
_TALLEST_ROW = 12  # ems
_ROW_GAP = 3


def mark_tables(page: list[Line], layout: Layout) -> None:
    """A table shows in rows with wide gaps, and in cells of several lines that are drawn one after another."""
    gapped = [index for index, line in enumerate(page) if _has_cells(line)]
    for one, other in itertools.pairwise(gapped):
        if abs(page[other].baseline - page[one].baseline) < _TALLEST_ROW * layout.size and _share_a_gap(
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
    if LIST_MARKER.match(line.text):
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


def _share_a_gap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _is_next_cell(line: Line, following: Line, layout: Layout) -> bool:
    rise = (line.baseline - following.baseline) / layout.size
    return -1 < rise < _TALLEST_ROW and following.left > line.right and not layout.starts_column(following)


def _is_rest_of_cell(line: Line, beside: Line, layout: Layout) -> bool:
    """Whether a line next to a table's is too narrow, or too far in, to be the prose around it."""
    if abs(line.baseline - beside.baseline) > _ROW_GAP * layout.size:
        return False
    if not layout.starts_column(beside):
        return True
    upper, lower = sorted((line, beside), key=lambda each: each.baseline)
    return _has_cells(beside) or (layout.are_adjacent(upper, lower) and _is_narrow(beside, layout))


def _is_narrow(line: Line, layout: Layout) -> bool:
    margin = layout.right_margin(line)
    return margin is None or line.right - line.left < 0.6 * (margin - line.left)

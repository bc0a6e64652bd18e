"""Running heads, running feet and page numbers."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from gistline.read.pdf.layout import Layout, same_size
from gistline.read.pdf.lines import Line

_PAGE_NUMBER = re.compile(
    r"[-–—·\[( ]*(?:(?i:page|p\.)\s*|第\s*)?(?:\d{1,4}|[ivxl]{1,7})\s*[页頁]?"
    r"(?:\s*(?:/|of|[,，]?\s*共)\s*\d+\s*[页頁]?)?[-–—·\]) ]*"
)
_NUMBER = re.compile(r"\d+")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_MOST_ROWS = 3  # in one head or foot
_ROW_HEIGHT = 3  # points within which baselines are one row
_HEADING_SIZE = 1.15  # times the body's


def without_running_heads(pages: list[list[Line]], layout: Layout) -> list[list[Line]]:
    """A running head stands apart at a page's edge, in a row where other pages repeat it or count up."""
    outer = [line for page in pages for edge in (1, -1) for line in _edge_lines(page, edge, layout)]
    outer = list({id(line): line for line in outer}.values())
    seen = Counter(sign for line in outer for sign in _signs(line, layout))
    sure = {
        id(line): line
        for line in outer
        if _PAGE_NUMBER.fullmatch(line.text) or any(seen[sign] > 1 for sign in _signs(line, layout))
    }
    # A head that names the section changes from page to page, but keeps to its row.
    rows = Counter(_row(line) for page in pages for line in page)
    sure_rows = Counter(map(_row, sure.values()))
    dropped = {
        id(line)
        for line in outer
        if _PAGE_NUMBER.fullmatch(line.text)
        or (
            2 * sure_rows[_row(line)] >= rows[_row(line)] and (id(line) in sure or not _is_text(line, layout))
        )
    }
    kept = [[line for line in page if id(line) not in dropped] for page in pages]
    return kept if any(kept) else pages


def _edge_lines(page: list[Line], edge: int, layout: Layout) -> list[Line]:
    """The lines at the top (1) or the bottom (-1) that a gap parts from the rest."""
    ordered = sorted(page, key=lambda line: edge * line.baseline)
    apart = rows = 0
    for count, (line, inner) in enumerate(itertools.pairwise(ordered), 1):
        distance = abs(inner.baseline - line.baseline)
        if distance < _ROW_HEIGHT:
            continue
        rows += 1
        if rows > _MOST_ROWS:
            break
        if distance > (layout.spacing + 0.3) * layout.size or line.size < 0.9 * inner.size:
            apart = count
    else:
        apart = len(ordered)
    return ordered[:apart]


def _is_text(line: Line, layout: Layout) -> bool:
    """Whether a line looks like one of a paragraph, which no row condemns by itself."""
    if not same_size(line.size, layout.size) or max(line.gaps, default=0) > 2 * line.size:
        return False
    return line.is_closed or (layout.starts_column(line) and not layout.is_narrow(line))


def _signs(line: Line, layout: Layout) -> Iterator[tuple[int, str | int]]:
    """What a line would share with the same running head on another page."""
    # Headings and sentences that differ only in a number are the document's own.
    is_content = line.size > _HEADING_SIZE * layout.size or (
        line.size > 0.95 * layout.size and (line.is_closed or line.face == "bold")
    )
    yield _row(line), line.text if is_content else _NUMBER.sub("", line.text)
    if line.size <= _HEADING_SIZE * layout.size and not line.is_closed:
        for offset in {int(number) - line.page for number in _OUTER_NUMBER.findall(line.text)}:
            yield _row(line), offset


def _row(line: Line) -> int:
    return round(line.baseline / _ROW_HEIGHT)

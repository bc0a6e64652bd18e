"""A page's lines to blocks: paragraphs or their parts, headings, and what stands aside."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gistline.read.looks import could_be_heading, ends_sentence
from gistline.read.pdf.layout import Layout, same_size
from gistline.read.pdf.lines import Line
from gistline.text.blocks import LIST_MARKER, NOTE, REFERENCES, SECTION_NUMBER, Kind

_LEADERS = re.compile(r"(?:[.·…] ?){4,}\s*(?:\d+|[ivxl]+)$")  # an entry of a table of contents or an index
_NUMBERED_NOTE = re.compile(r"\d{1,3}\D|[*∗†‡§①-⑳\[]")
_BULLET = re.compile(r"[•◦▪‣●■◆○]")
_LARGER = 1.1  # times the body's size
_SMALLER = 0.93
_NARROWEST_COLUMN = 10  # ems
_DEEPEST_INDENT = 4
_MOST_HEADING_LINES = 3


@dataclass(slots=True)
class Block:
    lines: list[Line]
    kind: Kind
    margin: float  # where its lines wrap

    def is_full(self, following: Line) -> bool:
        """Whether the next line's first word could not have stood on the last one."""
        last = self.lines[-1]
        return last.right + following.first_word + last.size > self.margin


def find_blocks(page: list[Line], layout: Layout) -> list[Block]:
    blocks = [block for run in _runs(page, layout) for block in _paragraphs(run, layout)]
    for block in blocks:
        block.kind = _kind(block, layout)
    _mark_footnotes(blocks, layout)
    return blocks


def goes_on(line: Line, following: Line) -> bool:
    """Whether the words alone show that a sentence runs from one line to the next."""
    starts_low = following.text[0].islower() and not LIST_MARKER.match(following.text)
    return not line.is_closed and (starts_low or line.text.endswith(("，", "、")))


def _runs(page: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Lines of one look that follow each other down a column."""
    run: list[Line] = []
    for line in page:
        if run and not (layout.are_adjacent(run[-1], line) and _look_alike(run[-1], line, layout)):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _look_alike(line: Line, following: Line, layout: Layout) -> bool:
    if line.in_table != following.in_table:
        return False
    if same_size(line.size, following.size) and line.face == following.face:
        return True
    # A line of a paragraph may happen to be all bold, or all one address.
    is_full = layout.is_full(line, following.first_word)
    is_near = abs(line.size - following.size) < 0.15 * line.size
    return is_full and is_near and not line.is_closed and not line.text.endswith((":", "："))


def _paragraphs(run: list[Line], layout: Layout) -> Iterator[Block]:
    block = Block([run[0]], Kind.PROSE, _margin(run, layout))
    for line in run[1:]:
        if _starts_paragraph(block, line):
            yield block
            block = Block([], Kind.PROSE, block.margin)
        block.lines.append(line)
    yield block


def _margin(run: list[Line], layout: Layout) -> float:
    """The column's right edge, or the run's own where it is set narrower, as a quotation is."""
    first = run[0]
    widest = max(line.right for line in run)
    reaching = sum(line.right > widest - 3 * line.size and not line.is_closed for line in run)
    if reaching >= 2 and widest - first.left > _NARROWEST_COLUMN * first.size:
        return widest
    return layout.right_margin(first) or max(widest, first.left + 2 * _NARROWEST_COLUMN * first.size)


def _starts_paragraph(block: Block, line: Line) -> bool:
    last = block.lines[-1]
    if _BULLET.match(line.text) or _LEADERS.search(last.text):
        return True
    if goes_on(last, line):
        return False
    follows_label = last.left - line.left > _DEEPEST_INDENT * line.size and NOTE.match(line.text)
    if follows_label or not block.is_full(line):
        return True
    is_closed = last.is_closed or last.text.endswith((":", ";", "：", "；"))
    if LIST_MARKER.match(line.text):
        return is_closed or line.left < last.left - 1
    hangs = len(block.lines) == 1 and LIST_MARKER.match(last.text)
    return is_closed and not hangs and line.left > last.left + 0.6 * line.size


def _kind(block: Block, layout: Layout) -> Kind:
    lines, first = block.lines, block.lines[0]
    if first.in_table or all(map(layout.is_code, lines)) or _LEADERS.search(lines[-1].text):
        return Kind.ASIDE
    text = " ".join(line.text for line in lines[: _MOST_HEADING_LINES + 1])
    if NOTE.match(text):
        return Kind.ASIDE
    if len(lines) > _MOST_HEADING_LINES or _BULLET.match(text) or sum(map(str.isalpha, text)) < 2:
        return Kind.PROSE
    is_larger = first.size > _LARGER * layout.size
    if is_larger and not ends_sentence(text):
        return Kind.HEADING
    if not could_be_heading(text):
        return Kind.PROSE
    if is_larger or all(line.face == "bold" for line in lines) or REFERENCES.match(text):
        return Kind.HEADING
    is_set_off = text.isupper() or first.font != layout.font
    is_short = len(lines) == 1 and not block.is_full(first)
    return Kind.HEADING if is_short and is_set_off and SECTION_NUMBER.match(text) else Kind.PROSE


def _mark_footnotes(blocks: list[Block], layout: Layout) -> None:
    """Footnotes are smaller than the text, or start with a raised mark, and no text stands below them."""
    prose = [block for block in blocks if block.kind is Kind.PROSE]
    body = [
        block.lines[-1]
        for block in prose
        if block.lines[0].size >= _SMALLER * layout.size and not block.lines[0].starts_with_mark
    ]
    for block in prose:
        first = block.lines[0]
        if first.size >= _SMALLER * layout.size and not first.starts_with_mark:
            continue
        column = [line for line in body if line.left < block.margin and first.left < line.right]
        is_last = all(line.baseline < first.baseline for line in column)
        follows_text = any(line.is_closed for line in body) or _NUMBERED_NOTE.match(first.text)
        is_marked_note = first.starts_with_mark and (is_last or first.size < _SMALLER * layout.size)
        if is_marked_note or (is_last and follows_text and not first.starts_with_mark):
            block.kind = Kind.ASIDE

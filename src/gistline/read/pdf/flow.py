"""Blocks to paragraphs: what a column, a page, a figure or a footnote cut is joined again."""

import re
from collections.abc import Iterator

from gistline.core.summary import Location
from gistline.read.looks import ends_sentence
from gistline.read.paragraphs import Paragraph, joint
from gistline.read.pdf.blocks import Block, goes_on
from gistline.read.pdf.hyphens import Hyphens
from gistline.read.pdf.layout import Layout, same_size
from gistline.text.blocks import LIST_MARKER, Kind

_BROKEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*$")
_REST_OF_ADDRESS = re.compile(r"[a-z\d/][\w/-]*(?:/|\.\w)|(?:com|org|html)\b")
_MOST_PAGES_APART = 2  # a page of figures may stand between a paragraph's halves
_MOST_BLOCKS_APART = 200
_SHORTEST_STATEMENT = 60  # bytes, for a block with no closing punctuation


def join_blocks(blocks: list[Block], layout: Layout) -> Iterator[Block]:
    """Whole paragraphs, each followed by whatever interrupted it."""
    taken: set[int] = set()
    for index, block in enumerate(blocks):
        if index in taken:
            continue
        last = index
        while block.kind is Kind.PROSE and (rest := _find_rest(blocks, last, layout)) and rest not in taken:
            taken.add(rest)
            block.lines = block.lines + blocks[rest].lines
            last = rest
        if block.kind is Kind.PROSE and _is_label(block):
            block.kind = Kind.ASIDE
        yield block


def to_paragraph(block: Block, hyphens: Hyphens) -> Paragraph:
    pieces: list[str] = []
    anchors: list[tuple[int, Location]] = []
    for line in block.lines:
        if pieces:
            pieces[-1] = _ready_for(pieces[-1], line.text, hyphens)
        if not anchors or anchors[-1][1].page != line.page:
            anchors.append((sum(map(len, pieces)), Location(page=line.page)))
        pieces.append(line.text)
    return Paragraph("".join(pieces), block.kind, anchors)


def _ready_for(line: str, following: str, hyphens: Hyphens) -> str:
    """A line as it must end for the next one to be appended."""
    if _BROKEN_ADDRESS.search(line) and _REST_OF_ADDRESS.match(following):
        return line
    is_closed_dash = line.endswith(("—", "–", "/")) and line[-2:-1].isalnum()
    return line if is_closed_dash else hyphens.without_break(line, following) or line + joint(line, following)


def _find_rest(blocks: list[Block], index: int, layout: Layout) -> int | None:
    block = blocks[index]
    last = block.lines[-1]
    if _is_label(block) and not block.is_full(last):
        return None
    is_interrupted = False
    for later in range(index + 1, min(index + _MOST_BLOCKS_APART, len(blocks))):
        other = blocks[later]
        first = other.lines[0]
        if first.page > last.page + _MOST_PAGES_APART:
            break
        is_text = other.kind is Kind.PROSE and same_size(first.size, last.size)
        if not is_text or _is_lettering(other, layout):
            is_interrupted |= other.kind is Kind.HEADING and layout.starts_column(first)
            continue
        has_moved = first.page > last.page or first.baseline < last.baseline
        if goes_on(last, first):
            return later if block.is_full(first) or (later == index + 1 and not is_interrupted) else None
        if is_interrupted or LIST_MARKER.match(first.text) or not block.is_full(first):
            return None
        if last.is_closed:  # it may be "Dr." or "U.S."
            is_indented = len(other.lines) > 1 and first.left > other.lines[1].left + 0.6 * first.size
            return later if has_moved and not is_indented and _may_abbreviate(last.text) else None
        is_wrapped = (
            has_moved or later > index + 1 or first.baseline - last.baseline < 2 * layout.spacing * last.size
        )
        return later if is_wrapped and not last.text.endswith((":", "：")) else None
    return None


def _is_lettering(block: Block, layout: Layout) -> bool:
    """Whether a block belongs to a figure or a formula, which a sentence may pass."""
    return _is_label(block) and not layout.starts_column(block.lines[0])


def _may_abbreviate(text: str) -> bool:
    word = text.rpartition(" ")[2]
    return word.endswith(".") and (len(word) <= 4 or not word.islower() or "." in word[:-1])


def _is_label(block: Block) -> bool:
    """Whether a block is no statement: a figure's lettering, a formula, an author's name, a date."""
    if block.lines[-1].is_closed or LIST_MARKER.match(block.lines[0].text):
        return len(block.lines) == 1 and sum(map(str.isalpha, block.lines[0].text)) < 2
    text = " ".join(line.text for line in block.lines)
    is_short = (
        len(text.encode()) < _SHORTEST_STATEMENT and not text.endswith((":", "：", ",")) and "，" not in text
    )
    return (is_short and not any(map(ends_sentence, text.split()))) or 2 * sum(map(str.isalpha, text)) < len(
        text
    )

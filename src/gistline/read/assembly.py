"""Paragraphs laid end to end as one Document."""

from collections.abc import Iterable, Iterator

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.read.labels import with_labels_told
from gistline.read.limits import check_length
from gistline.read.paragraphs import Paragraph
from gistline.text.blocks import Block
from gistline.text.document import Document
from gistline.text.language import Language

_SEPARATOR = "\n\n"


def assemble(paragraphs: Iterable[Paragraph], source: str | None, language: Language | None) -> Document:
    texts: list[str] = []
    blocks: list[Block] = []
    anchors: list[tuple[int, Location]] = []
    start = 0
    for text, kind, places in with_labels_told(list(_within_limit(paragraphs))):
        texts.append(text)
        blocks.append(Block(start, start + len(text), kind))
        anchors.extend((start + offset, location) for offset, location in places)
        start += len(text) + len(_SEPARATOR)
    if not texts:
        raise InputError("it has no text; give a file with text in it")
    whole = _SEPARATOR.join(texts)
    return Document(whole, source=source, language=language, blocks=blocks, anchors=anchors)


def _within_limit(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    length = 0
    for paragraph in paragraphs:
        if paragraph.text.strip():
            check_length(length + len(paragraph.text))
            length += len(paragraph.text) + len(_SEPARATOR)
            yield paragraph

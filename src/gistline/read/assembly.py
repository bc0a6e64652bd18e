"""Paragraphs laid end to end as one Document."""

from collections.abc import Iterable

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.read.labels import with_labels_told
from gistline.read.limits import check_length
from gistline.read.paragraphs import Omission, Paragraph
from gistline.text.blocks import Block
from gistline.text.document import Document
from gistline.text.language import Language

_SEPARATOR = "\n\n"


def assemble(
    parts: Iterable[Paragraph | Omission], source: str | None, language: Language | None
) -> Document:
    paragraphs, omissions = _gather(parts)
    texts: list[str] = []
    blocks: list[Block] = []
    anchors: list[tuple[int, Location]] = []
    start = 0
    for text, kind, places in with_labels_told(paragraphs):
        texts.append(text)
        blocks.append(Block(start, start + len(text), kind))
        anchors.extend((start + offset, location) for offset, location in places)
        start += len(text) + len(_SEPARATOR)
    if not texts:
        raise InputError("it has no text; give a file with text in it")
    whole = _SEPARATOR.join(texts)
    warnings = [f"{source}: {message}" if source else message for (message,) in omissions]
    return Document(
        whole, source=source, language=language, blocks=blocks, anchors=anchors, warnings=warnings
    )


def _gather(parts: Iterable[Paragraph | Omission]) -> tuple[list[Paragraph], list[Omission]]:
    """Take what a reader gives, stopping as soon as it is over the limit."""
    paragraphs, omissions = [], []
    length = 0
    for part in parts:
        if isinstance(part, Omission):
            omissions.append(part)
        elif part.text.strip():
            check_length(length + len(part.text))
            length += len(part.text) + len(_SEPARATOR)
            paragraphs.append(part)
    return paragraphs, omissions

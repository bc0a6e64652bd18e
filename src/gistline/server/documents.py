"""The forms in which a document reaches the server."""

from itertools import chain, pairwise
from typing import Self

import msgspec

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.read import read_bytes
from gistline.text.blocks import Block, Kind
from gistline.text.document import Document
from gistline.text.language import Language

_PACKING = 8  # roughly how much more a byte of a PDF or an archive costs than one of text


class Text(msgspec.Struct, frozen=True):
    text: str

    @property
    def size(self) -> int:
        return len(self.text)

    def open(self, language: Language | None) -> Document:
        return Document(self.text, language=language)


class Upload(msgspec.Struct, frozen=True):
    name: str
    content: bytes

    @property
    def size(self) -> int:
        return len(self.content) * _PACKING

    def open(self, language: Language | None) -> Document:
        return read_bytes(self.content, self.name, language=language)


class Parsed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A document as it was read. The page holds it and sends it back, so the server need keep nothing."""

    text: str
    source: str | None
    blocks: list[tuple[int, int, Kind]]
    anchors: list[tuple[int, Location]]
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, document: Document) -> Self:
        blocks = [(block.start, block.end, block.kind) for block in document.blocks]
        return cls(document.text, document.source, blocks, list(document.anchors), tuple(document.warnings))

    @property
    def size(self) -> int:
        return len(self.text)

    def open(self, language: Language | None) -> Document:
        edges = chain([0], *(block[:2] for block in self.blocks), [len(self.text)])
        if any(earlier > later for earlier, later in pairwise(edges)):
            raise InputError("the document's blocks don't fit its text; open it again")
        blocks = [Block(*block) for block in self.blocks]
        return Document(
            self.text,
            source=self.source,
            language=language,
            blocks=blocks,
            anchors=self.anchors,
            warnings=self.warnings,
        )


Source = Text | Upload | Parsed

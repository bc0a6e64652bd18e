"""A summary beside its highlighted source: as a file of its own, and in parts for the reader's page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gistline.core.summary import Location
from gistline.render.highlights import Highlights, Piece
from gistline.render.jinja import environment, render_template
from gistline.render.labels import Labels
from gistline.render.reading import Reading
from gistline.render.terminal import printable
from gistline.text.blocks import Kind
from gistline.text.document import Document
from gistline.text.lines import unwrap


@dataclass(frozen=True, slots=True)
class ShownBlock:
    id: str
    kind: str
    pieces: list[Piece]
    place: str  # the page or time, where it differs from that of the block before


class Source:
    """Documents as the templates show them, block by block."""

    def __init__(self, highlights: Highlights, labels: Labels) -> None:
        self.highlights = highlights
        self.labels = labels

    def blocks(self, number: int, *, only_marked: bool = False) -> Iterator[ShownBlock]:
        document = self.highlights.documents[number]
        for index, block in enumerate(document.blocks):
            pieces = self.highlights.pieces(number, block.start, block.end)
            if only_marked and not any(piece.mark for piece in pieces):
                continue
            if block.kind != Kind.ASIDE:
                pieces = [replace(piece, text=_flowed(piece.text)) for piece in pieces]
            place = self._place(document, index)
            yield ShownBlock(
                id=f"{self.highlights.prefix}block-{number}-{index}",
                kind=block.kind.name.lower(),
                pieces=pieces,
                place="" if index and place == self._place(document, index - 1) else place,
            )

    def _place(self, document: Document, index: int) -> str:
        location = document.locate(document.blocks[index].start) or Location()
        return self.labels.location(Location(page=location.page, time=location.time))


class View:
    """What the templates show of one reading."""

    def __init__(self, reading: Reading, labels: Labels, prefix: str = "") -> None:
        self.reading = reading
        self.labels = labels
        self.lines = reading.lines()
        cited = (passage for line in self.lines for passage in line.passages)
        self.highlights = Highlights(reading.documents, cited, prefix)
        self.source = Source(self.highlights, labels)
        self.seen = Highlights(
            reading.documents, reading.summary.passages if reading.summary.generated else ()
        )


def to_html(readings: Sequence[Reading], labels: Labels) -> str:
    """One self-contained page."""
    views = [View(reading, labels, f"summary-{number}-") for number, reading in enumerate(readings, 1)]
    page = render_template("summary.html", views=views, labels=labels)
    return printable(page)  # it may be printed in a terminal


def source_html(documents: Sequence[Document], labels: Labels) -> str:
    """The documents with nothing marked."""
    return str(_macros().source(Source(Highlights(documents, ()), labels)))


def summary_parts(reading: Reading, labels: Labels) -> dict[str, str]:
    """The summary, the strip, and those blocks of `source_html` that now hold a mark."""
    view, macros = View(reading, labels), _macros()
    return {
        "summary": str(macros.summary(view)),
        "strip": str(macros.strip(view)),
        "blocks": str(macros.marked_blocks(view.source)),
    }


def _macros() -> Any:
    return environment().get_template("reading.html").module


def _flowed(text: str) -> str:
    """Wrapped lines joined, with the space kept that parts this piece from its neighbours."""
    return " " * text[0].isspace() + unwrap(text).strip() + " " * text[-1].isspace()

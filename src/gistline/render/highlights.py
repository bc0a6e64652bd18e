"""Where a summary's passages lie in its sources: the marks in the text, and the ticks on the strip."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gistline.core.summary import Passage
from gistline.text.document import Document


@dataclass(frozen=True, slots=True)
class Mark:
    id: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of one block's text that is either all marked or all plain."""

    text: str
    mark: Mark | None = None
    opens_mark: bool = False  # false for the rest of a mark that began in an earlier block


@dataclass(frozen=True, slots=True)
class Tick:
    """A stretch of the strip, in percent of all the documents laid end to end."""

    left: float
    width: float
    mark: Mark


class Highlights:
    """Passages as marks in source order, those that overlap made one. Each id starts with `prefix`."""

    def __init__(self, documents: Sequence[Document], passages: Iterable[Passage], prefix: str = "") -> None:
        self.documents = documents
        self.prefix = prefix
        self._marks: list[list[Mark]] = [[] for _ in documents]
        for document, start, end in sorted({(each.document, each.start, each.end) for each in passages}):
            marks = self._marks[document]
            if marks and start < marks[-1].end:
                marks[-1] = Mark(marks[-1].id, marks[-1].start, max(end, marks[-1].end))
            else:
                marks.append(Mark(f"{prefix}passage-{document}-{start}", start, end))

    def mark_ids(self, passages: Iterable[Passage]) -> list[str]:
        marks = (self._marks[each.document][self._next(each.document, each.start)] for each in passages)
        return list(dict.fromkeys(mark.id for mark in marks))

    def pieces(self, document: int, start: int, end: int) -> list[Piece]:
        """The text from `start` to `end`, cut at the edges of marks."""
        text, marks = self.documents[document].text, self._marks[document]
        pieces = []
        for index in range(self._next(document, start), len(marks)):
            mark = marks[index]
            if mark.start >= end:
                break
            if mark.start > start:
                pieces.append(Piece(text[start : mark.start]))
            pieces.append(Piece(text[max(mark.start, start) : min(mark.end, end)], mark, mark.start >= start))
            start = mark.end
        if start < end:
            pieces.append(Piece(text[start:end]))
        return pieces

    def ticks(self) -> Iterator[Tick]:
        edges = self._edges()
        scale = 100 / edges[-1]
        for edge, marks in zip(edges, self._marks, strict=False):
            for mark in marks:
                yield Tick((edge + mark.start) * scale, (mark.end - mark.start) * scale, mark)

    def seams(self) -> list[float]:
        """Where on the strip one document gives way to the next."""
        edges = self._edges()
        return [100 * edge / edges[-1] for edge in edges[1:-1]]

    def _next(self, document: int, offset: int) -> int:
        """The index of the first mark that ends after `offset`."""
        return bisect_right(self._marks[document], offset, key=lambda mark: mark.end)

    def _edges(self) -> list[int]:
        return list(accumulate((len(document.text) for document in self.documents), initial=0))

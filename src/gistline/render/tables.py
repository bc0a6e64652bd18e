"""A table of figures, laid out for a terminal or as Markdown. In HTML, `scores.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

from gistline.render.terminal import printable_line


@dataclass(frozen=True, slots=True)
class Table:
    """Columns of words, then columns of numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    word_columns: int = 1

    def to_text(self) -> str:
        rows = [[printable_line(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(self._padded(cell, column, widths[column]) for column, cell in enumerate(row)).rstrip()
            for row in rows
        ]
        return "\n".join(filter(None, [printable_line(self.title), *lines, printable_line(self.note)]))

    def to_markdown(self) -> str:
        """For cells of our own making: nothing in them is escaped."""
        rule = ["---" if column < self.word_columns else "--:" for column in range(len(self.header))]
        lines = "\n".join(f"| {' | '.join(row)} |" for row in (self.header, rule, *self.rows))
        return "\n\n".join(filter(None, [f"## {self.title}", lines, self.note]))

    def _padded(self, cell: str, column: int, width: int) -> str:
        padding = " " * (width - _width(cell))
        return cell + padding if column < self.word_columns else padding + cell


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in ("W", "F") else 1 for character in text)

"""The one corpus reader: files and folders to a stream of rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from gistline.core.errors import InputError
from gistline.read.cells import BrokenRowError
from gistline.read.columns import Columns, Role
from gistline.read.documents import read_bytes, read_named
from gistline.read.records import Record, read_records
from gistline.read.sources import Paths, Source, find_sources
from gistline.text.document import Document
from gistline.text.language import Language

__all__ = ["Columns", "Row", "make_row", "read_corpus"]

_NLPCC_PARAGRAPH_MARK = re.compile(r"\s*(?:<Paragraph>\s*)+")


@dataclass(slots=True)
class Row:
    """One text of a corpus, or what is wrong with it."""

    id: str | int  # the row's own; else its number from 1, as "file:number" among several files
    place: str  # for messages: "val.jsonl, line 12"
    has_id: bool = False  # false where the id is only the row's number
    text: str = ""
    summaries: tuple[str, ...] = ()  # several where there are several references
    columns: dict[str, Any] = field(default_factory=dict)  # every column, as it stands in the file
    document: Document | None = None  # where the row is a whole file, with its pages and headings
    error: InputError | None = None  # its message starts with the place

    @property
    def summary(self) -> str:
        """The first summary, if there is one."""
        return self.summaries[0] if self.summaries else ""


def read_corpus(
    paths: Paths,
    *,
    needs: tuple[Role, ...] = ("text",),
    columns: Columns | None = None,
    lines: bool = False,
    on_error: Literal["raise", "return"] = "raise",
) -> Iterator[Row]:
    """Stream the rows of JSON Lines, CSV, TSV or Parquet files, of documents, or of folders of them.

    A row is bad if it lacks a column that it `needs`; an empty cell is for the caller to judge. A bad row
    raises InputError, or with `on_error="return"` comes back with its `error` set. A document, or with
    `lines` each line of a plain text file, fills the first of `needs`.
    """
    columns = columns or Columns()
    for source in find_sources(paths):
        for record in read_records(source, columns, needs[0], lines=lines):
            row = make_row(record, columns, needs)
            if row.error and on_error == "raise":
                raise row.error
            yield row


def make_row(
    record: Record, columns: Columns, needs: tuple[Role, ...], language: Language | None = None
) -> Row:
    """Give a record its meaning. This is the slow half of reading, so a batch does it in its workers."""
    row = _blank_row(record)
    cells = record.cells
    if cells is None or isinstance(cells, bytes):
        try:
            row.document = _read_document(record.source, cells, language)
        except InputError as error:
            cells = error
        else:
            cells = {columns.names(needs[0])[0]: row.document.text}
    if isinstance(cells, BrokenRowError):
        _take_id(row, cells.legible, columns)
    try:
        if isinstance(cells, InputError):
            raise cells
        _fill(row, cells, columns, needs)
    except InputError as error:
        is_placed = error is cells and not record.number
        row.error = error if is_placed else type(error)(f"{row.place}: {error}")
    return row


def _read_document(source: Source, content: bytes | None, language: Language | None) -> Document:
    if content is None:
        return read_named(Path(source.path), source.name, language)
    return read_bytes(content, source.name, language=language)


def _blank_row(record: Record) -> Row:
    source, number, line = record.source, record.number, record.line
    if not number:
        return Row(source.name, source.name, has_id=True)
    place = f"{source.name}, line {line}" if line else f"{source.name}, row {number}"
    return Row(number if source.alone else f"{source.name}:{number}", place)


def _take_id(row: Row, cells: dict[str, Any], columns: Columns) -> None:
    if (name := columns.find("id", tuple(cells))) and cells[name] not in (None, ""):
        row.id = cells[name] if type(cells[name]) is int else str(cells[name])
        row.has_id = True


def _fill(row: Row, cells: dict[str, Any], columns: Columns, needs: tuple[Role, ...]) -> None:
    row.columns = cells
    present = tuple(cells)
    _take_id(row, cells, columns)
    if columns.id is not None and row.document is None:
        needs = (*needs, "id")
    for role in needs:
        if columns.find(role, present) is None:
            raise columns.missing(role, present)
    row.text = "\n\n".join(_strings(cells, columns.find("text", present), "text" in needs))
    summary = columns.find("summary", present)
    has_failed = summary is not None and cells[summary] is None and cells.get("error")  # as a batch writes it
    row.summaries = ("",) if has_failed else _strings(cells, summary, "summary" in needs)
    if "<Paragraph>" in row.text and row.document is None:
        row.text = _NLPCC_PARAGRAPH_MARK.sub("\n\n", row.text).strip()


def _strings(cells: dict[str, Any], name: str | None, needed: bool) -> tuple[str, ...]:
    value = None if name is None else cells[name]
    if isinstance(value, str):
        return (value,)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return tuple(value)
    if needed:
        found = "null" if value is None else f"{value!r:.40}"
        raise InputError(f"{name!r} is {found}; it must be text or a list of texts")
    return ()

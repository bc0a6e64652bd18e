"""What a batch does, and the pieces that it is done in."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from gistline.batch.encoding import OutputFormat
from gistline.core.options import Options
from gistline.read.columns import Columns
from gistline.read.records import Record, read_records
from gistline.read.sources import Source

_CHUNK_ROWS = 128
_CHUNK_ROWS_FOR_A_MODEL = 8  # each takes seconds
CHUNK_SIZE = 500_000  # characters of rows, or bytes of documents


@dataclass(frozen=True, slots=True)
class Job:
    """All that decides a batch's rows, apart from its input."""

    options: Options
    format: OutputFormat
    columns: Columns = field(default_factory=Columns)
    keep: tuple[str, ...] = ()
    lines: bool = False

    def records(self, source: Source) -> Iterator[Record]:
        return read_records(source, self.columns, "text", lines=self.lines)


class Position(NamedTuple):
    """How far the input has been read."""

    source: int = 0  # which file
    records: int = 0  # how many of its records


@dataclass(frozen=True, slots=True)
class Chunk:
    """The records that a worker takes at once."""

    records: list[Record]
    end: Position


class Tally(msgspec.Struct, frozen=True, array_like=True):
    rows: int = 0
    failed: int = 0
    input_bytes: int = 0
    first_error: str | None = None
    partly_read: int = 0
    first_warning: str | None = None

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.rows + other.rows,
            self.failed + other.failed,
            self.input_bytes + other.input_bytes,
            self.first_error or other.first_error,
            self.partly_read + other.partly_read,
            self.first_warning or other.first_warning,
        )


class Part(msgspec.Struct, frozen=True):
    """A chunk's rows, ready to be appended to the output."""

    content: bytes
    tally: Tally
    end: Position


def make_chunks(job: Job, sources: Iterable[tuple[int, Source]], start: Position) -> Iterator[Chunk]:
    """Cut the records from `start` on into chunks. Each source comes with its index in the whole input."""
    most_rows = _CHUNK_ROWS if job.options.model is None else _CHUNK_ROWS_FOR_A_MODEL
    records: list[Record] = []
    size, end = 0, start
    for index, source in sources:
        if index < start.source:
            continue
        done = start.records if index == start.source else 0
        for count, record in enumerate(itertools.islice(job.records(source), done, None), done + 1):
            records.append(record)
            size, end = size + _size(record), Position(index, count)
            if len(records) == most_rows or size >= CHUNK_SIZE:
                yield Chunk(records, end)
                records, size = [], 0
    if records:
        yield Chunk(records, end)


def _size(record: Record) -> int:
    if not isinstance(record.cells, dict):
        return record.size
    return sum(len(value) for value in record.cells.values() if isinstance(value, str | bytes))

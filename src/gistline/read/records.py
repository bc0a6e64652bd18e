"""A corpus file cut into records: its rows as they stand, not yet given a meaning."""

import io
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gistline.core.errors import InputError, needs_extra
from gistline.read.cells import STRAY_BYTES, Cells
from gistline.read.columns import Columns, Role
from gistline.read.decoding import DAMAGED, decode_lines
from gistline.read.delimited import read_delimited
from gistline.read.documents import gunzipped, naming
from gistline.read.formats import (
    DELIMITED_SUFFIXES,
    HEAD_BYTES,
    JSON_SUFFIXES,
    PARQUET_SUFFIXES,
    find_format,
    suffix_of,
)
from gistline.read.json_lines import parse_object, read_json, read_json_lines
from gistline.read.sources import Source

_PARQUET_ROWS_AT_ONCE = 256

_NumberedCells = Iterator[tuple[int, Cells | None]]


class Record(NamedTuple):
    source: Source
    number: int  # among the file's rows, from 1; 0 stands for the whole file
    line: int  # 0 where the format has no lines
    cells: Cells | bytes | None  # a document is None until its turn comes, or its bytes if it must travel
    size: int = 0  # the bytes of the file that were read to reach it, for a progress bar


def read_records(source: Source, columns: Columns, role: Role, *, lines: bool = False) -> Iterator[Record]:
    """Every record of a file, ending with one that holds the error if the file can't be read to its end."""
    count = reached = 0
    try:
        with naming(source.name), Path(source.path).open("rb") as file:
            for count, (line, cells) in enumerate(_read_cells(file, source.name, columns, role, lines), 1):
                if cells is None:
                    yield Record(source, 0, 0, None, source.size)
                else:
                    before, reached = reached, max(reached, file.tell() if file.seekable() else 0)
                    yield Record(source, count, line, cells, reached - before)
            if not count:
                raise InputError("it has no rows; give a file with text in it")
    except InputError as error:
        yield Record(source, 0, 0, error)


def _read_cells(
    file: io.BufferedReader, name: str, columns: Columns, role: Role, by_line: bool
) -> _NumberedCells:
    suffix = suffix_of(name)
    if suffix in PARQUET_SUFFIXES:
        yield from _read_parquet(file)
    elif suffix in DELIMITED_SUFFIXES:
        yield from read_delimited(_read_lines(file), columns, role)
    elif suffix in JSON_SUFFIXES:
        yield from read_json(_read_lines(file))
    elif find_format(name, file.peek()[:HEAD_BYTES]) == "text":
        yield from _read_text(_read_lines(file), columns.names(role)[0], by_line)
    else:
        yield 0, None


def _read_text(lines: Iterator[str], column: str, by_line: bool) -> _NumberedCells:
    """A text file is JSON Lines if it starts like it, as NLPCC's do; else a row a line, or one document."""
    top = []
    for line in lines:
        top.append(line)
        if line.strip():
            break
    whole = itertools.chain(top, lines)
    if top and top[-1].lstrip().startswith("{") and isinstance(parse_object(top[-1]), dict):
        yield from read_json_lines(whole)
    elif by_line:
        for number, line in enumerate(whole, 1):
            yield number, InputError(STRAY_BYTES) if DAMAGED in line else {column: line.rstrip("\r\n")}
    else:
        yield 0, None


def _read_lines(file: io.BufferedReader) -> Iterator[str]:
    with gunzipped(file) as stream:
        yield from decode_lines(stream)


def _read_parquet(file: io.BufferedReader) -> _NumberedCells:
    with needs_extra("parquet", "reading Parquet"):
        import pyarrow as pa
        import pyarrow.parquet as pq

    try:
        # Without a buffer, a whole row group is read at once, and some files are one group.
        with pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False) as table:
            for batch in table.iter_batches(_PARQUET_ROWS_AT_ONCE, use_threads=False):
                yield from ((0, cells) for cells in batch.to_pylist())
    except (pa.ArrowException, ValueError, OSError) as error:
        raise InputError("it is damaged, or not Parquet; get a whole copy") from error

"""A corpus file cut into records: its rows as they stand, not yet given a meaning."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gistline.core.errors import InputError, needs_extra
from gistline.read.columns import Columns, Role
from gistline.read.decoding import DAMAGED, decode_lines
from gistline.read.delimited import read_delimited
from gistline.read.documents import gunzipped, naming
from gistline.read.formats import DOCUMENT_SUFFIXES, suffix_of
from gistline.read.json_lines import Cells, damaged_row, parse_object, read_json_lines
from gistline.read.sources import Source

_JSON_LINES = (".jsonl", ".ndjson", ".json")
_DELIMITED = (".csv", ".tsv", ".tab")
_PARQUET = (".parquet", ".pq")
_PARQUET_ROWS_AT_ONCE = 256


class Record(NamedTuple):
    source: Source
    number: int  # among the file's rows, from 1; 0 stands for the whole file
    line: int  # 0 where the format has no lines
    cells: Cells | None  # None for a document, which is read only when its turn comes


def read_records(source: Source, columns: Columns, role: Role, *, lines: bool = False) -> Iterator[Record]:
    """Every record of a file, ending with one that holds the error if the file can't be read to its end."""
    count = 0
    try:
        with naming(source.path):
            for count, (line, cells) in enumerate(_read_cells(source, columns, role, lines), 1):
                yield Record(source, 0 if cells is None else count, line, cells)
            if not count:
                raise InputError("it has no rows; give a file with text in it")
    except InputError as error:
        yield Record(source, 0, 0, error)


def _read_cells(
    source: Source, columns: Columns, role: Role, by_line: bool
) -> Iterator[tuple[int, Cells | None]]:
    suffix = suffix_of(source.path)
    if suffix in _PARQUET:
        yield from _read_parquet(source.path)
    elif suffix in DOCUMENT_SUFFIXES:
        yield 0, None
    elif suffix in _DELIMITED:
        yield from read_delimited(_read_lines(source.path), columns, role)
    elif suffix in _JSON_LINES:
        yield from read_json_lines(_read_lines(source.path))
    else:
        yield from _read_text(_read_lines(source.path), columns.names(role)[0], by_line)


def _read_text(lines: Iterator[str], column: str, by_line: bool) -> Iterator[tuple[int, Cells | None]]:
    """A text file is JSON Lines if it starts like it, as NLPCC's do; else a row a line, or one document."""
    top = []
    for line in lines:
        top.append(line)
        if line.strip():
            break
    whole = itertools.chain(top, lines)
    if top and isinstance(parse_object(top[-1]), dict):
        yield from read_json_lines(whole)
    elif by_line:
        for number, line in enumerate(whole, 1):
            yield number, damaged_row() if DAMAGED in line else {column: line.rstrip("\r\n")}
    else:
        yield 0, None


def _read_lines(path: str) -> Iterator[str]:
    with Path(path).open("rb") as file, gunzipped(file) as stream:
        yield from decode_lines(stream)


def _read_parquet(path: str) -> Iterator[tuple[int, Cells]]:
    with needs_extra("parquet", "reading Parquet"):
        import pyarrow as pa
        import pyarrow.parquet as pq

    try:
        # Without a buffer, a whole row group is read at once, and some files are one group.
        with (
            Path(path).open("rb") as file,
            pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False) as table,
        ):
            for batch in table.iter_batches(_PARQUET_ROWS_AT_ONCE, use_threads=False):
                yield from ((0, cells) for cells in batch.to_pylist())
    except (pa.ArrowException, UnicodeDecodeError) as error:
        raise InputError("it is damaged, or not Parquet; get a whole copy") from error

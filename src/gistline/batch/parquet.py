"""Parquet can't be appended to, so chunks are kept as Arrow streams and turned into one file at the end."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gistline.batch.encoding import as_text
from gistline.core.errors import needs_extra

with needs_extra("parquet", "writing Parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_ROW_GROUP_BYTES = 4 * 2**20
_NO_COMMON_TYPE = (pa.ArrowException, OverflowError)


def encode_table(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
    table = pa.table([_column(values) for values in zip(*rows, strict=True)], names=list(names))
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    return bytes(sink.getvalue())


def write_parquet(spool: Path, target: Path) -> None:
    schemas = list({table.schema: None for table in _read_tables(spool)})
    schema = pa.schema(_common_field(fields) for fields in zip(*schemas, strict=True))
    with target.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        group, size = [], 0
        for table in _read_tables(spool):
            group.append(pa.table(list(map(_converted, table.columns, schema.types)), schema=schema))
            size += table.nbytes
            if size >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _column(values: Sequence[Any]) -> pa.Array:
    try:
        column = pa.array(values)
    except _NO_COMMON_TYPE:
        return _as_strings(values)
    # Parquet can't hold an empty struct.
    return _as_strings(values) if "struct<>" in str(column.type) else column


def _common_field(fields: Sequence[pa.Field]) -> pa.Field:
    """A column has the type that all of its values fit, and failing that is text."""
    try:
        field = pa.unify_schemas([pa.schema([each]) for each in fields], promote_options="permissive")[0]
    except _NO_COMMON_TYPE:
        return fields[0].with_type(pa.string())
    return field.with_type(pa.string()) if pa.types.is_null(field.type) else field


def _converted(column: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray:
    if column.type == kind:
        return column
    return _as_strings(column.to_pylist()) if kind == pa.string() else column.cast(kind, safe=False)


def _as_strings(values: Sequence[Any]) -> pa.Array:
    return pa.array(map(as_text, values), pa.string())


def _read_tables(spool: Path) -> Iterator[pa.Table]:
    with pa.OSFile(str(spool)) as file:
        while file.tell() < file.size():
            yield pa.ipc.open_stream(file).read_all()

"""Rows to bytes, in forms that can be cut between chunks and appended to."""

import codecs
import csv
import gzip
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from gistline.core.errors import OptionError
from gistline.read.delimited import escape_formula
from gistline.read.formats import suffix_of

_Kind = Literal["jsonl", "csv", "tsv", "parquet"]
_KINDS: dict[str, _Kind] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".parquet": "parquet",
}
_JSON = msgspec.json.Encoder(enc_hook=str)


@dataclass(frozen=True, slots=True)
class OutputFormat:
    kind: _Kind
    gzipped: bool = False

    @classmethod
    def of(cls, path: Path) -> "OutputFormat":
        kind, gzipped = _KINDS.get(suffix_of(path.name)), path.suffix.lower() == ".gz"
        if kind is None or (kind == "parquet" and gzipped):
            raise OptionError(
                f"can't tell what to write to {path}; end its name in .jsonl, .csv, .tsv or .parquet"
            )
        return cls(kind, gzipped)

    def header(self, names: Sequence[str]) -> bytes:
        if self.kind not in ("csv", "tsv"):
            return b""
        # Without the mark, Excel garbles Chinese.
        return self._packed(codecs.BOM_UTF8 + self._delimited([names]))

    def encode(self, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
        """Each row holds a value for each name; the last is its error, or None."""
        if self.kind == "parquet":
            from gistline.batch.parquet import encode_table

            return encode_table(names, rows)
        if self.kind == "jsonl":
            objects = [dict(zip(names, row if row[-1] else row[:-1], strict=False)) for row in rows]
            return self._packed(_JSON.encode_lines(objects))
        return self._packed(self._delimited(rows))

    def _delimited(self, rows: Sequence[Sequence[Any]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, "excel-tab" if self.kind == "tsv" else "excel").writerows(
            map(_cell, row) for row in rows
        )
        return text.getvalue().encode()

    def _packed(self, content: bytes) -> bytes:
        return gzip.compress(content, compresslevel=6, mtime=0) if self.gzipped else content


def as_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return _JSON.encode(value).decode() if isinstance(value, list | dict | bool) else str(value)


def _cell(value: Any) -> str:
    return str(value) if type(value) in (int, float) else escape_formula(as_text(value) or "")

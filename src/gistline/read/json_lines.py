"""Rows from JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from gistline.core.errors import InputError
from gistline.read.decoding import DAMAGED

Cells = dict[str, Any] | InputError  # a row by column, or what is wrong with it

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_json_lines(lines: Iterable[str]) -> Iterator[tuple[int, Cells]]:
    for number, line in enumerate(lines, 1):
        # Files that were joined end to end keep their byte-order marks, and DOS's end mark.
        if line := line.strip().strip("\ufeff\x1a"):
            yield number, parse_object(line)


def parse_object(line: str) -> Cells:
    if DAMAGED in line:
        return damaged_row()
    try:
        value = _parse(line)
    except (ValueError, RecursionError) as error:
        return InputError(f"not valid JSON ({getattr(error, 'msg', error)}); give one object a line")
    return value if isinstance(value, dict) else InputError('not a JSON object; give {"text": ...}')


def damaged_row() -> InputError:
    return InputError("it holds bytes that are not text in the file's encoding; save it as UTF-8")


def _parse(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except msgspec.DecodeError:
        # Python and JavaScript write what JSON forbids: NaN, and half an emoji where a text was cut.
        lenient = json.dumps(json.loads(line, strict=False), ensure_ascii=False)
        return json.loads(_HALF_CHARACTER.sub("\ufffd", lenient))

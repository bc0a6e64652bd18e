"""Rows from JSON Lines, and from the one JSON array that many programs export."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from gistline.core.errors import InputError
from gistline.read.cells import STRAY_BYTES, BrokenRowError, Cells
from gistline.read.decoding import DAMAGED
from gistline.read.limits import MAX_TEXT_BYTES, check_size

_WHOLE_VALUE = re.compile(r'\s*(?:\[\s*\{|\{ *[\r\n]+\s+")')  # an array of objects, or one indented object
_TELLING_LINES = 3
_LEADING_ID = re.compile(r'\{\s*"(\w+)"\s*:\s*(?:"([^"\\]{1,200})"|(\d{1,30})\s*,)')
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_json(lines: Iterator[str]) -> Iterator[tuple[int, Cells]]:
    top = list(itertools.islice(lines, _TELLING_LINES))
    whole = itertools.chain(top, lines)
    return _read_whole(whole) if _WHOLE_VALUE.match("".join(top)) else read_json_lines(whole)


def read_json_lines(lines: Iterable[str]) -> Iterator[tuple[int, Cells]]:
    for number, line in enumerate(lines, 1):
        # Files that were joined end to end keep their byte-order marks, and DOS's end mark.
        if line := line.strip().strip("\ufeff\x1a"):
            yield number, parse_object(line)


def parse_object(line: str) -> Cells:
    try:
        return _as_cells(_parse(line))
    except InputError as error:
        found = _LEADING_ID.match(line)
        return BrokenRowError(str(error), [(found[1], found[2] or int(found[3]))] if found else [])


def _read_whole(lines: Iterable[str]) -> Iterator[tuple[int, Cells]]:
    held = []
    length = 0
    for line in lines:
        held.append(line)
        length += len(line)
        check_size(length, MAX_TEXT_BYTES, "as one JSON value, and not JSON Lines, it")
    whole = _parse("".join(held))
    return ((0, _as_cells(value)) for value in (whole if isinstance(whole, list) else [whole]))


def _as_cells(value: Any) -> Cells:
    return value if isinstance(value, dict) else InputError('not a JSON object; give {"text": ...}')


def _parse(text: str) -> Any:
    if DAMAGED in text:
        raise InputError(STRAY_BYTES)
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text)
    try:
        # Python and JavaScript write what JSON forbids: NaN, and half an emoji where a text was cut.
        lenient = json.dumps(json.loads(text, strict=False), ensure_ascii=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"not valid JSON ({getattr(error, 'msg', error)}); give one object a line"
        ) from error
    return json.loads(_HALF_CHARACTER.sub("\ufffd", lenient))

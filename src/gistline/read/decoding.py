"""Bytes to text, whole or line by line."""

import codecs
import io
from collections.abc import Iterator

import charset_normalizer

from gistline.core.errors import InputError
from gistline.read.limits import MAX_TEXT_BYTES, check_size

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp950", "cp1252"]
DAMAGED = "\udcff"  # stands for bytes that the file's encoding can't explain; no real text holds it
_BLOCK_BYTES = 2**16
_SAMPLE_BYTES = 2**18

codecs.register_error("gistline.mark", lambda error: (DAMAGED, error.end))  # type: ignore[attr-defined]


def decode(data: bytes) -> str:
    return str(_best_reading(data))


def decode_lines(stream: io.BufferedIOBase) -> Iterator[str]:
    """A stream's lines with their ends, in constant memory. A line with stray bytes holds `DAMAGED`."""
    unfinished = ""
    for text in _decode_blocks(stream):
        *lines, unfinished = io.StringIO(unfinished + text, newline="").readlines() or [""]
        yield from lines
        if unfinished.endswith("\n"):
            yield unfinished
            unfinished = ""
        check_size(len(unfinished), MAX_TEXT_BYTES, "a line")
    if unfinished:
        yield unfinished


def _decode_blocks(stream: io.BufferedIOBase) -> Iterator[str]:
    # ASCII reads alike in every encoding, so the choice waits for the first block that can tell them apart.
    while (block := _whole_lines(stream, stream.read1(_BLOCK_BYTES))).isascii() and b"\0" not in block:
        if not block:
            return
        yield block.decode("ascii")
    sample = _whole_lines(stream, block + stream.read(_SAMPLE_BYTES))
    if b"\0" in sample and len(sample) % 2:  # the second byte of a UTF-16 line end
        sample += stream.read(1)
    encoding = _best_reading(_without_damaged_lines(sample)).encoding
    decoder = codecs.getincrementaldecoder(encoding)("gistline.mark")
    yield decoder.decode(sample).removeprefix("\ufeff")
    while block := _whole_lines(stream, stream.read1(_BLOCK_BYTES)):
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


def _whole_lines(stream: io.BufferedIOBase, start: bytes) -> bytes:
    return start + stream.readline(MAX_TEXT_BYTES + 1)


def _without_damaged_lines(sample: bytes) -> bytes:
    """A few broken rows in a UTF-8 corpus must not decide how all the others are read."""
    telling = [line for line in sample.splitlines(keepends=True) if not line.isascii()]
    sound = [line for line in telling if DAMAGED not in line.decode(errors="gistline.mark")]
    return b"".join(sound) if sound and 2 * len(sound) >= len(telling) and b"\0" not in sample else sample


def _best_reading(data: bytes) -> charset_normalizer.CharsetMatch:
    # The default threshold and the full list of encodings misread half of all Windows-1252 texts.
    reading = charset_normalizer.from_bytes(data, threshold=0.5, cp_isolation=ENCODINGS).best()
    if reading is None:
        raise InputError("it is binary, or text in an unusual encoding; save it as UTF-8 text")
    return reading

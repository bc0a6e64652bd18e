"""Bytes to text, whole or line by line."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress

from gistline.core.errors import InputError
from gistline.read.limits import MAX_TEXT_BYTES, check_size

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp950", "cp1252"]
DAMAGED = "\udcff"  # stands for bytes that the file's encoding can't explain; no real text holds it
_MOST_NULS = 0.02  # of a text's bytes
_OPENING_BYTES = 8
_BLOCK_BYTES = 2**16
_SAMPLE_BYTES = 2**18

codecs.register_error("gistline.mark", lambda error: (DAMAGED, error.end))


def decode(data: bytes) -> str:
    return data.decode(_encoding_of(data), "replace").removeprefix("\ufeff")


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
    block = _whole_lines(stream, stream.read1(_BLOCK_BYTES))
    opens_as_text = _is_plain(block.removeprefix(codecs.BOM_UTF8)[:_OPENING_BYTES])
    # ASCII reads alike in every encoding, so the choice waits for the first block that can tell them apart.
    while _is_plain(block):
        if not block:
            return
        yield block.decode("ascii")
        block = _whole_lines(stream, stream.read1(_BLOCK_BYTES))
    sample = _whole_lines(stream, block + stream.read(_SAMPLE_BYTES))
    if not opens_as_text and b"\0" in sample and len(sample) % 2:  # the second byte of a UTF-16 line end
        sample += stream.read(1)
    encoding = _encoding_of_rows(sample) if opens_as_text else _encoding_of(sample)
    decoder = codecs.getincrementaldecoder(encoding)("gistline.mark")
    yield decoder.decode(sample).removeprefix("\ufeff")
    while block := _whole_lines(stream, stream.read1(_BLOCK_BYTES)):
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


def _whole_lines(stream: io.BufferedIOBase, start: bytes) -> bytes:
    return start + stream.readline(MAX_TEXT_BYTES + 1)


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _encoding_of_rows(sample: bytes) -> str:
    """Where a file opens as text, a row of garbage further on is that row's fault, and not the file's."""
    with suppress(InputError):
        if not (encoding := _encoding_of(sample.replace(b"\0", b""))).startswith("utf_16"):
            return encoding
    return "utf_8"


def _encoding_of(data: bytes) -> str:
    if _is_utf8(data):
        return "utf_8"
    import charset_normalizer

    # The default threshold and the full list of encodings misread half of all Windows-1252 texts.
    reading = charset_normalizer.from_bytes(data, threshold=0.5, cp_isolation=ENCODINGS).best()
    if reading is None or str(reading).count("\0") > _MOST_NULS * len(data):
        raise InputError("it is binary, or text in an unusual encoding; save it as UTF-8 text")
    return reading.encoding


def _is_utf8(data: bytes) -> bool:
    """Whether it is UTF-8, but for a few stray bytes.

    The detector judges by looks, and takes some sound UTF-8, such as "Price: £5.", for Chinese; and one
    broken row would make it misread a whole corpus.
    """
    if b"\0" in data:
        return False
    sound = data.decode(errors="ignore")
    stray_bytes = len(data) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) >= 2 * stray_bytes

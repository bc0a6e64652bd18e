"""Text that a terminal shows and doesn't obey."""

import json
import re
from typing import Any

# Control characters but tab and newline, the two overrides of writing direction, and lone surrogates.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with each character that could steer a terminal spelled out, as in `\\x1b`."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def printable_line(text: str) -> str:
    """The same on one line, for a name or a message."""
    return printable(" ".join(text.splitlines()))


def printable_json(value: Any, indent: int | None = None) -> str:
    """JSON that keeps Chinese readable and decodes to exactly `value`."""
    encoded = json.dumps(value, ensure_ascii=False, indent=indent)
    # Readers of JSON Lines that use `str.splitlines` would also cut at the Unicode separators.
    encoded = encoded.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)

"""The documents that a command line names."""

import sys

from gistline.read import read, read_bytes
from gistline.read.limits import MAX_FILE_BYTES
from gistline.text.document import Document
from gistline.text.language import Language

STANDARD_INPUT = "-"


def read_argument(name: str, language: Language | None = None) -> Document:
    if name == STANDARD_INPUT:
        return read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), language=language)
    return read(name, language=language)

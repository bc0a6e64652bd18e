"""One file to one Document."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gistline.core.errors import InputError
from gistline.read.limits import MAX_TEXT_BYTES, check_size

if TYPE_CHECKING:
    from gistline.text.document import Document


def read(path: str | os.PathLike[str], *, language: str | None = None) -> Document:
    """Read a PDF, DOCX, HTML, Markdown, EPUB, SRT, VTT or plain text file."""
    name = os.fspath(path)
    with naming(name):
        if Path(path).is_dir():
            raise InputError("it is a folder; name the files in it, or use `gistline batch`")
        with Path(path).open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    return read_bytes(data, name, language=language)


def read_bytes(data: bytes, name: str | None = None, *, language: str | None = None) -> Document:
    """Read a file's content. `name` becomes the document's source, and its ending tells the format."""
    from gistline.read.decoding import decode
    from gistline.text.document import Document

    with naming(name or "standard input"):
        check_size(len(data), MAX_TEXT_BYTES)
        text = decode(data)
        if not text.strip():
            raise InputError("it is empty; give a file with text in it")
        return Document(text, source=name, language=language)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name at the head of whatever goes wrong in reading it."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file; check the path") from error
    except OSError as error:
        raise InputError(f"{name}: can't read it: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error

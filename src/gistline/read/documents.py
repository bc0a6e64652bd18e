"""One file to one Document."""

from __future__ import annotations

import importlib
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gistline.core.errors import InputError
from gistline.read.formats import GZIP_MARK, HEAD_BYTES, PACKED_FORMATS, find_format

if TYPE_CHECKING:
    from gistline.text.document import Document
    from gistline.text.language import Language


def read(path: str | os.PathLike[str], *, language: Language | None = None) -> Document:
    """Read a PDF, DOCX, HTML, Markdown, EPUB, SRT, VTT or plain text file, gzipped or not."""
    return read_named(Path(path), os.fspath(path), language)


def read_named(path: Path, name: str, language: Language | None) -> Document:
    with naming(name):
        if path.is_dir():
            raise InputError("it is a folder; name the files in it, or use `gistline batch`")
        with path.open("rb") as file:
            return _read_stream(file, os.fstat(file.fileno()).st_size, name, language)


def read_bytes(data: bytes, name: str | None = None, *, language: Language | None = None) -> Document:
    """Read a file's content. `name` becomes the document's source, and helps to tell the format."""
    with naming(name or "standard input"):
        return _read_stream(io.BufferedReader(io.BytesIO(data)), len(data), name, language)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name at the head of whatever goes wrong in reading it."""
    try:
        yield
    except FileNotFoundError as error:
        is_address = name.startswith(("http://", "https://"))
        mend = "Gistline fetches nothing, so save the page first" if is_address else "check the path"
        raise InputError(f"{name}: no such file; {mend}") from error
    except OSError as error:
        raise InputError(f"{name}: can't read it: {error.strerror or error}") from error
    except InputError as error:
        raise type(error)(f"{name}: {error}") from error


@contextmanager
def gunzipped(file: io.BufferedReader) -> Iterator[io.BufferedIOBase]:
    """The file itself, or what it holds if it is gzipped."""
    if not file.peek().startswith(GZIP_MARK):
        yield file
        return
    import gzip
    import zlib

    try:
        yield gzip.GzipFile(fileobj=file)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError("the gzip file is cut short or damaged; get a whole copy") from error


def _read_stream(file: io.BufferedReader, size: int, name: str | None, language: Language | None) -> Document:
    # These load NumPy, which `import gistline` must not: the command can't catch Ctrl-C until that is over.
    from gistline.read.assembly import assemble
    from gistline.read.decoding import decode
    from gistline.read.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, check_length, check_size
    from gistline.text.document import Document

    with gunzipped(file) as stream:
        head = stream.read(HEAD_BYTES)
        if not head:
            raise InputError("it is empty; give a file with text in it")
        found = find_format(name or "", head)
        limit = MAX_FILE_BYTES if found in PACKED_FORMATS and stream is file else MAX_TEXT_BYTES
        check_size(size, limit)
        data = head + stream.read(limit)
        check_size(len(data), limit)
    content = data if found in PACKED_FORMATS else decode(data)
    if not content.strip():
        raise InputError("it is empty; give a file with text in it")
    if found == "text" and isinstance(content, str):
        check_length(len(content))
        return Document(content, source=name, language=language)
    # Each format's module is named for it, and loads its libraries only now.
    paragraphs = importlib.import_module(f"gistline.read.{found}").read_paragraphs(content)
    return assemble(paragraphs, name, language)

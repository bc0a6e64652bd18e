"""Telling a file's format."""

from pathlib import PurePath

GZIP_MARK = b"\x1f\x8b"
DOCUMENT_SUFFIXES = (".pdf", ".docx", ".epub", ".html", ".htm", ".md", ".srt", ".vtt")


def suffix_of(name: str) -> str:
    """A name's ending in lower case, looking past `.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix

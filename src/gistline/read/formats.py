"""Telling a file's format, from its first bytes where they are sure and otherwise from its name."""

import re
from pathlib import PurePath
from typing import Literal

from gistline.core.errors import InputError

Format = Literal["text", "pdf", "docx", "epub", "html", "markdown", "subtitles"]

GZIP_MARK = b"\x1f\x8b"
HEAD_BYTES = 1024
PACKED_FORMATS: tuple[Format, ...] = ("pdf", "docx", "epub")

_BY_SUFFIX: dict[str, Format] = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".docm": "docx",
    ".epub": "epub",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".srt": "subtitles",
    ".vtt": "subtitles",
}
DOCUMENT_SUFFIXES = tuple(_BY_SUFFIX)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
DELIMITED_SUFFIXES = (".csv", ".tsv", ".tab")
PARQUET_SUFFIXES = (".parquet", ".pq")

_BY_START: dict[Format, re.Pattern[bytes]] = {
    "pdf": re.compile(rb"\s*%PDF-\d"),
    "epub": re.compile(rb"PK\x03\x04.{26}mimetype.{0,64}application/epub", re.DOTALL),
    "docx": re.compile(rb"PK\x03\x04.{26}(?:\[Content_Types\]|_rels/|word/|docProps/)", re.DOTALL),
}
# These count only where the name says nothing: a Markdown file may well open with HTML.
_BY_TEXT_START: dict[Format, re.Pattern[bytes]] = {
    "html": re.compile(
        rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*<(?:!doctype html|html[\s>])", re.IGNORECASE
    ),
    "subtitles": re.compile(rb"WEBVTT\b|\s*\d+\s+\d+:\d\d:\d\d,\d+ --> "),
}

_OLE_MARK = b"\xd0\xcf\x11\xe0"  # old Office files, and new ones once they have a password
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages", ".wps"), "DOCX or PDF"),
    **dict.fromkeys((".ppt", ".pptx", ".odp"), "PDF"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), "CSV"),
    **dict.fromkeys((".mht", ".mhtml", ".webarchive"), "HTML or PDF"),
    **dict.fromkeys((".mobi", ".azw", ".azw3"), "EPUB"),
}


def suffix_of(name: str) -> str:
    """A name's ending in lower case, looking past `.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def find_format(name: str, head: bytes) -> Format:
    suffix = suffix_of(name)
    if suffix in _SAVE_AS:
        raise InputError(f"{suffix} files are not supported; save it as {_SAVE_AS[suffix]}")
    if suffix in JSON_SUFFIXES + DELIMITED_SUFFIXES + PARQUET_SUFFIXES:
        raise InputError(
            f"a {suffix} file holds rows, not one document; summarize each with `gistline batch`"
        )
    if head.startswith(_OLE_MARK):
        raise InputError("it is encrypted, or in an old Office format; save it as DOCX without a password")
    if head.startswith(rb"{\rtf"):
        raise InputError(f"it is RTF, which is not supported; save it as {_SAVE_AS['.rtf']}")
    head = head.removeprefix(b"\xef\xbb\xbf")
    return _match(_BY_START, head) or _BY_SUFFIX.get(suffix) or _match(_BY_TEXT_START, head) or "text"


def _match(patterns: dict[Format, re.Pattern[bytes]], head: bytes) -> Format | None:
    return next((found for found, pattern in patterns.items() if pattern.match(head)), None)

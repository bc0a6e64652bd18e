"""EPUB books: HTML chapters in an archive, in the order that the package lists them."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from gistline.core.errors import InputError
from gistline.read.archive import Archive, open_archive
from gistline.read.decoding import decode
from gistline.read.markup import parse_html, walk
from gistline.read.paragraphs import Paragraph
from gistline.text.blocks import Kind

_ENCRYPTION = "META-INF/encryption.xml"
_APPARATUS = frozenset({"toc", "cover", "copyright-page", "index", "bibliography", "notes", "loi", "lot"})
# In XHTML any element may close itself, but an HTML parser would put the whole chapter inside `<title/>`.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]+)((?:\s[^<>]*)?)/>")


def read_paragraphs(data: bytes) -> Iterator[Paragraph]:
    with open_archive(data, "EPUB") as archive:
        chapters = _chapters(archive)
        if _encrypted_parts(archive) & chapters.keys():
            raise InputError("it is encrypted (DRM); use a copy without it")
        for is_main, content in zip(chapters.values(), archive.read(chapters), strict=True):
            for _, paragraph in walk(parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", decode(content)))):
                yield paragraph if is_main else paragraph._replace(kind=Kind.ASIDE)


def _chapters(archive: Archive) -> dict[str, bool]:
    """Each chapter's path in reading order, and whether it is part of the main text."""
    rootfile = archive.read_xml("META-INF/container.xml").find(".//{*}rootfile")
    package_path = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.read_xml(package_path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # A link with a fragment marks only a part of a file, which may hold the whole book.
    apparatus = {
        link.get("href")
        for link in package.iterfind("{*}guide/{*}reference")
        if link.get("type") in _APPARATUS
    }
    chapters = {}
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is not None and "html" in item.get("media-type", "html"):
            link = item.get("href", "")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(link)))
            is_contents = "nav" in item.get("properties", "").split()
            chapters[path] = not (is_contents or link in apparatus or entry.get("linear") == "no")
    return chapters


def _encrypted_parts(archive: Archive) -> set[str]:
    if _ENCRYPTION not in archive:
        return set()
    return {unquote(part.get("URI", "")) for part in archive.read_xml(_ENCRYPTION).iter("{*}CipherReference")}

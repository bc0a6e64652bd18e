"""Word documents.

The XML is walked with lxml because python-docx leaves out tracked insertions and content controls, and
unpacks every picture.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from lxml.etree import QName, _Element

from gistline.read.archive import Archive, open_archive
from gistline.read.looks import could_be_heading, ends_sentence, holds_data, is_monospace, split_at_breaks
from gistline.read.paragraphs import BULLET, Paragraph, one_line
from gistline.text.blocks import Kind

# Word stores its built-in styles under these English names in every language.
_HEADING_STYLE = re.compile(r"heading \d|title|subtitle|toc heading")
_ASIDE_STYLE = re.compile(
    r"toc \d|contents \d|index \d|table of |header$|footer$|author$|date$"
    r"|.*\b(?:caption|bibliography|footnote|endnote|code|preformatted|verbatim)\b"
)
_BODY_OUTLINE_LEVEL = "9"
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "txbxContent", "rt", "pPr", "rPr"})
_OFF = ("0", "false", "off")


class _Style(NamedTuple):
    name: str
    parent: str | None
    outline_level: str | None


def read_paragraphs(data: bytes) -> Iterator[Paragraph]:
    with open_archive(data, "DOCX") as archive:
        main = _main_part(archive)
        styles = str(PurePosixPath(main).with_name("styles.xml"))
        kinds = _kinds_of_styles(archive.read_xml(styles)) if styles in archive else {}
        body = archive.read_xml(main).find("{*}body")
        if body is None:
            raise ValueError("an Office file of another kind")
        yield from _walk(body, kinds)


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive:
        for link in archive.read_xml("_rels/.rels").iterfind("{*}Relationship"):
            if link.get("Type", "").endswith("/officeDocument"):
                return link.get("Target", "").lstrip("/")
    return "word/document.xml"


def _kinds_of_styles(root: _Element) -> dict[str | None, Kind]:
    styles = {
        _attribute(style, "styleId"): _Style(
            (_value(style, "{*}name") or "").lower(),
            _value(style, "{*}basedOn"),
            _value(style, "{*}pPr/{*}outlineLvl"),
        )
        for style in root.iterfind("{*}style")
    }

    def kind_of(key: str | None) -> Kind:
        for _ in styles:  # bounded, in case styles are based on each other
            if key is None or key not in styles:
                break
            name, key, level = styles[key]
            if _HEADING_STYLE.fullmatch(name) or level not in (None, _BODY_OUTLINE_LEVEL):
                return Kind.HEADING
            if _ASIDE_STYLE.match(name):
                return Kind.ASIDE
        return Kind.PROSE

    return {key: kind_of(key) for key in styles if key is not None}


def _walk(parent: _Element, kinds: dict[str | None, Kind]) -> Iterator[Paragraph]:
    for element in parent.iterchildren("{*}*"):
        tag = _name(element)
        if tag == "p":
            yield from _paragraphs(element, kinds)
        elif tag == "tbl" and _holds_data(element):
            for row in element.iterfind("{*}tr"):
                cells = (" ".join(map(_text, cell.iter("{*}p"))) for cell in row.iterfind("{*}tc"))
                yield Paragraph(" | ".join(map(one_line, cells)), Kind.ASIDE)
        elif tag not in _UNSEEN:
            yield from _walk(element, kinds)


def _holds_data(table: _Element) -> bool:
    lengths = [sum(len(text.text or "") for text in cell.iter("{*}t")) for cell in table.iter("{*}tc")]
    return holds_data(lengths)


def _paragraphs(element: _Element, kinds: dict[str | None, Kind]) -> Iterator[Paragraph]:
    if text := _text(element).strip():
        kind = kinds.get(_value(element, "{*}pPr/{*}pStyle"), Kind.PROSE)
        kind = _kind_by_look(element, text) if kind is Kind.PROSE else kind
        is_item = kind is Kind.PROSE and _is_item(element)
        yield from split_at_breaks(BULLET + text if is_item else text, kind)
    for box in element.iter("{*}txbxContent"):
        # A text box is stored twice, the second time for old versions of Word.
        if next(box.iterancestors("{*}Fallback", "{*}txbxContent"), None) is None:
            yield from _walk(box, kinds)


def _is_item(element: _Element) -> bool:
    style = _value(element, "{*}pPr/{*}pStyle") or ""
    return _value(element, "{*}pPr/{*}numPr/{*}numId") not in (None, "0") or style.startswith(
        ("ListB", "ListN")
    )


def _kind_by_look(element: _Element, text: str) -> Kind:
    """Many writers make headings and code with the font buttons, not with styles."""
    if _value(element, "{*}pPr/{*}outlineLvl") not in (None, _BODY_OUTLINE_LEVEL):
        return Kind.HEADING
    runs = [run for run in element.iter("{*}r") if run.findtext("{*}t", "").strip()]
    fonts = (_value(run, "{*}rPr/{*}rFonts", "ascii") or "" for run in runs)
    if not ends_sentence(text) and all(map(is_monospace, fonts)):
        return Kind.ASIDE
    is_bold = could_be_heading(text) and all(_is_on(run, "{*}rPr/{*}b") for run in runs)
    return Kind.HEADING if is_bold else Kind.PROSE


def _text(element: _Element) -> str:
    pieces = []
    for child in element.iterchildren("{*}*"):
        tag = _name(child)
        if tag == "t":
            pieces.append(child.text or "")
        elif tag in _CHARACTERS:
            pieces.append(_CHARACTERS[tag])
        elif tag not in _UNSEEN and not (tag == "r" and _is_on(child, "{*}rPr/{*}vanish")):
            pieces.append(_text(child))
    return "".join(pieces)


def _is_on(element: _Element, path: str) -> bool:
    switch = element.find(path)
    return switch is not None and _attribute(switch, "val") not in _OFF


def _value(element: _Element, path: str, attribute: str = "val") -> str | None:
    found = element.find(path)
    return None if found is None else _attribute(found, attribute)


def _attribute(element: _Element, name: str) -> str | None:
    # Strict and transitional documents differ in namespace, and in nothing else that is read here.
    return element.get(f"{{{QName(element).namespace}}}{name}")


def _name(element: _Element) -> str:
    return element.tag.rpartition("}")[2]

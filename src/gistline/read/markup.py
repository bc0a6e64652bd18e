"""HTML's elements to paragraphs, for web pages, EPUB and Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree
from lxml.etree import _Element

from gistline.core.errors import InputError
from gistline.read.looks import could_be_heading, holds_data, split_at_breaks
from gistline.read.markup_roles import BLOCKS, HEADINGS, is_apparatus, is_note_mark, is_unseen
from gistline.read.paragraphs import BULLET, Paragraph, one_line
from gistline.text.blocks import Kind

_BREAK = "\0"  # `<br>`, until the source's own line ends have been joined; a parsed page holds no NUL
_LINKED_SHARE = 0.7  # of a paragraph, above which it is a menu entry or a teaser
_WRAPPER_SHARE = 0.6  # of a page, above which an element is the page itself, whatever it is called
_SHORTEST_STORY = 500  # characters


def parse_html(text: str) -> _Element:
    # The bytes are UTF-8 by now, whatever the page declares.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("its HTML is too deeply nested or too damaged to read whole; save it as PDF or text")
    return etree.Element("html") if root is None else root


@dataclass(slots=True)
class _Run:
    """The text since the last block began or ended."""

    pieces: list[str] = field(default_factory=list)
    linked: int = 0
    bold: int = 0
    length: int = 0

    def add(self, text: str | None, within: "_Context") -> None:
        if text:
            self.pieces.append(text)
            length = len(text.strip())
            self.length += length
            self.linked += length * within.is_link
            self.bold += length * within.is_bold


@dataclass(frozen=True, slots=True)
class _Context:
    block: _Element
    kind: Kind = Kind.PROSE
    is_link: bool = False
    is_bold: bool = False
    is_preformatted: bool = False
    is_data: bool = False  # in a table of data, whose rows are read as lines


def walk(root: _Element) -> Iterator[tuple[_Element, Paragraph]]:
    """Each paragraph that a reader would see, with the element that holds it."""
    wrappers = _wrappers(root)
    contexts = [_Context(root)]
    run = _Run()
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        outer = contexts[-1]
        if event == "end":
            contexts.pop()
            if outer.block is element and outer is not contexts[-1]:
                yield from _finish(run, outer)
                run = _Run()
            run.add(element.tail, contexts[-1])
        elif is_unseen(element) or is_note_mark(element):
            walker.skip_subtree()
            contexts.append(outer)
        else:
            inner = _enter(element, outer, element in wrappers)
            contexts.append(inner)
            if inner.block is element:
                yield from _finish(run, outer)
                run = _Run()
            run.pieces.append(_opening(element, outer, run))
            run.add(element.text, inner)


def _wrappers(root: _Element) -> set[_Element]:
    """The elements around most of the page's text. Sites give them names such as "has-sidebar"."""
    lengths = {element: len((element.text or "").strip()) for element in root.iter()}
    for element in reversed(lengths):
        if element.tag in ("script", "style"):
            lengths[element] = 0
        if (parent := element.getparent()) is not None:
            lengths[parent] += lengths[element] + len((element.tail or "").strip())
    around_main = {ancestor for main in root.iter("main") for ancestor in main.iterancestors()}
    least = max(_WRAPPER_SHARE * lengths[root], _SHORTEST_STORY)
    return around_main | {element for element, length in lengths.items() if length > least}


def _enter(element: _Element, outer: _Context, is_wrapper: bool) -> _Context:
    tag = element.tag
    is_block = tag in BLOCKS and (not outer.is_data or tag in ("tr", "caption"))
    is_data = outer.is_data or (tag == "table" and _holds_data(element))
    kind = outer.kind
    # Unknown elements are inline, but one that a site names as apparatus is laid out as a block.
    if (is_block or "-" in tag) and (is_data or tag == "pre" or is_apparatus(element, is_wrapper)):
        kind, is_block = Kind.ASIDE, True
    elif tag in HEADINGS and kind is Kind.PROSE:
        kind = Kind.HEADING
    return _Context(
        block=element if is_block else outer.block,
        kind=kind,
        is_link=outer.is_link or (tag == "a" and "href" in element.attrib),
        is_bold=outer.is_bold or tag in ("b", "strong", "dt", "summary"),
        is_preformatted=outer.is_preformatted or tag == "pre",
        is_data=is_data,
    )


def _holds_data(table: _Element) -> bool:
    """Whether a table is one, and not an old page's way to lay out its prose."""
    if table.find("./*/th") is not None or table.find("./*/tr/th") is not None:
        return table.find(".//table") is None
    if (
        table.get("role") == "presentation"
        or next(table.iterdescendants("table", *HEADINGS), None) is not None
    ):
        return False
    return holds_data([len("".join(cell.itertext()).strip()) for cell in table.iter("td")])  # type: ignore[arg-type]


def _opening(element: _Element, outer: _Context, run: _Run) -> str:
    if element.tag == "br":
        return "\n" if outer.is_preformatted or outer.is_data else _BREAK
    if outer.is_data and run.length and element.tag in BLOCKS:
        return " | " if element.tag in ("td", "th") else " "
    return ""


def _finish(run: _Run, context: _Context) -> Iterator[tuple[_Element, Paragraph]]:
    if not run.length:
        return
    text = "".join(run.pieces)
    if context.is_preformatted:
        yield context.block, Paragraph(text.strip(), Kind.ASIDE)
        return
    text = "\n".join(map(one_line, text.split(_BREAK))).strip()
    kind = context.kind
    if kind is Kind.PROSE and run.linked > _LINKED_SHARE * run.length:
        kind = Kind.ASIDE
    elif kind is Kind.PROSE and run.bold == run.length and could_be_heading(text):
        kind = Kind.HEADING
    if kind is Kind.PROSE and _opens_item(context.block):
        text = BULLET + text
    for paragraph in split_at_breaks(text, kind):
        yield context.block, paragraph


def _opens_item(block: _Element) -> bool:
    parent = block.getparent()
    return block.tag == "li" or (parent is not None and parent.tag == "li" and block.getprevious() is None)

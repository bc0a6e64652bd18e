"""The `.rs3` XML format of RSTTool and rstWeb, in which each node names its parent."""

from dataclasses import dataclass, field
from xml.parsers import expat

from gistline.read.treebank_tree import AnnotatedTree, Child, MalformedTreeError, join_children


@dataclass(eq=False)
class _Element:
    """A segment or a group."""

    line: int
    attributes: dict[str, str]
    text: list[str] | None  # None for a group
    members: list["_Element"] = field(default_factory=list)
    satellites: list["_Element"] = field(default_factory=list)


def parse_rs3(text: str) -> AnnotatedTree:
    elements, multinuclear = _read_elements(text)
    roots = _link(elements, multinuclear)
    segments = [element for element in elements if element.text is not None]
    tree = AnnotatedTree([" ".join("".join(segment.text or ()).split()) for segment in segments], [])
    spans = {segment: (number, number + 1) for number, segment in enumerate(segments)}
    for element in reversed(_top_down(roots, elements)):
        members = [Child(*spans[member], True) for member in element.members]
        core = spans.get(element) or join_children(members, element.line, tree.groups)
        satellites = [Child(*spans[satellite], False) for satellite in element.satellites]
        spans[element] = join_children([Child(*core, True), *satellites], element.line, tree.groups)
    if roots:  # several, where a title was left unattached
        join_children([Child(*spans[root], True) for root in roots], roots[-1].line, tree.groups)
    return tree


def _read_elements(text: str) -> tuple[list[_Element], set[str]]:
    """The segments and groups in file order, and the names of the multinuclear relations."""
    elements: list[_Element] = []
    multinuclear: set[str] = set()
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "rel" and attributes.get("type") == "multinuc":
            multinuclear.add(attributes.get("name", "").casefold())
        elif tag == "group":
            elements.append(_Element(parser.CurrentLineNumber, attributes, None))
        elif tag == "segment":
            pieces: list[str] = []
            elements.append(_Element(parser.CurrentLineNumber, attributes, pieces))
            parser.CharacterDataHandler = pieces.append

    def end(tag: str) -> None:
        if tag == "segment":
            parser.CharacterDataHandler = None

    parser.StartElementHandler, parser.EndElementHandler = start, end
    body = text.lstrip()
    skipped_lines = text.count("\n", 0, len(text) - len(body))  # XML allows nothing before its declaration
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        problem = f"{expat.ErrorString(error.code)}; mend the XML"
        raise MalformedTreeError(error.lineno + skipped_lines, problem) from None
    for element in elements:
        element.line += skipped_lines
    return elements, multinuclear


def _link(elements: list[_Element], multinuclear: set[str]) -> list[_Element]:
    """Attach each element to its parent, and return those that have none."""
    by_id: dict[str | None, _Element] = {}
    for element in elements:
        name = element.attributes.get("id")
        if name is None or by_id.setdefault(name, element) is not element:
            raise MalformedTreeError(
                element.line, "this node's id is missing or taken; give it one of its own"
            )
    roots = []
    for element in elements:
        name, relation = element.attributes.get("parent"), element.attributes.get("relname", "").casefold()
        if not name:
            roots.append(element)
        elif (parent := by_id.get(name)) is None:
            raise MalformedTreeError(element.line, f"no node has the id {name!r}; mend this node's parent")
        elif relation == "span" or (relation in multinuclear and parent.attributes.get("type") == "multinuc"):
            if parent.text is not None:
                raise MalformedTreeError(
                    element.line, "this nucleus lies within a segment; put it in a group"
                )
            parent.members.append(element)
        else:
            parent.satellites.append(element)
    return roots


def _top_down(roots: list[_Element], elements: list[_Element]) -> list[_Element]:
    """Every element, each after its parent."""
    ordered = list(roots)
    for element in ordered:
        ordered += element.members + element.satellites
    reached = set(ordered)
    for element in elements:
        if element not in reached:
            raise MalformedTreeError(element.line, "this node's parents form a circle; remove one of them")
    return ordered

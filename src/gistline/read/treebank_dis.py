"""The bracketed `.dis` format of the RST Discourse Treebank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gistline.read.treebank_tree import AnnotatedTree, Child, MalformedTreeError, join_children

_TOKEN = re.compile(
    r"""\(\s*(?P<open>root|nucleus|satellite)\b
      | \(\s*span\s+(?P<span>\d{1,9}\s+\d{1,9})\s*\)
      | \(\s*leaf\s+(?P<leaf>\d{1,9})\s*\)
      | \(\s*text\s+_!(?P<text>(?:(?!_!).)*)_!\s*\)
      | (?P<ignored>\(\s*(?:rel2par|prom)\b[^()]*\) | //TT_ERR)
      | (?P<close>\))
      | (?P<stray>\S[^\n]{0,20})""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_PARAGRAPH_MARK = "<P>"


@dataclass
class _OpenNode:
    line: int
    is_nucleus: bool
    declared: tuple[int, int] | None = None
    children: list[Child] = field(default_factory=list)


def parse_dis(text: str) -> AnnotatedTree:
    tree = AnnotatedTree([], [])
    stack: list[_OpenNode] = []
    for line, kind, value in _tokens(text):
        if kind == "open" and (stack or not tree.units):
            stack.append(_OpenNode(line, value.lower() != "satellite"))
        elif kind == "stray" or not stack:
            raise MalformedTreeError(line, f"unexpected {value.strip()!r}; check the brackets and _! marks")
        elif kind in ("span", "leaf"):
            numbers = value.split()
            stack[-1].declared = (int(numbers[0]) - 1, int(numbers[-1]))
        elif kind == "text":
            stack[-1].children.append(Child(len(tree.units), len(tree.units) + 1, True))
            tree.units.append(" ".join(value.replace(_PARAGRAPH_MARK, " ").split()))
        elif kind == "close":
            closed = _close(stack.pop(), tree)
            if stack:
                stack[-1].children.append(closed)
    if stack:
        raise MalformedTreeError(stack[-1].line, "this bracket is never closed; add its closing bracket")
    return tree


def _close(node: _OpenNode, tree: AnnotatedTree) -> Child:
    start, end = join_children(node.children, node.line, tree.groups)
    if node.declared != (start, end):
        numbers = f"leaf {end}" if end - start == 1 else f"span {start + 1} {end}"
        raise MalformedTreeError(
            node.line, f"this node's text makes it ({numbers}); mend its numbers or brackets"
        )
    return Child(start, end, node.is_nucleus)


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    """Each token's line, kind and value."""
    line, counted = 1, 0
    for match in _TOKEN.finditer(text):
        line += text.count("\n", counted, match.start())
        counted = match.start()
        kind = match.lastgroup or "stray"
        yield line, kind, match[kind]

"""A discourse tree as `.rs3`, the XML that RSTTool and rstWeb open."""

import re
from xml.sax.saxutils import escape

from gistline.discourse.analysis import Discourse
from gistline.discourse.tree import Nuclearity, sides
from gistline.text.lines import unwrap

# The parser tells nuclei from satellites, and names no relation.
_HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<rst>
  <header>
    <relations>
      <rel name="satellite" type="rst"/>
      <rel name="joint" type="multinuc"/>
    </relations>
  </header>
  <body>"""
_FOOT = "  </body>\n</rst>"
# Characters that XML forbids or discourages, even escaped.
_NO_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def to_rs3(discourse: Discourse) -> str:
    tree = discourse.tree
    ids = {(clause, clause + 1): clause + 1 for clause in range(tree.size)}
    ids |= {(node.start, node.end): tree.size + node.split for node in tree.nodes}
    links = {ids[0, tree.size]: ""}
    for node in tree.nodes:
        own = ids[node.start, node.end]
        nucleus, other = (
            ids[side.start, side.end] for side in sorted(sides(node), key=lambda side: not side.is_nucleus)
        )
        if node.nuclearity == Nuclearity.BOTH:
            links[nucleus] = links[other] = _link(own, "joint")
        else:
            links[nucleus], links[other] = _link(own, "span"), _link(nucleus, "satellite")
    lines = [_HEAD]
    for number, clause in enumerate(discourse.clauses, 1):
        text = _NO_XML.sub("\ufffd", " ".join(unwrap(clause.text).split()))
        lines.append(f'    <segment id="{number}"{links[number]}>{escape(text)}</segment>')
    for number, node in enumerate(tree.nodes, tree.size + 1):
        kind = "multinuc" if node.nuclearity == Nuclearity.BOTH else "span"
        lines.append(f'    <group id="{number}" type="{kind}"{links[number]}/>')
    return "\n".join([*lines, _FOOT])


def _link(parent: int, relation: str) -> str:
    return f' parent="{parent}" relname="{relation}"'

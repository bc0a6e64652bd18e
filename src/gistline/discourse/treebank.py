"""A treebank's trees made binary, and its units made running text."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gistline.discourse.tree import Node, Nuclearity, Tree
from gistline.read.treebank import read_tree
from gistline.read.treebank_tree import Child
from gistline.text.blocks import Block, Kind
from gistline.text.document import Document
from gistline.text.language import Language


class GoldTree(NamedTuple):
    units: list[str]
    tree: Tree


def load_tree(path: str | os.PathLike[str]) -> GoldTree:
    """Read a `.dis` or `.rs3` file."""
    annotated = read_tree(Path(path))
    nodes = (node for group in annotated.groups for node in _binary_nodes(group))
    return GoldTree(annotated.units, Tree.from_nodes(nodes))


def running_text(units: Sequence[str], language: Language) -> Document:
    """A treebank's units as one paragraph; in Chinese, without the spaces that it puts between words."""
    text = ("" if language == "zh" else " ").join(word for unit in units for word in unit.split())
    return Document(text, language=language, blocks=[Block(0, len(text), Kind.PROSE)])


def _binary_nodes(children: list[Child]) -> list[Node]:
    """Branch to the right, except that the satellites after the last nucleus join it nearest first."""
    last = max(place for place, child in enumerate(children) if child.is_nucleus)
    nodes = [
        Node(children[last].start, child.start, child.end, Nuclearity.LEFT) for child in children[last + 1 :]
    ]
    for child in children[:last]:
        nuclearity = Nuclearity.BOTH if child.is_nucleus else Nuclearity.RIGHT
        nodes.append(Node(child.start, child.end, children[-1].end, nuclearity))
    return nodes

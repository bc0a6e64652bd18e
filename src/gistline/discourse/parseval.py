"""Parseval, micro-averaged over documents, in both of the conventions that Morey et al. (2017) tell apart."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from gistline.discourse.tree import Node, Nuclearity, Tree, sides

# "original" counts each node, root included, labelled with its nuclearity. "rst" (Marcu 2000) counts each
# node's two sides, labelled nucleus or satellite; half of these are leaves, whose spans can't be wrong.
Convention = Literal["original", "rst"]


class Parseval(NamedTuple):
    """F1 from 0 to 1. Binary trees over the same units have equal precision and recall."""

    span: float
    nuclearity: float


def parseval(pairs: Iterable[tuple[Tree, Tree]], convention: Convention = "original") -> Parseval:
    """Score pairs of a predicted tree and the gold tree over the same units."""
    spans = labelled = total = 0
    for predicted, gold in pairs:
        found, wanted = _constituents(predicted, convention), _constituents(gold, convention)
        spans += len(found.keys() & wanted.keys())
        labelled += len(found.items() & wanted.items())
        total += len(wanted)
    return Parseval(spans / total, labelled / total) if total else Parseval(1.0, 1.0)


def right_branching(size: int, nuclearity: Nuclearity) -> Tree:
    """The usual baseline: each unit is joined to all that follows it."""
    return Tree(tuple(Node(start, start + 1, size, nuclearity) for start in range(size - 1)))


def _constituents(tree: Tree, convention: Convention) -> dict[tuple[int, int], int]:
    if convention == "original":
        return {(node.start, node.end): node.nuclearity for node in tree.nodes}
    return {(side.start, side.end): side.is_nucleus for node in tree.nodes for side in sides(node)}

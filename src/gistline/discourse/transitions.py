"""The shift-reduce machine: 2n - 1 steps build a tree over n units."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gistline.discourse.tree import Node, Nuclearity, Tree


class Subtree(NamedTuple):
    """An item on the stack: units `start:end`, joined."""

    start: int
    end: int
    head: int  # the unit that following the nuclei leads to
    nuclearity: int  # 0 for a single unit


# Given the top two subtrees and whether a shift is allowed: how to join them, or None to shift.
Policy = Callable[[Subtree, Subtree, bool], Nuclearity | None]


def shift_reduce(size: int, policy: Policy, ranks: Sequence[int] | None = None) -> Tree:
    """Build a tree over `size` units.

    `ranks[i]` is the strength of the break before unit `i`. Weaker breaks are joined first, as operators of
    higher precedence are, so each sentence and paragraph becomes a subtree.
    """
    ranks = ranks or [0] * size
    stack: list[Subtree] = []
    nodes = []
    for unit in range(size):
        stack.append(Subtree(unit, unit + 1, unit, 0))
        ahead = ranks[unit + 1] if unit + 1 < size else float("inf")
        while len(stack) > 1 and ranks[stack[-1].start] <= ahead:
            left, right = stack[-2:]
            nuclearity = policy(left, right, ranks[right.start] == ahead)
            if nuclearity is None:
                break
            head = right.head if nuclearity == Nuclearity.RIGHT else left.head
            stack[-2:] = [Subtree(left.start, right.end, head, nuclearity)]
            nodes.append(Node(left.start, right.start, right.end, nuclearity))
    return Tree.from_nodes(nodes)


def oracle(gold: Tree, right: Subtree) -> Nuclearity | None:
    """The step that `gold` asks for. It has an answer after a wrong step too."""
    behind = gold.nodes[right.start - 1]
    if right.end == gold.size or gold.nodes[right.end - 1].holds(behind):
        return behind.nuclearity
    return None


def merge_units(gold: Tree, starts: Sequence[int]) -> Tree:
    """The tree over runs of `gold`'s units, each from one of `starts` up to the next.

    The nodes between runs keep their labels, and their order of height.
    """
    between = Tree(tuple(gold.nodes[start - 1] for start in starts[1:]))
    return shift_reduce(len(starts), lambda _left, right, _may_shift: oracle(between, right))

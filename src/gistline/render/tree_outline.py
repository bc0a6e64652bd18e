"""A discourse tree as nested items, for drawing.

A subtree that lies too deep for a page becomes a part of its own, so a drawing grows in step with the text.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from gistline.discourse.analysis import Discourse
from gistline.discourse.tree import Branch, Node, Nuclearity, sides
from gistline.text.lines import unwrap

MOST_LEVELS = 16


@dataclass(frozen=True, slots=True)
class Item:
    branch: Branch
    text: str = ""  # of a clause
    children: tuple["Item", ...] = ()

    @property
    def numbers(self) -> str:
        """Its clauses, counted from 1."""
        start, end, _ = self.branch
        return str(end) if self.branch.is_leaf else f"{start + 1}–{end}"

    @property
    def is_drawn_apart(self) -> bool:
        return not self.branch.is_leaf and not self.children


def outline(discourse: Discourse) -> Iterator[Item]:
    """The root, then each part that was too deep to be drawn in place."""
    nodes = discourse.tree.by_span()
    waiting = [Branch(0, discourse.tree.size, True)]

    def item(branch: Branch, level: int, apart: list[Branch]) -> Item:
        if branch.is_leaf:
            return Item(branch, unwrap(discourse.clauses[branch.start].text))
        if level == MOST_LEVELS:
            apart.append(branch)
            return Item(branch)
        return Item(
            branch, children=tuple(item(child, level + 1, apart) for child in _children(branch, nodes))
        )

    while waiting:
        apart: list[Branch] = []
        yield item(waiting.pop(), 0, apart)
        waiting += reversed(apart)


def _children(branch: Branch, nodes: dict[tuple[int, int], Node]) -> list[Branch]:
    """A node's two sides, or all the nuclei of a list, which a binary tree nests to the right."""
    node = nodes[branch.start, branch.end]
    children = list(sides(node))
    while node.nuclearity == Nuclearity.BOTH and not children[-1].is_leaf:
        node = nodes[node.split, node.end]
        if node.nuclearity == Nuclearity.BOTH:
            children[-1:] = sides(node)
    return children

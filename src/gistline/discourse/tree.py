"""A binary discourse tree. It is stored flat, so that no depth can exhaust the call stack."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self


class Nuclearity(IntEnum):
    """Which side of a node carries its point, numbered as in Zhang, Wang and Wang (2019)."""

    LEFT = 1
    RIGHT = 2
    BOTH = 3


class Node(NamedTuple):
    """The join of units `start:split` with units `split:end`."""

    start: int
    split: int
    end: int
    nuclearity: Nuclearity

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end


class Branch(NamedTuple):
    """Units `start:end`, as one side of a node."""

    start: int
    end: int
    is_nucleus: bool

    @property
    def is_leaf(self) -> bool:
        return self.end - self.start == 1


@dataclass(frozen=True)
class Tree:
    """A tree over one or more units. `nodes[i]` is the lowest common ancestor of units `i` and `i + 1`."""

    nodes: tuple[Node, ...]

    @classmethod
    def from_nodes(cls, nodes: Iterable[Node]) -> Self:
        return cls(tuple(sorted(nodes, key=lambda node: node.split)))

    @property
    def size(self) -> int:
        """The number of units."""
        return len(self.nodes) + 1

    @property
    def labels(self) -> list[Nuclearity]:
        """The nuclearity of each pair of adjacent units."""
        return [node.nuclearity for node in self.nodes]

    def by_span(self) -> dict[tuple[int, int], Node]:
        """Each node under its `(start, end)`. The root is at `(0, size)`."""
        return {(node.start, node.end): node for node in self.nodes}

    def nuclei(self) -> list[bool]:
        """Whether each unit is a nucleus by the label that it shares with either of its neighbours."""
        nuclei = [not self.nodes] * self.size
        for node in self.nodes:
            left, right = sides(node)
            nuclei[node.split - 1] |= left.is_nucleus
            nuclei[node.split] |= right.is_nucleus
        return nuclei


def sides(node: Node) -> tuple[Branch, Branch]:
    return (
        Branch(node.start, node.split, node.nuclearity != Nuclearity.RIGHT),
        Branch(node.split, node.end, node.nuclearity != Nuclearity.LEFT),
    )

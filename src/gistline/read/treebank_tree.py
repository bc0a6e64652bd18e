"""A discourse tree as its file gives it, whatever the format."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple


class Child(NamedTuple):
    """Units `start:end`, as a member of a group."""

    start: int
    end: int
    is_nucleus: bool


@dataclass(frozen=True)
class AnnotatedTree:
    """A text's units, and its groups of two or more adjacent children, at least one of them a nucleus."""

    units: list[str]
    groups: list[list[Child]]


class MalformedTreeError(Exception):
    """A fault at a line. `read_tree` adds the file's name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def join_children(children: list[Child], line: int, groups: list[list[Child]]) -> tuple[int, int]:
    """Check that `children` form one stretch of text, add them to `groups`, and return their span."""
    if not children:
        raise MalformedTreeError(line, "this node holds no text; remove it or attach a unit to it")
    ordered = sorted(children)
    for left, right in pairwise(ordered):
        if left.end != right.start:
            raise MalformedTreeError(
                line, f"this node joins units {left.end} and {right.start + 1}; join only adjacent units"
            )
    if len(ordered) > 1:
        if not any(child.is_nucleus for child in ordered):
            raise MalformedTreeError(line, "this node has only satellites; make one of them a nucleus")
        groups.append(ordered)
    return ordered[0].start, ordered[-1].end

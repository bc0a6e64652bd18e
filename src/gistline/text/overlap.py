"""How much two sentences share."""

from collections.abc import Set
from typing import TypeVar

Word = TypeVar("Word")


def overlap(a: Set[Word], b: Set[Word]) -> float:
    """The share of the smaller set that the other holds too."""
    return len(a & b) / min(len(a), len(b)) if a and b else 0.0

"""Stretches of one string, held as arrays."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]
Span = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Spans:
    """Half-open character ranges, in order and not overlapping."""

    starts: Ints
    ends: Ints

    @staticmethod
    def of(pairs: Sequence[Span]) -> "Spans":
        offsets = np.fromiter(itertools.chain.from_iterable(pairs), np.int64, 2 * len(pairs))
        return Spans(offsets[::2], offsets[1::2])

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Span]:
        return zip(self.starts.tolist(), self.ends.tolist(), strict=True)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, laid end to end."""
    ends = lengths.cumsum()
    offsets: Ints = (starts - ends + lengths).repeat(lengths)
    return np.arange(len(offsets)) + offsets


def bounds(lengths: Ints | Bools | Sequence[int]) -> Ints:
    """Where runs of these lengths start when laid end to end, and where the last one ends."""
    edges = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=edges[1:])
    return edges

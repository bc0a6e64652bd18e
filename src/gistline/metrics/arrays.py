"""Array operations on ragged data, which the metrics share."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]


def bounds_of(lengths: Ints) -> Ints:
    """Where runs of these lengths start when laid end to end, and last where they all end."""
    bounds = np.zeros(len(lengths) + 1, np.intp)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def owners_of(lengths: Ints) -> Ints:
    """For each item of runs laid end to end, the number of its run."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each start and length, joined."""
    bounds = bounds_of(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def run_bounds(values: Ints) -> Ints:
    """The bounds of the runs of equal values."""
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return np.flatnonzero(changes)


def batches(sizes: Ints, batch_size: int) -> Iterator[slice]:
    """Cut a list of items into slices whose sizes add up to about `batch_size`."""
    for start, end in pairwise(run_bounds(bounds_of(sizes)[:-1] // batch_size).tolist()):
        yield slice(start, end)


def ratio(part: NDArray[Any], whole: NDArray[Any]) -> Floats:
    """`part / whole`, and 0 where the whole is 0."""
    shares: Floats = np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole != 0)
    return shares

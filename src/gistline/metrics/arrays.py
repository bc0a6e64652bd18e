"""Array operations on ragged data, which the metrics share."""

from collections.abc import Iterator, Sequence, Sized
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.text.spans import bounds

Ints = NDArray[Any]  # of whichever integer type is quickest
Floats = NDArray[np.float64]


def sizes_of(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.intp, len(items))


def owners_of(lengths: Ints) -> Ints:
    """For each item of runs laid end to end, the number of its run."""
    return np.repeat(np.arange(len(lengths)), lengths)


def run_bounds(values: Ints) -> Ints:
    """The bounds of the runs of equal values."""
    changes = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:-1])
    return np.flatnonzero(changes)


def batches(sizes: Ints, batch_size: int) -> Iterator[slice]:
    """Cut a list of items into slices whose sizes add up to about `batch_size`."""
    for start, end in pairwise(run_bounds(bounds(sizes)[:-1] // batch_size).tolist()):
        yield slice(start, end)


def ratio(part: NDArray[Any], whole: NDArray[Any]) -> Floats:
    """`part / whole`, and 0 where the whole is 0."""
    shares: Floats = np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole != 0)
    return shares

"""The order in which examples are learnt, which depends on nothing but the seed and the step."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

POOLED_BATCHES = 32  # sorted by length together: enough to save padding, few enough to stay random


def batches_per_epoch(examples: int, batch_size: int) -> int:
    return -(-examples // batch_size)


def shuffled_batches(lengths: Indices, batch_size: int, seed: list[int], start: int = 0) -> Iterator[Indices]:
    """Batches of examples of like length, epoch after epoch, from batch number `start` on."""
    first_epoch, skipped = divmod(start, batches_per_epoch(len(lengths), batch_size))
    for epoch in count(first_epoch):
        random = np.random.default_rng([*seed, epoch])
        batches = [
            pool[batch]
            for pool in _chunks(random.permutation(len(lengths)), batch_size * POOLED_BATCHES)
            for batch in sorted_batches(lengths[pool], batch_size)
        ]
        for number in random.permutation(len(batches))[skipped if epoch == first_epoch else 0 :]:
            yield batches[number]


def sorted_batches(lengths: Indices, batch_size: int) -> list[Indices]:
    """Every example once, the longest first."""
    return _chunks(np.argsort(-lengths, kind="stable"), batch_size)


def _chunks(indices: Indices, size: int) -> list[Indices]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]

"""Bootstrap intervals for a mean over documents, and a paired randomization test between two systems."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gistline.core.errors import InputError
from gistline.metrics.arrays import Floats

RESAMPLES = 1000
CONFIDENCE = 0.95
_SEED = 0
_DRAWS_AT_ONCE = 1 << 18


class Interval(NamedTuple):
    """A 95% confidence interval."""

    low: float
    high: float


class Comparison(NamedTuple):
    """How much one system's mean is above another's on the same documents."""

    difference: float
    interval: Interval
    p_value: float  # two-sided


def resampled_means(values: ArrayLike) -> Floats:
    """The means of 1,000 resamples of the rows. The same number of rows always gets the same draws."""
    rows = np.asarray(values, float)
    if not len(rows):
        raise InputError("there are no documents to resample; give at least one")
    random = np.random.default_rng(_SEED)
    step = max(1, _DRAWS_AT_ONCE // len(rows))
    means = []
    for done in range(0, RESAMPLES, step):
        draws = random.integers(len(rows), size=(min(step, RESAMPLES - done), len(rows)))
        if rows.ndim == 1:
            means.append(rows[draws].mean(axis=1))
        else:
            means.append(
                np.array([np.bincount(draw, minlength=len(rows)) for draw in draws]) @ rows / len(rows)
            )
    return np.concatenate(means)


def percentile_interval(resampled: Floats) -> Interval:
    low, high = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Interval(float(low), float(high))


def bootstrap_interval(values: ArrayLike) -> Interval:
    """The interval of the mean of one value a document."""
    return percentile_interval(resampled_means(values))


def paired_test(values: ArrayLike, baseline: ArrayLike) -> Comparison:
    """Compare two systems by one value a document each, in the same order."""
    ours, theirs = np.asarray(values, float), np.asarray(baseline, float)
    if len(ours) != len(theirs):
        raise InputError(
            f"a paired test needs the same documents, but got {len(ours)} and {len(theirs)} scores"
        )
    differences = ours - theirs
    return Comparison(float(differences.mean()), bootstrap_interval(differences), _sign_flip_p(differences))


def _sign_flip_p(differences: Floats) -> float:
    """How often swapping the systems' scores at random gives as large a difference.

    Unlike a bootstrap's p-value, this one is valid however few the documents are.
    """
    random = np.random.default_rng(_SEED)
    total = differences.sum()
    tolerance = 1e-9 * np.abs(differences).sum()
    as_large = 0
    for _ in range(RESAMPLES):
        swapped = np.unpackbits(np.frombuffer(random.bytes(len(differences) // 8 + 1), np.uint8))
        as_large += abs(total - 2 * (differences @ swapped[: len(differences)])) >= abs(total) - tolerance
    return float(as_large + 1) / (RESAMPLES + 1)

"""A paper's claims, and whether our figures bear them out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gistline.metrics.arrays import Floats
from gistline.metrics.significance import Interval, percentile_interval, resampled_means
from gistline.render.tables import Table

HELD, FAILED, UNDECIDED = "held", "did not hold", "can't be told"


def measure(values: ArrayLike) -> Floats:
    """The mean over documents, then the mean of each bootstrap resample.

    Arithmetic on such arrays gives the estimate and the resamples of any function of means, paired.
    """
    return np.concatenate([[np.mean(np.asarray(values, float), axis=0)], resampled_means(values)])


def quotient(part: Floats, whole: Floats) -> Floats:
    """Not a number where there is nothing to divide by, which leaves a claim undecided."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return part / whole


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    measured: Floats  # as from `measure`
    seed_gap: float = 0.0  # how far retraining one system moves the same figure

    @property
    def value(self) -> float:
        return float(self.measured[0])

    @property
    def interval(self) -> Interval:
        return percentile_interval(self.measured[1:])

    @property
    def bounds(self) -> Interval:
        """The interval, widened by what another seed could change."""
        return Interval(self.interval.low - self.seed_gap, self.interval.high + self.seed_gap)


@dataclass(frozen=True, slots=True)
class Claim:
    """With a tolerance, that a figure is near the reported one; without, that it is above 0."""

    statement: str
    ours: Estimate
    reported: float | None = None
    tolerance: float | None = None

    @property
    def verdict(self) -> str:
        low, high = self.ours.bounds
        reported = self.reported or 0.0
        if self.tolerance is not None:
            least, most = reported - self.tolerance, reported + self.tolerance
            return (
                HELD if least <= low and high <= most else FAILED if high < least or low > most else UNDECIDED
            )
        if low > 0:
            return f"{HELD}, but smaller" if high < reported else HELD
        return FAILED if high < reported else UNDECIDED

    def row(self) -> list[str]:
        sign = "+" if self.tolerance is None or not self.reported else ""

        def number(value: float) -> str:
            return f"{value:{sign}.2f}" if np.isfinite(value) else "n/a"

        reported = "above 0" if self.reported is None else f"{self.reported:{sign}g}"
        return [
            self.statement,
            self.verdict,
            reported if self.tolerance is None else f"{self.reported:g} ± {self.tolerance:g}",
            number(self.ours.value),
            " to ".join(map(number, self.ours.interval)),
            f"{self.ours.seed_gap:.2f}" if self.ours.seed_gap > 0 else "",
        ]


def claims_table(claims: list[Claim]) -> Table:
    note = (
        "Verdicts take the interval widened by the seed gap: the range of the same figure over one system's "
        "seeds. A gain held if it is then above 0, and did not if it is below the reported one and may be 0. "
        "The tolerances after ± are ours."
    )
    header = ["Claim", "Verdict", "Reported", "Ours", "95% interval", "Seed gap"]
    return Table("Claims", header, [claim.row() for claim in claims], note, word_columns=2)

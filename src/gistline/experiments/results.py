"""A paper's systems, scored on the test set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gistline.experiments.claims import Estimate, measure, quotient
from gistline.experiments.corpus import Corpus
from gistline.metrics.arrays import Floats
from gistline.metrics.evaluation import Evaluation
from gistline.metrics.profile import Profile
from gistline.read.corpus import Row
from gistline.text.spans import Bools
from gistline.train.config import TaskConfig

Statistic = Callable[[str], Floats]  # one figure of the named system, as from `measure`


@dataclass(frozen=True)
class Results:
    corpus: Corpus
    test: Sequence[Row]
    evaluation: Evaluation
    configs: Mapping[str, TaskConfig]  # by trial
    seeds: Sequence[str]

    def profile(self, system: str) -> Profile:
        return self.evaluation.systems[system].profile

    def f1(self, metric: str, among: Bools | None = None) -> Statistic:
        """ROUGE out of 100, on all test documents or on some."""
        chosen = np.ones(len(self.test), bool) if among is None else among
        share = measure(chosen)

        def statistic(system: str) -> Floats:
            scores = self.evaluation.systems[system].rouge[metric].documents.f1
            return quotient(measure(100 * scores * chosen), share)

        return statistic

    def gain(self, statistic: Statistic, *pairs: tuple[str, str], retrained: bool = True) -> Estimate:
        """How far the first system of a pair is above the second, in the mean over the pairs.

        `retrained` says that the difference involves the luck of a training run.
        """
        differences = [statistic(first) - statistic(second) for first, second in pairs]
        return Estimate(np.mean(differences, axis=0), self.seed_gap(statistic) if retrained else 0.0)

    def seed_gap(self, statistic: Statistic) -> float:
        return float(np.ptp([statistic(system)[0] for system in self.seeds]))

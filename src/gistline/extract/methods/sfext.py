"""SFExt (Zhou et al. 2021): submodular coverage less redundancy, weighted by position and keywords.

The formulas are rebuilt from the paper's prose; docs/methods.md states them.
"""

import functools
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta

from gistline.core.settings import Count, NonNegative
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Objective, Ranking
from gistline.extract.plan import Plan
from gistline.extract.vectors import Vectors
from gistline.text.spans import Floats, Ints

Exponent = Annotated[float, Meta(ge=0, le=10)]

_SATURATION_PER_PICK = 2.0  # keeps coverage from running out before a long summary does


class SFExtSettings(MethodSettings, frozen=True):
    coverage: NonNegative = 10.0  # k, where α = k/n; 0 turns coverage off
    redundancy: NonNegative = 1.0  # λ
    position: Annotated[float, Meta(ge=-10, le=10)] = 2.0  # β
    keywords: Exponent = 0.3  # ρ
    keyword_count: Count = 20
    length: Exponent = 0.2  # r


class SFExtObjective(Objective):
    """gain(j) = reward[j] · ΔL(j) − penalty[j] · ΔR(j)"""

    def __init__(self, cosines: Floats, alpha: float, reward: Floats, penalty: Floats) -> None:
        self._cosines, self._reward = cosines, reward
        self._penalty = 2 * penalty  # R counts each pair in both orders
        self._ones = np.ones(len(cosines))  # a product with these is the quickest sum of short rows
        self._uncovered = alpha * cosines.dot(self._ones) if alpha else None
        self._redundancy = np.zeros(len(cosines))

    def gains(self, candidates: Ints | slice) -> Floats:
        gains = self._reward[candidates]
        if self._uncovered is not None:
            gains = gains * np.minimum(self._cosines[candidates], self._uncovered).dot(self._ones)
        return gains - self._penalty[candidates] * self._redundancy[candidates]

    def add(self, candidate: int) -> None:
        row = self._cosines[candidate]
        if self._uncovered is not None:
            self._uncovered = np.maximum(self._uncovered - row, 0)
        self._redundancy += row


class SFExt(Method[SFExtSettings]):
    settings_type = SFExtSettings

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        settings, vectors = self.settings, Vectors(batch)
        words = np.concatenate([pool.words for pool in batch.pools])
        scale = self._keyword_weights(batch, keywords) ** settings.keywords / words**settings.length
        last = np.bincount(batch.unit_document)[batch.unit_document]
        reward = scale * np.exp(settings.position * (1 - 0.5 / last - batch.position))
        penalty = scale * settings.redundancy
        promise = reward * (vectors.spread(np.ones(len(words))) + vectors.self_cosines)

        def objective(first: int, units: Ints, picks: float) -> Objective:
            units = units + first
            k = (
                max(settings.coverage, _SATURATION_PER_PICK * picks)
                if settings.coverage and settings.fill
                else settings.coverage
            )
            return SFExtObjective(
                vectors.cosines(units), min(k / len(units), 1), reward[units], penalty[units]
            )

        return [
            Ranking(promise[units], functools.partial(objective, units.start)) for units in batch.pool_units
        ]

    def _keyword_weights(self, batch: Batch, keywords: Keywords) -> Floats:
        """γ: one, plus the weights of the keywords that a unit holds, the first keyword weighing 1."""
        weights = np.zeros(len(keywords.weights))
        for pool in range(len(batch.pools)):
            best = keywords.best(pool, self.settings.keyword_count)
            if len(best) and (top := keywords.weights[best[0]]):
                weights[best] = keywords.weights[best] / top
        units, words, _ = batch.words.bags
        return 1.0 + np.bincount(units, weights[words], len(batch.sizes))


METHOD = SFExt

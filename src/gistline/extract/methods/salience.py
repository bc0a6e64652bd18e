"""Salience: choose what most raises the expected overlap with a person's summary."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistline.core.settings import NonNegative, Share
from gistline.extract.batch import Batch, Vocabulary
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Objective, Ranking
from gistline.extract.plan import Plan
from gistline.extract.salience import model
from gistline.extract.salience.network import PAIR, REPEAT, WORD
from gistline.extract.salience.windows import LONGEST
from gistline.models.folder import SHIPPED
from gistline.text.language import Language
from gistline.text.spans import Floats, Ints, bounds, ranges


class SalienceSettings(MethodSettings, frozen=True):
    pairs: NonNegative = 1.0  # the weight of expected ROUGE-2 beside ROUGE-1
    length: Share | None = None  # r in gain / length^r; by default it suits the budget
    verbosity: NonNegative = 1.0  # scales the length that a summary without a budget aims at
    prior: NonNegative = 0.0
    lead: float = 0.0
    power: float = 1.0


class Expectations:
    """For each unit of a batch, the words and pairs that it holds, and what matching each is worth.

    A word's first match is worth its probability of being in the summary. Each further match is worth
    `fade` times the one before: the probability that the summary repeats it. Pairs match once.
    """

    def __init__(self, batch: Batch, odds: Floats, settings: SalienceSettings) -> None:
        pools = len(batch.pools)
        words = Vocabulary.of(batch.terms, batch.token_pool, pools)
        pairs = Vocabulary.of(batch.pairs, batch.token_pool, pools)
        # A book has many windows, but its summary is not that many times longer.
        odds = (
            odds
            * np.minimum(LONGEST / np.diff(batch.token_edges[batch.unit_edges]), 1)[batch.token_pool, None]
            ** 0.5
        )
        word_worth, word_fade = (_probability(words, odds[:, output]) for output in (WORD, REPEAT))
        pair_worth = _probability(pairs, odds[:, PAIR] * (batch.pairs != 0))
        matches = word_worth * (1 - word_fade**words.counts) / (1 - word_fade)
        self.summary_lengths = np.bincount(batch.token_pool[words.firsts], matches)
        self.worth = np.concatenate([word_worth**settings.power, settings.pairs * pair_worth**settings.power])
        fade = np.concatenate([word_fade, np.zeros(len(pairs))])

        units = np.tile(batch.token_unit, 2)
        cells, counts = np.unique(
            units << 32 | np.concatenate([words.ids, pairs.ids + len(words)]), return_counts=True
        )
        self.grams = cells & 0xFFFFFFFF
        self.edges = cells.searchsorted(np.arange(len(batch.sizes) + 1) << 32)
        self.left = fade[self.grams]  # the share of a gram's worth that is left after this unit
        self.taken = np.ones(len(cells))  # and the multiple of its worth that the unit gains
        several = (counts > 1).nonzero()[0]
        once = self.left[several]
        self.left[several] = once ** counts[several]
        self.taken[several] = (1 - self.left[several]) / (1 - once)

    def overlaps(self, cells: Ints | slice, starts: Ints) -> Floats:
        """The expected overlap that each of some units adds, given their cells and where each one's start."""
        sums: Floats = np.add.reduceat(self.worth[self.grams[cells]] * self.taken[cells], starts)
        return sums

    def cover(self, unit: int) -> None:
        cells = slice(self.edges[unit], self.edges[unit + 1])
        self.worth[self.grams[cells]] *= self.left[cells]


class ExpectedOverlap(Objective):
    def __init__(
        self, expectations: Expectations, units: Ints, sizes: Ints, scale: Floats, reference: float
    ) -> None:
        self._expectations, self._units, self._sizes, self._scale = expectations, units, sizes, scale
        self._firsts = expectations.edges[units]
        self._lengths = expectations.edges[units + 1] - self._firsts
        self._overlaps = np.zeros(len(units))
        self._overlap, self._denominator = 0.0, reference  # expected F1 is twice their ratio

    def gains(self, candidates: Ints | slice) -> Floats:
        lengths = self._lengths[candidates]
        overlaps = self._expectations.overlaps(
            ranges(self._firsts[candidates], lengths), bounds(lengths)[:-1]
        )
        self._overlaps[candidates] = overlaps
        return overlaps * self._scale[candidates]

    def add(self, candidate: int) -> None:
        self._overlap += self._overlaps[candidate]
        self._denominator += self._sizes[candidate]
        self._expectations.cover(self._units[candidate])

    def improves(self, candidate: int) -> bool:
        return bool(self._overlaps[candidate] * self._denominator > self._overlap * self._sizes[candidate])


class Salience(Method[SalienceSettings]):
    settings_type = SalienceSettings

    def __init__(self, settings: SalienceSettings, folder: Path | None = None) -> None:
        super().__init__(settings, folder)
        self._own_model = None if folder is None else model.load(folder)

    def knows(self, language: Language) -> bool:
        return language == self._own_model.info.language if self._own_model else language != "other"

    def sets_length(self, language: Language) -> bool:
        return self._model(language).info.sets_length

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        settings = self.settings
        expectations = Expectations(batch, self._model(batch.pools[0].language).odds(batch), settings)
        exponents = np.array([self._exponent(plan) for plan in plans])
        scale = batch.sizes ** -exponents[batch.unit_pool]
        promise = expectations.overlaps(slice(None), expectations.edges[:-1]) * scale

        def objective(pool: int, units: Ints, picks: float) -> Objective:
            units = units + batch.unit_edges[pool]
            reference = expectations.summary_lengths[pool] * settings.verbosity
            return ExpectedOverlap(expectations, units, batch.sizes[units], scale[units], reference)

        return [
            Ranking(promise[units], functools.partial(objective, pool))
            for pool, units in enumerate(batch.pool_units)
        ]

    def _model(self, language: Language) -> model.SalienceModel:
        return self._own_model or _shipped(language)

    def _exponent(self, plan: Plan) -> float:
        if self.settings.length is not None:
            return self.settings.length
        return 0.6 if plan.counts_sentences else 0.8


@functools.cache
def _shipped(language: Language) -> model.SalienceModel:
    return model.load(SHIPPED / f"salience-{language}")


def _probability(vocabulary: Vocabulary, odds: Floats) -> Floats:
    totals = np.minimum(np.bincount(vocabulary.ids, odds), 1e6)
    return totals / (1 + totals)


METHOD = Salience

"""The overlap with a person's summary that a set of units can be expected to have."""

import numpy as np

from gistline.extract.batch import Batch, Vocabulary
from gistline.extract.method import Objective
from gistline.extract.salience.network import PAIR, REPEAT, WORD
from gistline.extract.salience.windows import LONGEST
from gistline.text.spans import Floats, Ints, bounds, ranges


class Expectations:
    """For each unit of a batch, the words and pairs that it holds, and what matching each is worth.

    A word's first match is worth its probability of being in the summary. Each further match is worth
    `fade` times the one before: the probability that the summary repeats it. Pairs match once.
    """

    def __init__(self, batch: Batch, odds: Floats, pair_weight: float, function_weight: float) -> None:
        pools = len(batch.pools)
        words = Vocabulary.of(batch.terms, batch.token_pool, pools)
        pairs = Vocabulary.of(batch.pairs, batch.token_pool, pools)
        # A book has many windows, but its summary is not that many times longer.
        pool_sizes = np.diff(batch.token_edges[batch.unit_edges])
        brevity = np.sqrt(np.minimum(LONGEST / pool_sizes, 1))[batch.token_pool]
        odds = odds * brevity[:, None]
        word_worth, word_fade = (_probability(words, odds[:, output]) for output in (WORD, REPEAT))
        pair_worth = _probability(pairs, odds[:, PAIR] * (batch.pairs != 0))
        matches = word_worth * (1 - word_fade**words.counts) / (1 - word_fade)
        self.summary_lengths = np.bincount(batch.token_pool[words.firsts], matches)
        # Any sentence matches function words, and in a book every common phrase recurs.
        word_weight = np.where(batch.is_telling, 1, function_weight * brevity)
        either_weight = pair_weight * np.maximum(word_weight, np.roll(word_weight, -1))
        self.worth = np.concatenate(
            [word_worth * word_weight[words.firsts], pair_worth * either_weight[pairs.firsts]]
        )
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


def _probability(vocabulary: Vocabulary, odds: Floats) -> Floats:
    totals = np.minimum(np.bincount(vocabulary.ids, odds), 1e6)
    probability: Floats = totals / (1 + totals)
    return probability

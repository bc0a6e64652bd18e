"""Several pools laid end to end, so that one pass over arrays serves them all.

Nothing computed for a pool may depend on its neighbours in the batch.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistline.extract.pool import Pool
from gistline.text.lexicon import CHINESE, CONTENT, GENERAL, TERM_BITS
from gistline.text.spans import Bools, Floats, Ints, bounds, ranges

_TERM_MASK = (1 << TERM_BITS) - 1
_PAIR_MULTIPLIER = 0x1E3779


@dataclass(frozen=True)
class Vocabulary:
    """Numbers the distinct keys of each pool; the same key in another pool has another number."""

    ids: Ints  # one for each occurrence
    order: Ints  # the occurrences sorted by id, and within an id by position
    runs: Ints  # where each id starts in `order`, and where the last ends
    edges: Ints  # where each pool's ids start, and where the last pool's end

    @staticmethod
    def of(keys: Ints, pools: Ints, pool_count: int) -> "Vocabulary":
        keys = pools << TERM_BITS | keys
        order = keys.argsort()
        ordered = keys[order]
        is_new = np.ones(len(keys) + 1, bool)
        np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:-1])
        ordered_ids = is_new[:-1].cumsum() - 1
        ids = np.empty_like(keys)
        ids[order] = ordered_ids
        runs = is_new.nonzero()[0]
        # Two quick sorts take a fraction of the time of one stable sort.
        order = np.sort(ordered_ids << 32 | order) & 0xFFFFFFFF
        return Vocabulary(
            ids, order, runs, ordered[runs[:-1]].searchsorted(np.arange(pool_count + 1) << TERM_BITS)
        )

    def __len__(self) -> int:
        return len(self.runs) - 1

    @property
    def firsts(self) -> Ints:
        return self.order[self.runs[:-1]]

    @property
    def counts(self) -> Ints:
        return np.diff(self.runs)


class Batch:
    """The units of several pools in one language, and their tokens, numbered straight through."""

    def __init__(self, pools: Sequence[Pool]) -> None:
        self.pools = pools
        self.unit_edges = bounds([len(pool) for pool in pools])
        self.unit_pool = np.arange(len(pools)).repeat(np.diff(self.unit_edges))
        self.sizes = np.concatenate([pool.sizes for pool in pools])
        self.token_edges = bounds(self.sizes)
        self.token_unit = np.arange(len(self.sizes)).repeat(self.sizes)
        self.token_pool = self.unit_pool[self.token_unit]

        first_documents = bounds([len(pool.documents) for pool in pools])
        self.unit_document = np.concatenate([pool.owner for pool in pools]) + first_documents[self.unit_pool]
        tokens = [document.tokens for pool in pools for document in pool.documents]
        firsts = bounds([len(own) for own in tokens])[self.unit_document]
        kept = ranges(firsts + np.concatenate([pool.first_tokens for pool in pools]), self.sizes)
        self.starts = np.concatenate([own.starts for own in tokens])[kept]
        self.ends = np.concatenate([own.ends for own in tokens])[kept]
        self.terms = np.concatenate([own.terms for own in tokens])[kept]
        self.traits = np.concatenate([own.traits for own in tokens])[kept]
        self.punctuation = np.concatenate([own.punctuation for own in tokens])[kept]

    @cached_property
    def pool_units(self) -> list[slice]:
        return list(itertools.starmap(slice, itertools.pairwise(self.unit_edges.tolist())))

    @cached_property
    def position(self) -> Floats:
        """How far through its own document each unit's middle stands, from 0 to 1, counted in units."""
        counts = np.bincount(self.unit_document)
        index = np.arange(len(self.sizes)) - bounds(counts)[self.unit_document]
        position: Floats = (index + 0.5) / counts[self.unit_document]
        return position

    @cached_property
    def pairs(self) -> Ints:
        """A key for each token together with the next; 0 at the end of a unit."""
        pairs = pair_keys(self.terms)
        pairs[self.token_edges[1:] - 1] = 0
        return pairs

    @cached_property
    def is_telling(self) -> Bools:
        """Whether each token says something about its text's subject, as "the" and "make" don't."""
        is_telling: Bools = self.traits & (CONTENT | GENERAL) == CONTENT
        return is_telling

    @cached_property
    def words(self) -> "Words":
        is_word = self.is_telling.copy()
        keys = self.terms
        if (is_chinese := self.traits & CHINESE != 0).any():
            # Most Chinese words have two characters, so neighbouring pairs stand in for them.
            joins_next = np.roll(is_word & is_chinese, -1) & (self.punctuation == 0) & (self.pairs != 0)
            is_word &= ~is_chinese | joins_next
            keys = np.where(is_chinese, self.pairs, keys)
        if self.pools[0].language == "other":
            # With no list of a language's function words, shortness marks them.
            is_word &= is_chinese | (self.ends - self.starts > 3)
        tokens = is_word.nonzero()[0]
        vocabulary = Vocabulary.of(keys[tokens], self.token_pool[tokens], len(self.pools))
        return Words(tokens, self.token_unit[tokens], tokens.searchsorted(self.token_edges), vocabulary)


@dataclass(frozen=True)
class Words:
    """The occurrences of content words in a batch."""

    tokens: Ints
    units: Ints
    unit_edges: Ints  # where each unit's occurrences start
    vocabulary: Vocabulary

    @cached_property
    def bags(self) -> tuple[Ints, Ints, Ints]:
        """The distinct words of each unit, in order of units: the unit, the word's id and its count there."""
        cells, counts = np.unique(self.units << 32 | self.vocabulary.ids, return_counts=True)
        return cells >> 32, cells & 0xFFFFFFFF, counts


def pair_keys(terms: Ints) -> Ints:
    keys: Ints = (terms * _PAIR_MULTIPLIER + np.roll(terms, -1)) & _TERM_MASK
    return keys

"""The terms that each summary shares with its reference, and the n-grams that they form."""

import numpy as np

from gistline.metrics.arrays import Ints, owners_of, run_bounds
from gistline.metrics.terms import Terms
from gistline.text.spans import bounds

SKIP_REACH = 5  # ROUGE-SU4 skips up to four tokens


class Matches:
    """The shared tokens of pairs of texts: text 2i is a summary, and text 2i + 1 its reference.

    Only a token whose term is in both texts can be part of a hit, so the rest are set aside at the start.
    A *group* is one such term in one pair. Hits are clipped counts, and come as one number a pair.
    """

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.pairs = len(terms.lengths) // 2
        texts = owners_of(terms.lengths)
        groups, self.group_pairs = _find_groups(terms.ids, texts)

        # One entry for each shared token, in the texts' order.
        self.positions = np.flatnonzero(groups >= 0)
        self.texts = texts[self.positions]
        self.groups = groups[self.positions]
        self._spaced = (self.positions + self.texts * SKIP_REACH).astype(np.int32)  # no gram spans two texts
        self._sided = self.groups * 2 + (self.texts & 1)

        self._counts = np.bincount(self._sided, minlength=2 * len(self.group_pairs))
        first_groups = bounds(np.bincount(self.group_pairs, minlength=self.pairs))
        self._ranks = self.groups - first_groups[self.texts >> 1]  # a short name for a group within its pair
        self._rank_bits = int(self._ranks.max(initial=0)).bit_length()

    def clip_to_summaries(self, counts: Ints) -> Ints:
        """Hits from a count for each group, none taken more often than the summary has it."""
        return self._sum_by_pair(self.group_pairs, np.minimum(counts, self._counts[::2]))

    def ngram_hits(self, size: int) -> Ints:
        if size == 1:
            return self.clip_to_summaries(self._counts[1::2])
        heads, ranks = self._key_parts(size)
        firsts = np.flatnonzero(self._spaced[size - 1 :] - self._spaced[: 1 - size] == size - 1)
        keys = heads[firsts]
        for step in range(1, size):
            keys |= ranks[step:][firsts] << self._rank_bits * (step - 1)
        return self._count_keys(keys, size)

    def skip_bigram_hits(self) -> Ints:
        """ROUGE-SU4's hits. As in ROUGE-1.5.5, a text's last token is not among its unigrams."""
        heads, ranks = self._key_parts(2)
        keys = [
            np.compress(
                self._spaced[step:] - self._spaced[:-step] <= SKIP_REACH, heads[:-step] | ranks[step:]
            )
            for step in range(1, SKIP_REACH + 1)
        ]
        counts = self._counts.copy()
        counts[self._sided[self.positions + 1 == self.terms.text_bounds[1:][self.texts]]] -= 1
        unigrams = self._sum_by_pair(self.group_pairs, np.minimum(counts[::2], counts[1::2]))
        return self._count_keys(np.concatenate(keys), 2) + unigrams

    def _key_parts(self, size: int) -> tuple[Ints, Ints]:
        """A gram's key has its first token's group, then the other tokens' ranks, and its side in bit 0."""
        shift = self._rank_bits * (size - 1) + 1
        kind = np.int32 if len(self.group_pairs) << shift < 1 << 31 else np.int64  # halves the sorting
        return (self.groups << shift | self.texts & 1).astype(kind), self._ranks.astype(kind) << 1

    def _count_keys(self, keys: Ints, size: int) -> Ints:
        """Sorted, a gram's copies in the reference come straight after those in the summary."""
        keys.sort()
        ends = np.flatnonzero(keys[1:] ^ keys[:-1] == 1)
        groups = keys[ends] >> self._rank_bits * (size - 1) + 1
        hits = np.ones(len(ends), np.intp)
        twice = np.flatnonzero(
            (keys.take(ends - 1, mode="wrap") == keys[ends])
            & (keys.take(ends + 2, mode="wrap") == keys[ends + 1])
        )
        middles, grams = ends[twice] + 1, keys[ends[twice]]
        hits[twice] = np.minimum(
            middles - keys.searchsorted(grams), keys.searchsorted(grams + 1, "right") - middles
        )
        return self._sum_by_pair(self.group_pairs[groups], hits)

    def _sum_by_pair(self, pairs: Ints, hits: Ints) -> Ints:
        return np.bincount(pairs, hits, self.pairs).astype(np.intp)


def _find_groups(ids: Ints, texts: Ints) -> tuple[Ints, Ints]:
    """Each token's group, or -1 if only one text of its pair has its term; and each group's pair."""
    position_bits = len(ids).bit_length()
    term_bits = int(ids.max(initial=0)).bit_length()
    keys = (texts >> 1 << term_bits | ids) << position_bits | np.arange(len(ids))
    keys.sort()
    positions = keys & (1 << position_bits) - 1
    keys >>= position_bits

    runs = run_bounds(keys)
    is_shared = texts[positions[runs[:-1]]] != texts[positions[runs[1:] - 1]]
    groups = np.empty(len(ids), np.intp)
    groups[positions] = np.repeat(np.cumsum(is_shared) * is_shared - 1, np.diff(runs))
    return groups, keys[runs[np.flatnonzero(is_shared)]] >> term_bits

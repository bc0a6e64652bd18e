"""Telling whether a unit repeats one that is already chosen."""

import itertools

import numpy as np

from gistline.extract.batch import Batch
from gistline.text.overlap import overlap
from gistline.text.spans import Bools, ranges

# A unit is compared with the latest few chosen, and among older ones with the latest few that share each of
# its words. That keeps the work linear.
_LATEST = 6


class Repeats:
    """The chosen units of one pool, indexed by their content words."""

    def __init__(self, batch: Batch, pool: int, limit: float) -> None:
        self.limit = limit
        self._batch, self._units = batch, batch.pool_units[pool]
        edges = slice(self._units.start, self._units.stop + 1)
        self._token_edges = batch.token_edges[edges].tolist()
        self._word_edges = batch.words.unit_edges[edges].tolist()
        self._word_ids = batch.words.vocabulary.ids
        self._words: dict[int, list[int]] = {}
        self._wordings: set[bytes] = set()
        self._latest: list[frozenset[int]] = []
        self._holders: dict[int, tuple[frozenset[int], ...]] = {}

    def holds(self, unit: int) -> bool:
        if not self._wordings:
            return False
        if self._wording(unit) in self._wordings:
            return True
        words = frozenset(self.words(unit))
        older = set().union(*filter(None, map(self._holders.get, words))) if self._holders else ()
        return max(map(overlap, (*self._latest, *older), itertools.repeat(words))) > self.limit

    def add(self, unit: int) -> None:
        self._wordings.add(self._wording(unit))
        self._latest.append(frozenset(self.words(unit)))
        if len(self._latest) > _LATEST:
            oldest = self._latest.pop(0)
            for word in oldest:
                self._holders[word] = (oldest, *self._holders.get(word, ())[: _LATEST - 1])

    def words(self, unit: int) -> list[int]:
        """The content words of a unit, in order."""
        if unit not in self._words:
            self._words[unit] = self._word_ids[self._word_edges[unit] : self._word_edges[unit + 1]].tolist()
        return self._words[unit]

    def first_copies(self) -> Bools:
        """Whether each unit is the first with its wording."""
        sizes, edges = self._batch.sizes[self._units], self._batch.token_edges[self._units]
        terms = self._batch.terms[edges[0] : edges[-1] + sizes[-1]]
        hashes = np.add.reduceat(terms * (terms + ranges(np.ones_like(sizes), sizes) ** 3), edges - edges[0])
        is_first = np.zeros(len(sizes), bool)
        is_first[np.unique(hashes, return_index=True)[1]] = True
        return is_first

    def _wording(self, unit: int) -> bytes:
        return self._batch.terms[self._token_edges[unit] : self._token_edges[unit + 1]].tobytes()

"""Keywords by TextRank: a word matters if words that matter stand beside it."""

import itertools
from collections.abc import Iterator

import numpy as np

from gistline.extract.batch import Batch
from gistline.text import chinese
from gistline.text.characters import is_wide
from gistline.text.lexicon import NUMBER
from gistline.text.spans import Floats, Ints
from gistline.text.stopwords import GENERAL_CHINESE

DAMPING = 0.85

_ROUNDS = 5  # the leading words keep their order from here on
_SHOWN = 8
_TIE_BREAK = 1e-13
_TOPICAL_PARTS = "nvjlix"  # nouns, names, verbs, abbreviations, set phrases and unknown words


class Keywords:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        words = batch.words
        ids, size = words.vocabulary.ids, len(words.vocabulary)
        neighbours = (words.units[1:] == words.units[:-1]).nonzero()[0]
        left, right = ids[neighbours], ids[neighbours + 1]
        sources, targets = np.concatenate([left, right]), np.concatenate([right, left])
        share = DAMPING / np.maximum(np.bincount(sources, minlength=size), 1)
        weights: Floats = np.ones(size)
        for _ in range(_ROUNDS):
            weights = (1 - DAMPING) + np.bincount(targets, (weights * share)[sources], size)
        vocabulary = words.vocabulary
        # A word's middle occurrence is less often in a title's capitals than its first.
        self._samples = words.tokens[vocabulary.order[(vocabulary.runs[:-1] + vocabulary.runs[1:]) // 2]]
        self.weights: Floats = weights * (batch.traits[self._samples] & NUMBER == 0)
        # The earlier of equals comes first.
        order = _TIE_BREAK * batch.starts[words.tokens[vocabulary.firsts]] - self.weights
        self._ranked: list[Ints] = [
            order[first:last].argsort() + first
            for first, last in itertools.pairwise(words.vocabulary.edges.tolist())
        ]

    def best(self, pool: int, count: int) -> Ints:
        """The ids of a pool's first `count` keywords."""
        return self._ranked[pool][:count]

    def spell(self, pool: int) -> tuple[str, ...]:
        """A pool's leading keywords, as the text writes them."""
        return tuple(itertools.islice(self._spellings(pool), _SHOWN))

    def _spellings(self, pool: int) -> Iterator[str]:
        batch, documents = self._batch, self._batch.pools[pool].documents
        tokens = self._samples[self.best(pool, 4 * _SHOWN)]
        owners = batch.pools[pool].owner[batch.token_unit[tokens] - batch.unit_edges[pool]]
        shown = set()
        for owner, start, end in zip(
            owners.tolist(), batch.starts[tokens].tolist(), batch.ends[tokens].tolist(), strict=True
        ):
            word = documents[owner].text[start:end]
            if len(word) == 1 and is_wide(word):
                word, part = chinese.word_at(documents[owner].text, start)
                if part[0] not in _TOPICAL_PARTS or word in GENERAL_CHINESE:
                    continue
            if len(word) > 1 + word.islower() and word not in shown:
                shown.add(word)
                yield word

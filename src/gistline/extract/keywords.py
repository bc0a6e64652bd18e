"""Keywords by TextRank: a word matters if words that matter stand beside it."""

import itertools
from collections.abc import Iterator

import numpy as np

from gistline.extract.batch import Batch
from gistline.text.characters import is_wide
from gistline.text.lexicon import NUMBER
from gistline.text.spans import Floats, Ints
from gistline.text.stopwords import CHINESE, NOT_KEYWORDS

DAMPING = 0.85

_ROUNDS = 5  # the leading words keep their order from here on
_SHOWN = 8
_TIE_BREAK = 1e-13
_LONGEST_CHINESE = 8
_CHINESE_SAMPLE = 50_000  # characters in which to look for a word's usual neighbours


class Keywords:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        words = batch.words
        ids, size = words.vocabulary.ids, len(words.vocabulary)
        neighbours = (words.units[1:] == words.units[:-1]).nonzero()[0]
        left, right = ids[neighbours], ids[neighbours + 1]
        sources, targets = np.concatenate([left, right]), np.concatenate([right, left])
        share = DAMPING / np.maximum(np.bincount(sources, minlength=size), 1)
        weights = np.ones(size)
        for _ in range(_ROUNDS):
            weights = (1 - DAMPING) + np.bincount(targets, (weights * share)[sources], size)
        self._first_tokens = words.tokens[words.vocabulary.firsts]
        self.weights: Floats = weights * (batch.traits[self._first_tokens] & NUMBER == 0)
        order = (
            _TIE_BREAK * batch.starts[self._first_tokens] - self.weights
        )  # the earlier of equals comes first
        self._ranked = [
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
        tokens = self._first_tokens[self.best(pool, 3 * _SHOWN)]
        owners = batch.pools[pool].owner[batch.token_unit[tokens] - batch.unit_edges[pool]]
        chinese = ""
        for owner, start, end in zip(
            owners.tolist(), batch.starts[tokens].tolist(), batch.ends[tokens].tolist(), strict=True
        ):
            text = documents[owner].text
            word = text[start:end]
            if len(word) == 1 and is_wide(word):
                pair = "".join(text[start : start + 8].split())[:2]
                if pair in chinese or pair in NOT_KEYWORDS:
                    continue
                word = _whole_word(text[max(start - _LONGEST_CHINESE, 0) : start + _CHINESE_SAMPLE], pair)
                chinese += f" {word}"
            if len(word) > 1 and word.lower() not in NOT_KEYWORDS:
                yield word


def _whole_word(text: str, pair: str) -> str:
    """Grow a pair of Chinese characters by those that nearly always stand beside it."""
    start = text.find(pair)
    end, enough = start + 2, max(2, 0.7 * text.count(pair))

    def holds(added: int, word: str) -> bool:
        character = text[added : added + 1]
        return character.isalpha() and character not in CHINESE and text.count(word) >= enough

    while 0 < start and end - start < _LONGEST_CHINESE and holds(start - 1, text[start - 1 : end]):
        start -= 1
    while 0 <= start and end - start < _LONGEST_CHINESE and holds(end, text[start : end + 1]):
        end += 1
    return text[start:end] if start >= 0 else pair

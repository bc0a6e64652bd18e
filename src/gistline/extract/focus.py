"""How much each unit bears on a question."""

import numpy as np

from gistline.core.errors import OptionError
from gistline.extract.batch import Batch, pair_keys
from gistline.text.spans import Floats
from gistline.text.tokens import tokenize

_NEIGHBOUR_SHARE = 0.15  # an answer often runs on into a sentence that repeats none of the question's words


class Focus:
    """Scores a unit by the question's words and pairs of words that it holds, the rarer the higher."""

    def __init__(self, question: str) -> None:
        (tokens,) = tokenize([question])
        if not len(tokens):
            raise OptionError("the focus has no words; give a question or a topic")
        telling = tokens.is_content if tokens.is_content.any() else ~tokens.is_content
        self._terms = np.unique(tokens.terms[telling])
        self._pairs = np.unique(pair_keys(tokens.terms)[:-1][telling[:-1] & telling[1:]])

    def relevance(self, batch: Batch, pool: int) -> Floats | None:
        """From 0 to 1 for each unit of a pool; `None` if nothing in it bears on the question."""
        units = batch.pool_units[pool]
        tokens = slice(batch.token_edges[units.start], batch.token_edges[units.stop])
        size = units.stop - units.start
        scores = np.zeros(size)
        for keys, wanted in ((batch.terms[tokens], self._terms), (batch.pairs[tokens], self._pairs)):
            found = np.isin(keys, wanted).nonzero()[0]
            cells = np.unique(
                wanted.searchsorted(keys[found]) * size + batch.token_unit[tokens][found] - units.start
            )
            words, holders = np.divmod(cells, size)
            scores += np.bincount(holders, np.log((size + 1) / np.bincount(words)[words]), size)
        if not scores.any():
            return None
        scores[1:] += _NEIGHBOUR_SHARE * scores[:-1]
        relevance: Floats = scores / scores.max()
        return relevance

"""The small network behind the segmenter and the parser: bags of named features in, class scores out.

A decision has a fixed number of slots, such as "the first clause of the top subtree", and a bag fills each.
A bag is embedded once, however many decisions look at it.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bag = Sequence[str]
Vectors = NDArray[np.float32]

_BAGS_AT_ONCE = 1024


class Classifier:
    def __init__(self, features: Sequence[str], arrays: Mapping[str, NDArray[Any]]) -> None:
        """Row 0 of the embedding is zero, and stands for every feature that is not among `features`."""
        self._rows = {feature: row for row, feature in enumerate(features, 1)}
        weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._embedding = weights["embedding.weight"]
        self._hidden, self._hidden_bias = weights["hidden.weight"].T, weights["hidden.bias"]
        self._output, self._output_bias = weights["output.weight"].T, weights["output.bias"]

    def embed_one(self, bag: Bag) -> Vectors:
        vector: Vectors = np.add.reduce(self._embedding.take(self._known(bag), axis=0))
        return vector

    def embed(self, bags: Iterable[Bag]) -> Vectors:
        """(bags, width)"""
        rows = map(self._known, bags)
        vectors = [self._embedding[:0]]
        while chunk := list(islice(rows, _BAGS_AT_ONCE)):
            starts = [0, *accumulate(map(len, chunk[:-1]))]
            vectors.append(np.add.reduceat(self._embedding.take(list(chain(*chunk)), axis=0), starts))
        return np.concatenate(vectors)

    def scores(self, slots: Vectors) -> Vectors:
        """(..., slots * width) to log odds of (..., classes)"""
        hidden = np.maximum(slots @ self._hidden + self._hidden_bias, 0)
        scores: Vectors = hidden @ self._output + self._output_bias
        return scores

    def _known(self, bag: Bag) -> list[int]:
        return [0, *filter(None, map(self._rows.get, bag))]

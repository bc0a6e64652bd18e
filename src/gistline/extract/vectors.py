"""Units as TF-ISF vectors, and their cosines."""

import numpy as np

from gistline.extract.batch import Batch
from gistline.text.spans import Floats, Ints, ranges


class Vectors:
    """The sparse matrix X of a batch's unit-length vectors. The cosines X Xᵀ are built only for a few rows."""

    def __init__(self, batch: Batch) -> None:
        units, words, counts = batch.words.bags
        self._size = len(batch.sizes)
        holders = np.bincount(words)[words]
        values = counts * np.log((np.diff(batch.unit_edges) + 1)[batch.unit_pool[units]] / holders)
        squares = np.bincount(units, values * values, self._size)
        self.self_cosines = (squares > 0).astype(float)
        # A word in one unit alone adds to that unit's norm, and to no cosine between two.
        shared = (holders > 1).nonzero()[0]
        self._units = units[shared]
        self._values = values[shared] / np.sqrt(squares)[self._units]
        self._words = (np.bincount(words[shared]) > 0).cumsum()[words[shared]]
        self._edges = self._units.searchsorted(np.arange(self._size + 1))
        self._own = np.bincount(self._units, self._values**2, self._size)

    def spread(self, weights: Floats) -> Floats:
        """For each unit, the sum over the other units of cosine times weight."""
        columns = np.bincount(self._words, self._values * weights[self._units])
        totals: Floats = np.bincount(self._units, self._values * columns[self._words], self._size)
        return np.maximum(totals - self._own * weights, 0)

    def cosines(self, units: Ints) -> Floats:
        """The square matrix of cosines among some units of one pool, given in order."""
        first, last = int(units[0]), int(units[-1]) + 1
        if last - first == len(units):
            cells = slice(self._edges[first], self._edges[last])
            rows, columns, values = self._units[cells] - first, self._words[cells], self._values[cells]
        else:
            lengths = self._edges[units + 1] - self._edges[units]
            picked = ranges(self._edges[units], lengths)
            rows, columns, values = (
                np.arange(len(units)).repeat(lengths),
                self._words[picked],
                self._values[picked],
            )
        if len(columns):
            columns = columns - columns.min()
        if columns.max(initial=0) > len(columns):
            columns = np.unique(columns, return_inverse=True)[1]
        dense = np.zeros((len(units), columns.max(initial=0) + 1))
        dense[rows, columns] = values
        cosines: Floats = dense @ dense.T
        cosines.flat[:: len(units) + 1] = self.self_cosines[units]
        return cosines

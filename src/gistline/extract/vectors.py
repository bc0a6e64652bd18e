"""Units as TF-ISF vectors, and their cosines."""

import numpy as np

from gistline.extract.batch import Batch
from gistline.text.spans import Floats, Ints, bounds, ranges


class Vectors:
    """The sparse matrix X of a batch's unit-length vectors. The cosines X Xᵀ are never built whole."""

    def __init__(self, batch: Batch) -> None:
        units, words, counts = batch.words.bags
        self._size = len(batch.sizes)
        frequencies = np.bincount(words)
        holders = frequencies[words]
        values = counts * np.log((np.diff(batch.unit_edges) + 1)[batch.unit_pool[units]] / holders)
        squares = np.bincount(units, values * values, self._size)
        self.self_cosines = (squares > 0).astype(float)
        # A word in one unit alone adds to that unit's norm, and to no cosine between two.
        shared = (holders > 1).nonzero()[0]
        self._units = units[shared]
        self._values = values[shared] / np.sqrt(squares)[self._units]
        numbers = bounds(frequencies > 1)
        pool_numbers = numbers[batch.words.vocabulary.edges]
        self._words = numbers[words[shared]]
        self._columns = self._words - pool_numbers[batch.unit_pool[self._units]]  # counted within the pool
        self._widths = np.diff(pool_numbers)
        self._pool_units, self._unit_pool = batch.pool_units, batch.unit_pool
        self._edges = self._units.searchsorted(np.arange(self._size + 1))
        self._own = np.bincount(self._units, self._values**2, self._size)

    def spread(self, weights: Floats) -> Floats:
        """For each unit, the sum over the other units of cosine times weight."""
        columns = np.bincount(self._words, self._values * weights[self._units])
        totals = np.bincount(self._units, self._values * columns[self._words], self._size)
        others: Floats = np.maximum(totals - self._own * weights, 0)
        return others

    def cosines(self, units: Ints) -> Floats:
        """The square matrix of cosines among some units of one pool, given in order."""
        pool = self._unit_pool[units[0]]
        whole = self._pool_units[pool]
        if len(units) == whole.stop - whole.start:
            cells = slice(self._edges[whole.start], self._edges[whole.stop])
            width = self._widths[pool]
            rows = self._units[cells] - whole.start
            columns, values = self._columns[cells], self._values[cells]
        else:
            lengths = self._edges[units + 1] - self._edges[units]
            picked = ranges(self._edges[units], lengths)
            _, columns, holders = np.unique(self._words[picked], return_inverse=True, return_counts=True)
            shared, numbers = holders[columns] > 1, bounds(holders > 1)  # as above, among these units
            rows, values = np.arange(len(units)).repeat(lengths)[shared], self._values[picked[shared]]
            columns, width = numbers[columns[shared]], numbers[-1]
        dense = np.zeros((len(units), width))
        dense[rows, columns] = values
        cosines: Floats = dense @ dense.T
        cosines.ravel()[:: len(units) + 1] = self.self_cosines[units]
        return cosines

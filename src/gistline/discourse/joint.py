"""The joint model in NumPy, so that the base install runs it. A test holds it equal to `nn/joint.py`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.discourse.classifier import Vectors
from gistline.discourse.joint_inputs import JointInputs, joint_inputs, tagged_words, word_rows
from gistline.discourse.segmenter import Clauses
from gistline.text.document import Document
from gistline.text.spans import Floats, Ints, bounds, ranges

KIND = "nuclearity"

_CLAUSES_AT_ONCE = 1024
_STRETCH = 3  # how many times the length that it learned from the model reads as one article


class JointModel:
    def __init__(
        self, arrays: Mapping[str, NDArray[Any]], language: str, vocabulary: Sequence[str], characters: int
    ) -> None:
        """`characters` is how much of each text it learned from."""
        self.language = language
        self._rows = {word: row for row, word in enumerate(vocabulary, 1)}
        self._reach = _STRETCH * characters
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        weights = self._weights
        self._hidden = weights["lstm.weight_hh_l0"].shape[1]
        self._reads_traits = "context.weight" in weights
        # A sigmoid is a tanh of half its argument, shifted, so one tanh serves all four gates.
        halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), self._hidden)
        self._from_input = weights["lstm.weight_ih_l0"].T * halves
        self._from_state = weights["lstm.weight_hh_l0"].T * halves
        self._gate_bias = (weights["lstm.bias_ih_l0"] + weights["lstm.bias_hh_l0"]) * halves

    def score(self, document: Document, clauses: Clauses) -> Floats:
        """Each clause's probability of belonging in the summary. A long text is read as a row of articles."""
        starts = clauses.spans.starts
        block_starts = np.array([block.start for block in document.blocks])
        own_block = block_starts[block_starts.searchsorted(starts, "right") - 1]
        articles = np.where(starts - own_block < self._reach, own_block, starts) // self._reach
        return np.concatenate(
            [
                self.probabilities(joint_inputs(document, part, word_rows(tagged_words(part), self._rows)))
                for part in clauses.split(articles)
            ]
        )

    def probabilities(self, inputs: JointInputs) -> Floats:
        """For each clause, the mean over the one or two pairs that it is in."""
        size = len(inputs.lengths)
        pairs = adjacent_pairs(size)
        sides = self._encode(inputs)[pairs]  # (pairs, 2, hidden)
        weight = self._weights["summary.weight"][0]
        odds = sides @ weight[: self._hidden] + self._weights["summary.bias"]
        if "nuclearity.weight" in self._weights:
            odds += sides.reshape(len(pairs), 1, -1) @ weight[self._hidden :]
        chances = 0.5 + 0.5 * np.tanh(odds.ravel().astype(float) / 2)
        return np.bincount(pairs.ravel(), chances, size) / np.bincount(pairs.ravel(), minlength=size)

    def _encode(self, inputs: JointInputs) -> Vectors:
        edges = bounds(inputs.lengths)
        means = []
        for first in range(0, len(inputs.lengths), _CLAUSES_AT_ONCE):
            lengths = inputs.lengths[first : first + _CLAUSES_AT_ONCE]
            own = slice(edges[first], edges[first + len(lengths)])
            words = self._weights["embedding.weight"][inputs.words[own]]
            if self._reads_traits:
                words = np.hstack([words, inputs.word_traits[own]])
            means.append(self._mean_states(words, lengths))
        clauses: Vectors = np.concatenate(means)
        if self._reads_traits:
            mixed = np.hstack([clauses, inputs.clause_traits]) @ self._weights["context.weight"].T
            clauses = np.maximum(mixed + self._weights["context.bias"], 0)
        return clauses

    def _mean_states(self, words: Vectors, lengths: Ints) -> Vectors:
        """Step through all the clauses side by side, longest first, so that each step drops the last few."""
        longest_first = np.argsort(-lengths, kind="stable")
        widths = np.bincount(lengths)[::-1].cumsum()[::-1][1:]
        steps = np.arange(len(widths)).repeat(widths)
        order = bounds(lengths)[longest_first][ranges(np.zeros_like(widths), widths)] + steps
        driven = words[order] @ self._from_input + self._gate_bias
        state, cell, total = np.zeros((3, len(lengths), self._hidden), np.float32)
        for start, width in zip(bounds(widths).tolist(), widths.tolist(), strict=False):
            gates = np.tanh(driven[start : start + width] + state[:width] @ self._from_state)
            enter, keep, candidate, leave = gates.reshape(width, 4, -1).transpose(1, 0, 2)
            cell = ((keep + 1) * cell[:width] + (enter + 1) * candidate) * 0.5
            state = (leave + 1) * np.tanh(cell) * 0.5
            total[:width] += state
        means: Vectors = np.divide(total[longest_first.argsort()], lengths[:, None], dtype=np.float32)
        return means


def adjacent_pairs(size: int) -> Ints:
    """(pairs, 2). A lone clause is paired with itself."""
    return np.minimum(np.arange(max(size - 1, 1))[:, None] + [0, 1], size - 1)

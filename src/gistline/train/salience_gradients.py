"""The salience network's loss, its gradients and Adam, in NumPy, so that the base install can train it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.extract.salience import network
from gistline.extract.salience.features import LINKS, Inputs
from gistline.extract.salience.model import to_odds
from gistline.extract.salience.network import CONTEXTS, PAIR, REPEAT, WORD, Weights
from gistline.text.spans import Bools, Floats
from gistline.train.salience_examples import Example

Gradients = dict[str, Floats]


def initial_weights(shapes: dict[str, tuple[int, ...]], random: np.random.Generator) -> dict[str, Floats]:
    weights: dict[str, Floats] = {}
    for name, shape in shapes.items():
        scale = 0 if "bias" in name else 0.05 if name == "embeddings" else 0.7 / shape[-2] ** 0.5
        weights[name] = random.normal(0, scale, shape).astype(np.float32)
    weights["output_bias"] -= 3  # most words are in no summary
    return weights


def loss_of(logits: Floats, example: Example) -> tuple[float, Floats]:
    """The negative log-likelihood of the summary's words and pairs, and its gradient by the logits.

    Once a word is in the summary, each further occurrence in the text is one more trial, until a miss.
    """
    words, pairs = example.words, example.pairs
    word_hit, pair_hit = words.in_summary > 0, pairs.in_summary > 0
    trials: dict[int, tuple[NDArray[np.int32], NDArray[Any], Bools]] = {
        WORD: (words.ids, word_hit, ~word_hit),
        REPEAT: (words.ids, words.in_summary - word_hit, word_hit & (words.in_summary < words.in_text)),
        PAIR: (pairs.ids, pair_hit, ~pair_hit),
    }
    odds, loss = to_odds(logits), 0.0
    gradient = np.empty_like(logits)
    for output, (ids, hits, misses) in trials.items():
        total, tries = np.bincount(ids, odds[:, output]), hits.astype(float) + misses
        loss += float(tries @ np.log1p(total) - hits @ np.log(total))
        gradient[:, output] = odds[:, output] * (tries / (1 + total) - hits / total)[ids]
    return loss * example.weight, gradient * example.weight


def backward(weights: Weights, inputs: Inputs, tape: list[Floats], error: Floats, into: Gradients) -> None:
    """Add to `into` the gradients that follow from `error`, the gradient by the logits."""
    into["output"] += tape.pop().T @ error
    into["output_bias"] += error.sum(axis=0)
    error = error @ weights["output"].T
    width = error.shape[1]
    readers = np.empty((LINKS, len(error)), np.int64)  # where each token's state was read, for each link
    readers[np.arange(LINKS), inputs.links] = np.arange(inputs.links.size).reshape(-1, LINKS)
    for layer in reversed(range(len(weights["links"]))):
        update, means, linked = tape.pop(), tape.pop(), tape.pop()
        inner = error * (update > 0)
        by_sentence = network.sentence_sums(inner, inputs)
        into["links"][layer] += linked.T @ inner
        into["context"][layer] += means.T @ by_sentence
        into["bias"][layer] += by_sentence.sum(axis=0)
        error += (inner @ weights["links"][layer].T).reshape(-1, width).take(readers, axis=0).sum(axis=0)
        error += _from_contexts(by_sentence @ weights["context"][layer].T, inputs)
    error *= tape.pop() > 0
    into["input"] += tape.pop().T @ error
    into["input_bias"] += error.sum(axis=0)
    size = weights["embeddings"].shape[1]
    cells = inputs.rows[:, None] * np.int64(size) + np.arange(size)
    np.add.at(into["embeddings"].reshape(-1), cells.ravel(), (error @ weights["input"][-size:].T).ravel())


def _from_contexts(error: Floats, inputs: Inputs) -> Floats:
    """Each token's share of the gradient by the context means."""
    sizes = inputs.sentence_sizes
    own, previous, following, window = np.split(error, CONTEXTS, axis=1)
    own[:-1] += previous[1:]
    own[1:] += following[:-1]
    shares: Floats = own / sizes[:, None] + window.sum(axis=0) / sizes.sum()
    return shares.astype(error.dtype).repeat(sizes, axis=0)


class Adam:
    """Adam with decoupled weight decay (Loshchilov and Hutter 2019)."""

    def __init__(self, weights: dict[str, Floats], decay: float) -> None:
        self._weights, self._decay, self._steps = weights, decay, 0
        self._means = {name: np.zeros_like(array) for name, array in weights.items()}
        self._squares = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, gradients: Gradients, rate: float) -> None:
        self._steps += 1
        corrected = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square = self._means[name], self._squares[name]
            mean += 0.1 * (gradient + 1e-12 - mean)  # the offset keeps idle rows from slow subnormals
            square += 0.001 * (gradient * gradient - square)
            if "bias" not in name:
                self._weights[name] *= 1 - rate * self._decay
            self._weights[name] -= corrected * mean / (np.sqrt(square) + 1e-2)

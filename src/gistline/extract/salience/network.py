"""A small residual network over a window's tokens, in NumPy.

Each layer shows a token its linked tokens, and the means of its sentence, of the sentences on either side
and of the window. The outputs are log-odds: that this occurrence puts its word in the summary, that the
summary then repeats the word, and that it puts the pair that it starts there.
"""

from collections.abc import Mapping

import numpy as np

from gistline.extract.salience.features import FEATURES, LINKS, Inputs
from gistline.text.spans import Floats

WORD, REPEAT, PAIR = OUTPUTS = range(3)
CONTEXTS = 4  # own sentence, previous, next, window

Weights = Mapping[str, Floats]


def shapes(terms: int, embedding: int, width: int, layers: int) -> dict[str, tuple[int, ...]]:
    return {
        "embeddings": (terms, embedding),
        "input": (FEATURES + embedding, width),
        "input_bias": (width,),
        "links": (layers, LINKS * width, width),
        "context": (layers, CONTEXTS * width, width),
        "bias": (layers, width),
        "output": (width, len(OUTPUTS)),
        "output_bias": (len(OUTPUTS),),
    }


def forward(weights: Weights, inputs: Inputs, tape: list[Floats] | None = None) -> Floats:
    """(tokens, OUTPUTS). Training passes a `tape` to keep what its gradients need."""
    sizes = inputs.sentence_sizes
    joined = np.concatenate([inputs.features, weights["embeddings"].take(inputs.rows, axis=0)], axis=1)
    state = _rectify(joined @ weights["input"], weights["input_bias"])
    if tape is not None:
        tape += joined, state
    for links, context, bias in zip(weights["links"], weights["context"], weights["bias"], strict=True):
        linked = state.take(inputs.links, axis=0).reshape(len(state), -1)
        means = _context_means(state, inputs)
        update = _rectify(linked @ links, (means @ context + bias).repeat(sizes, axis=0))
        state = state + update
        if tape is not None:
            tape += linked, means, update
    if tape is not None:
        tape.append(state)
    logits: Floats = state @ weights["output"] + weights["output_bias"]
    return logits


def sentence_sums(values: Floats, inputs: Inputs) -> Floats:
    sums: Floats = np.add.reduceat(values, inputs.sentence_sizes.cumsum() - inputs.sentence_sizes)
    return sums


def _context_means(state: Floats, inputs: Inputs) -> Floats:
    """(sentences, CONTEXTS * width); a missing neighbour is zeros."""
    sums = sentence_sums(state, inputs)
    means = np.zeros((len(sums), CONTEXTS, state.shape[1]), state.dtype)
    means[:, 0] = own = sums / inputs.sentence_sizes[:, None].astype(state.dtype)
    means[1:, 1], means[:-1, 2] = own[:-1], own[1:]
    means[:, 3] = sums.sum(axis=0) / len(state)
    return means.reshape(len(sums), -1)


def _rectify(values: Floats, bias: Floats) -> Floats:
    values += bias
    return values.clip(0, np.inf, out=values)  # three times as quick as `maximum`

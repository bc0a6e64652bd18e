"""The stretches of text that the model reads at one go: a document, or part of a long one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gistline.extract.batch import Batch
from gistline.text.spans import Floats, Ints, bounds

LONGEST = 12_000  # tokens; about the longest text that the shipped weights learned from
_READ_TOGETHER = 24_000


@dataclass(frozen=True)
class Windows:
    """Some windows, laid end to end. They are the same whether a pool's units are sentences or clauses."""

    tokens: slice  # of the batch
    terms: Ints
    traits: NDArray[np.uint8]
    punctuation: NDArray[np.uint8]
    sentence_edges: Ints  # in tokens
    window_edges: Ints  # in sentences
    sentence_index: Ints  # in the sentence's document, as are the next two
    sentence_offset: Ints
    sentence_position: Floats


def cut_windows(batch: Batch) -> Iterator[Windows]:
    """All the batch's windows, a few at a time so that memory stays level."""
    sentence = np.concatenate([pool.sentence for pool in batch.pools])
    first_units = np.flatnonzero(np.diff(batch.unit_document << 32 | sentence, prepend=-1))
    edges = np.append(batch.token_edges[first_units], batch.token_edges[-1])
    starts_document = np.diff(batch.unit_document[first_units], prepend=-1) != 0
    document = starts_document.cumsum() - 1
    document_edges = bounds(np.bincount(document))
    first = document_edges[document]
    offset, length = edges[:-1] - edges[first], np.diff(edges[document_edges])[document]
    index, position = np.arange(len(document)) - first, offset / length

    part = offset * -(-length // LONGEST) // length
    window_edges = np.append(np.flatnonzero(np.diff(document << 32 | part, prepend=-1)), len(document))
    cuts = np.flatnonzero(np.diff(edges[window_edges[:-1]] // _READ_TOGETHER, prepend=-1)).tolist()
    for start, stop in zip(cuts, [*cuts[1:], len(window_edges) - 1], strict=True):
        low, high = window_edges[start], window_edges[stop]
        tokens = slice(edges[low], edges[high])
        yield Windows(
            tokens,
            batch.terms[tokens],
            batch.traits[tokens],
            batch.punctuation[tokens],
            edges[low : high + 1] - edges[low],
            window_edges[start : stop + 1] - low,
            index[low:high],
            offset[low:high],
            position[low:high],
        )

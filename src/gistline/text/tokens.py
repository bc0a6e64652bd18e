"""Tokens: runs of letters and digits, and single Chinese characters."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gistline.text import characters, lexicon
from gistline.text.characters import IDEOGRAPH, LETTER, SPACE, WIDE, Classes
from gistline.text.spans import Bools, Ints, Spans, bounds

_PUNCTUATION = characters.PAUSE | characters.QUOTE | characters.BRACKET | characters.DASH


@dataclass(frozen=True, slots=True, eq=False)
class Tokens(Spans):
    terms: Ints  # equal for words with one stem, in any text and process
    traits: NDArray[np.uint8]  # the lexicon's bits
    punctuation: Classes  # the classes of the marks between a token and the next
    word_starts: Ints  # where each word starts, as budgets count words

    @property
    def is_content(self) -> Bools:
        return (self.traits & lexicon.CONTENT).astype(bool)


def tokenize(texts: Sequence[str]) -> list[Tokens]:
    """The tokens of each text. Several short texts go faster together, with the same result."""
    codes = characters.code_points("\n".join([*texts, ""]))
    classes = characters.classify(codes)
    spans = _token_spans(classes)
    terms, traits = lexicon.LEXICON.look_up(codes, spans)
    punctuation = _punctuation(classes, spans)
    words = word_starts(classes)

    offsets = bounds([len(text) + 1 for text in texts])
    token_edges, word_edges = spans.starts.searchsorted(offsets), words.searchsorted(offsets)
    punctuation[token_edges[token_edges > 0] - 1] = 0  # a last token's gap runs on into the next text
    return [
        Tokens(
            spans.starts[own] - offset,
            spans.ends[own] - offset,
            terms[own],
            traits[own],
            punctuation[own],
            words[own_words] - offset,
        )
        for offset, own, own_words in zip(
            offsets[:-1], _slices(token_edges), _slices(word_edges), strict=True
        )
    ]


def word_starts(classes: Classes) -> Ints:
    """Where words start: after white space, as `wc -w` has it, and at each Chinese character."""
    before = np.empty_like(classes)
    before[:1], before[1:] = SPACE, classes[:-1]
    after_space = (before == SPACE) & (classes != SPACE)
    after_chinese = (classes == LETTER) & (before & (IDEOGRAPH | WIDE) != 0)
    return np.flatnonzero(after_space | after_chinese | (classes == IDEOGRAPH))


def _token_spans(classes: Classes) -> Spans:
    in_token = classes & (LETTER | IDEOGRAPH) != 0
    is_letter = classes == LETTER
    runs_on = np.zeros(len(classes) + 1, bool)
    np.logical_and(is_letter[:-1], is_letter[1:], out=runs_on[1:-1])
    return Spans(np.flatnonzero(in_token > runs_on[:-1]), np.flatnonzero(in_token > runs_on[1:]) + 1)


def _punctuation(classes: Classes, tokens: Spans) -> Classes:
    """The classes of the marks after each token. Most have none, so this starts from the marks."""
    marks = np.flatnonzero(classes & _PUNCTUATION != 0)
    found = np.zeros(len(tokens) + 1, np.uint8)
    np.bitwise_or.at(found, tokens.starts.searchsorted(marks), classes[marks] & _PUNCTUATION)
    return found[1:]


def _slices(edges: Ints) -> list[slice]:
    return list(itertools.starmap(slice, itertools.pairwise(edges.tolist())))

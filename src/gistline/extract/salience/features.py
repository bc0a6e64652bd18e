"""What the network is told about each token. Training and use share this code, so they can't disagree."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gistline.extract.batch import Vocabulary, pair_keys
from gistline.extract.salience.windows import Windows
from gistline.text import characters, lexicon
from gistline.text.spans import Floats, Ints

FEATURES = 44
LINKS = 4

_FARTHEST_SENTENCE, _FARTHEST_TOKEN = 400, 10_000  # beyond these, one place is like another
_OPENING = 80  # tokens


@dataclass(frozen=True)
class KnownTerms:
    """The terms that a model has met often, in order, and how rare each is. Row 0 stands for all others."""

    terms: Ints
    rarity: Floats  # from 0, in every document, to 1

    def rows(self, terms: Ints) -> Ints:
        rows = np.minimum(self.terms.searchsorted(terms), len(self.terms) - 1)
        found: Ints = rows * (self.terms[rows] == terms)
        return found


@dataclass(frozen=True)
class Inputs:
    """One window, as the network takes it."""

    features: Floats  # (tokens, FEATURES)
    rows: NDArray[np.integer]  # (tokens,) in the model's embeddings
    links: NDArray[np.integer]  # (tokens, LINKS): itself, its neighbours, and its term's previous occurrence
    sentence_sizes: Ints


def describe(windows: Windows, known: KnownTerms) -> list[Inputs]:
    layout = _Layout(windows)
    grams = _Grams(windows, layout, known)
    features = np.concatenate(
        [
            _table(_of_sentences(windows, layout, grams)).repeat(layout.sentence_sizes, axis=0),
            _table(_of_terms(windows, layout, grams)).take(grams.terms.ids, axis=0),
            _table(_of_tokens(windows, layout, grams)),
        ],
        axis=1,
    )
    rows, links = grams.rows[grams.terms.ids], _links(layout, grams)
    return [
        Inputs(
            features[start:end], rows[start:end], links[start:end] - start, layout.sentence_sizes[first:last]
        )
        for (start, end), (first, last) in zip(
            itertools.pairwise(layout.window_edges.tolist()),
            itertools.pairwise(windows.window_edges.tolist()),
            strict=True,
        )
    ]


class _Layout:
    """Which sentence and window each token stands in."""

    def __init__(self, windows: Windows) -> None:
        self.sentence_starts = windows.sentence_edges[:-1]
        self.sentence_sizes = np.diff(windows.sentence_edges)
        self.window_edges = windows.sentence_edges[windows.window_edges]
        self.window_sizes = np.diff(self.window_edges)
        self.sentence_window = np.arange(len(self.window_sizes)).repeat(np.diff(windows.window_edges))
        self.tokens = np.arange(len(windows.terms))
        self.sentence = np.arange(len(self.sentence_sizes)).repeat(self.sentence_sizes)
        self.window = self.sentence_window[self.sentence]
        self.place = self.tokens - self.sentence_starts[self.sentence]
        self.ends_sentence = self.place == self.sentence_sizes[self.sentence] - 1

    def sentence_means(self, values: ArrayLike) -> Floats:
        means: Floats = np.add.reduceat(values, self.sentence_starts, dtype=float) / self.sentence_sizes
        return means

    def above_window_mean(self, of_sentences: Floats) -> Floats:
        means = np.bincount(self.sentence_window, of_sentences * self.sentence_sizes) / self.window_sizes
        above: Floats = of_sentences - means[self.sentence_window]
        return above


class _Grams:
    """How often, and where, each window repeats its terms, pairs and triples."""

    def __init__(self, windows: Windows, layout: _Layout, known: KnownTerms) -> None:
        count = len(layout.window_sizes)
        self.terms = Vocabulary.of(windows.terms, layout.window, count)
        self.firsts = self.terms.firsts
        self.rows = known.rows(windows.terms[self.firsts])
        self.rarity = known.rarity[self.rows]
        self.weight = np.log(self.terms.counts) * self.rarity  # near TF-IDF, but nothing for a word used once
        self.previous = np.empty_like(layout.tokens)  # the first occurrence's is the last
        self.previous[self.terms.order] = np.roll(self.terms.order, 1)
        self.previous[self.firsts] = self.terms.order[self.terms.runs[1:] - 1]

        is_pair = ~layout.ends_sentence
        keys = pair_keys(windows.terms) * is_pair
        pairs = Vocabulary.of(keys, layout.window, count)
        self.pair_repeats = np.log(pairs.counts)[pairs.ids] * is_pair
        self.pair_first = pairs.firsts[pairs.ids]
        is_triple = is_pair & np.roll(is_pair, -1)
        triples = Vocabulary.of(pair_keys(keys) * is_triple, layout.window, count)
        self.triple_repeats = np.log(triples.counts)[triples.ids] * is_triple


def _of_sentences(windows: Windows, layout: _Layout, grams: _Grams) -> Sequence[ArrayLike]:
    index, window, ids = windows.sentence_index, layout.sentence_window, grams.terms.ids
    in_opening = grams.firsts - layout.window_edges[layout.window[grams.firsts]] < _OPENING
    centrality = layout.sentence_means(grams.weight[ids])
    echo = layout.sentence_means((in_opening * grams.rarity)[ids])
    capitals = np.bincount(layout.window, windows.traits & lexicon.CAPITALIZED != 0) / layout.window_sizes
    return (
        index == 0,
        2 / (2 + index),
        np.log1p(np.minimum(index, _FARTHEST_SENTENCE)) / 3,
        np.log1p(np.minimum(windows.sentence_offset, _FARTHEST_TOKEN) / 20) / 3,
        windows.sentence_position,
        windows.sentence_position**8,
        np.log(layout.sentence_sizes) - 3,
        centrality * 4,
        layout.above_window_mean(centrality) * 8,
        layout.above_window_mean(echo) * 8,
        layout.sentence_means(grams.previous >= layout.tokens),
        layout.above_window_mean(layout.sentence_means(grams.pair_repeats > 0)) * 4,
        layout.sentence_means(grams.triple_repeats > 0) * 3,
        np.add.reduceat(windows.punctuation & characters.QUOTE != 0, layout.sentence_starts, dtype=int) > 1,
        np.log(layout.window_sizes)[window] - 6.5,
        (capitals > 0.02)[window],
    )


def _of_terms(windows: Windows, layout: _Layout, grams: _Grams) -> Sequence[ArrayLike]:
    counts, firsts = grams.terms.counts, grams.firsts
    window, traits = layout.window[firsts], windows.traits[firsts]
    size, start = layout.window_sizes[window], layout.window_edges[window]
    is_capital = (windows.traits & lexicon.CAPITALIZED != 0) & (layout.place > 0)
    return (
        counts == 1,
        np.log(counts) / 2,
        np.sqrt(counts / size) * 10,
        grams.rarity,
        grams.rows == 0,
        grams.weight,
        grams.weight / (np.maximum.reduceat(grams.weight, grams.terms.edges[:-1])[window] + 0.1),
        np.log1p((firsts - start) / 10) / 3,
        (firsts - start) / size,
        (grams.previous[firsts] - start) / size,
        traits & lexicon.CONTENT != 0,
        traits & lexicon.NUMBER != 0,
        np.bincount(grams.terms.ids, is_capital) / counts,
    )


def _of_tokens(windows: Windows, layout: _Layout, grams: _Grams) -> Sequence[ArrayLike]:
    punctuation, start = windows.punctuation, layout.window_edges[layout.window]
    ends_clause = (punctuation & characters.PAUSE != 0) | layout.ends_sentence
    clause = ends_clause.cumsum() - ends_clause
    return (
        grams.previous >= layout.tokens,
        np.log1p(np.maximum(layout.tokens - grams.previous, 0)) / 4,
        np.log1p(layout.place) / 2,
        layout.place / layout.sentence_sizes[layout.sentence],
        layout.ends_sentence,
        ends_clause,
        np.log1p(clause - clause[layout.sentence_starts][layout.sentence]),
        np.log(np.bincount(clause))[clause] - 2,
        punctuation & characters.QUOTE != 0,
        punctuation & characters.BRACKET != 0,
        punctuation & characters.DASH != 0,
        grams.pair_repeats,
        (grams.pair_repeats > 0) & (grams.pair_first == layout.tokens),
        np.log1p((grams.pair_first - start) / 10) / 3 * ~layout.ends_sentence,
        grams.triple_repeats,
    )


def _links(layout: _Layout, grams: _Grams) -> Ints:
    """Each column is a permutation within each window, so that training can send gradients back along it."""
    before, after = layout.tokens - 1, layout.tokens + 1
    firsts, lasts = layout.window_edges[:-1], layout.window_edges[1:] - 1
    before[firsts], after[lasts] = lasts, firsts
    return np.stack([layout.tokens, before, after, grams.previous], axis=1)


def _table(columns: Sequence[ArrayLike]) -> Floats:
    return np.ascontiguousarray(np.array(columns, np.float32).T)

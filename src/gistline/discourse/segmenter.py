"""The segmenter: of the text layer's cuts at punctuation, it keeps those that end a clause."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, starmap
from typing import NamedTuple

import numpy as np

from gistline.discourse.classifier import Bag, Classifier
from gistline.discourse.comma_features import comma_bags
from gistline.discourse.words import Words, join_words, tag_words
from gistline.text.document import Document
from gistline.text.spans import Bools, Ints, Spans

SLOTS = 3  # the bags of `comma_bags`


class Clauses(NamedTuple):
    spans: Spans
    words: list[Words]
    sentences: Ints  # the index of each clause's sentence

    def split(self, keys: Ints) -> Iterator["Clauses"]:
        """The runs of clauses that have the same key."""
        for own in _runs(keys):
            yield Clauses(
                Spans(self.spans.starts[own], self.spans.ends[own]), self.words[own], self.sentences[own]
            )

    def by_sentence(self) -> list[list[Words]]:
        return [self.words[own] for own in _runs(self.sentences)]


def segment(document: Document, classifier: Classifier | None) -> Clauses:
    """A document's clauses. Without a classifier, every comma ends one."""
    pieces = find_pieces(document)
    if classifier is None or not pieces.words:
        return pieces
    is_first = np.diff(pieces.sentences, prepend=-1) > 0
    bags = chain.from_iterable(chain.from_iterable(map(comma_bags, pieces.by_sentence())))
    is_first[~is_first] = ends_clause(classifier, bags)
    return Clauses(
        Spans(pieces.spans.starts[is_first], pieces.spans.ends[np.roll(is_first, -1)]),
        [join_words(pieces.words[own]) for own in _runs(is_first.cumsum())],
        pieces.sentences[is_first],
    )


def ends_clause(classifier: Classifier, bags: Iterable[Bag]) -> Bools:
    """The verdict on each mark, given their bags one after another."""
    vectors = classifier.embed(bags)
    scores = classifier.scores(vectors.reshape(-1, SLOTS * vectors.shape[1]))
    return scores[:, 1] > scores[:, 0]


def find_pieces(document: Document) -> Clauses:
    """The text layer's clauses, with their words."""
    spans = document.clauses
    words = [tag_words(document.text[start:end], document.language) for start, end in spans]
    return Clauses(spans, words, document.sentences.starts.searchsorted(spans.starts, "right") - 1)


def _runs(keys: Ints) -> Iterator[slice]:
    firsts = np.diff(keys, prepend=-1).nonzero()[0]
    return starmap(slice, pairwise([*firsts.tolist(), len(keys)]))

"""What the joint model reads: each clause's words, and traits that place them in their article."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.discourse.segmenter import Clauses
from gistline.text.document import Document
from gistline.text.spans import Ints

Traits = NDArray[np.float16]

WORD_TRAITS, CLAUSE_TRAITS = 9, 24
_PAIR_HASH = 0x3779B97F4A7C15  # mixes two terms into one id for the pair


class JointInputs(NamedTuple):
    words: Ints  # (words,) rows of the embedding
    word_traits: Traits  # (words, WORD_TRAITS)
    lengths: Ints  # (clauses,) in words
    clause_traits: Traits  # (clauses, CLAUSE_TRAITS)


def tagged_words(clauses: Clauses) -> Iterator[tuple[str, str]]:
    return chain.from_iterable(zip(*clause, strict=True) for clause in clauses.words)


def word_rows(words: Iterable[tuple[str, str]], rows: Mapping[str, int]) -> Ints:
    """Each word's row. A word outside the vocabulary stands as its tag, or failing that as row 0."""
    return np.array([rows.get(form) or rows.get(tag_entry(tag), 0) for form, tag in words], np.int64)


def tag_entry(tag: str) -> str:
    return f"<{tag}>"


def joint_inputs(document: Document, clauses: Clauses, words: Ints) -> JointInputs:
    lengths = np.array([len(clause.forms) for clause in clauses.words])
    return JointInputs(words, _word_traits(clauses, lengths), lengths, _clause_traits(document, clauses))


def _word_traits(clauses: Clauses, lengths: Ints) -> Traits:
    forms = list(chain.from_iterable(clause.forms for clause in clauses.words))
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(form, len(numbers)) for form in forms], np.int64)
    clause = np.arange(len(lengths)).repeat(lengths)
    counts, first, last = _occurrences(ids, clause)
    pair_counts, _, _ = _occurrences(_pairs(ids), clause)
    sentence = clauses.sentences - clauses.sentences[0]
    traits = [
        np.log(counts),
        counts == 1,
        np.sqrt(100 * counts / len(ids)),
        np.log(pair_counts),
        np.log1p(first) / 2,
        first == clause,
        sentence[first] == 0,
        (last - first) / len(lengths),
        np.log(np.fromiter(map(len, forms), float, len(forms))),
    ]
    return np.array(traits, np.float16).T


def _clause_traits(document: Document, clauses: Clauses) -> Traits:
    starts, size = clauses.spans.starts, len(clauses.words)
    index = np.arange(size)
    sentence = clauses.sentences - clauses.sentences[0]
    is_prose = document.is_prose[clauses.sentences]
    paragraph = np.unique(document.paragraphs.starts.searchsorted(starts, "right"), return_inverse=True)[1]
    tokens = document.tokens
    within = slice(*tokens.starts.searchsorted([starts[0], clauses.spans.ends[-1]]))
    terms, clause = tokens.terms[within], starts.searchsorted(tokens.starts[within], "right") - 1
    token_counts = np.bincount(clause, minlength=size)
    traits = [
        np.log1p(index) / 2,
        1 / (1 + index),
        index / size,
        np.full(size, np.log(size) / 2),
        np.log1p(sentence) / 2,
        sentence == 0,
        np.log1p(index - sentence.searchsorted(sentence)),
        np.diff(sentence, append=-1) != 0,
        np.log1p(paragraph) / 2,
        np.log1p(index - paragraph.searchsorted(paragraph)) / 2,
        is_prose,
        np.log1p(token_counts) / 2,
    ]
    for grams in (terms, _pairs(terms)):
        counts, first, last = _occurrences(grams, clause)
        per_token = [
            np.log(counts),
            first < clause,
            last > clause,
            (sentence[first] == 0) & (sentence[clause] > 0),
            (paragraph[first] == 0) & (paragraph[last] > 0),
            (last - first) / size,
        ]
        traits += [np.bincount(clause, values, size) / np.maximum(token_counts, 1) for values in per_token]
    return np.array(traits, np.float16).T


def _pairs(ids: Ints) -> Ints:
    """An id for each item together with the one before it."""
    return ids + _PAIR_HASH * np.concatenate([ids[:1] * 0, ids[:-1] + 1])


def _occurrences(ids: Ints, clause: Ints) -> tuple[Ints, Ints, Ints]:
    """For each item: how often its id occurs, and in which clauses first and last."""
    _, firsts, kind, counts = np.unique(ids, return_index=True, return_inverse=True, return_counts=True)
    last = np.zeros(len(counts), np.int64)
    np.maximum.at(last, kind, clause)
    return counts[kind], clause[firsts][kind], last[kind]

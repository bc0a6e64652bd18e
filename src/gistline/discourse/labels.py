"""The joint model's two labels: the parser's nuclearity, and closeness to the reference."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistline.discourse.analysis import parse_clauses
from gistline.discourse.classifier import Classifier
from gistline.discourse.segmenter import Clauses
from gistline.discourse.tree import Nuclearity
from gistline.text.document import Document
from gistline.text.spans import Bools, Floats, Ints, Spans

POSITIVE_SHARE = 0.15


class Labels(NamedTuple):
    nuclearity: Ints  # of each pair of adjacent clauses
    closeness: Floats  # each clause's cosine to the reference
    in_summary: Bools


class LabelShares(NamedTuple):
    """The share of each nuclearity, counted once for each clause of a pair."""

    all_clauses: dict[Nuclearity, float]
    summary_clauses: dict[Nuclearity, float]


def label_clauses(
    document: Document, clauses: Clauses, reference: str, parser: Classifier, share: float = POSITIVE_SHARE
) -> Labels:
    """The `share` of clauses closest to the reference, and at least one, count as its summary."""
    wanted = _grams(Document(reference).tokens.terms.tolist())
    closeness = np.array([cosine(_grams(terms), wanted) for terms in clause_terms(document, clauses.spans)])
    in_summary = np.zeros(len(closeness), bool)
    in_summary[np.argsort(-closeness, kind="stable")[: max(round(share * len(closeness)), 1)]] = True
    return Labels(np.array(parse_clauses(document, clauses, parser).labels, np.int64), closeness, in_summary)


def label_shares(articles: Iterable[Labels]) -> LabelShares:
    counts = np.zeros((2, len(Nuclearity) + 1))
    for nuclearity, _, in_summary in articles:
        summary_sides = in_summary[:-1].astype(int) + in_summary[1:]
        counts[0] += np.bincount(nuclearity, minlength=counts.shape[1])
        counts[1] += np.bincount(nuclearity, summary_sides, counts.shape[1])
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    return LabelShares(*({label: float(row[label]) for label in Nuclearity} for row in shares))


def clause_terms(document: Document, spans: Spans) -> list[list[int]]:
    """Each clause's stems or Chinese characters."""
    tokens = document.tokens
    terms = tokens.terms.tolist()
    firsts, lasts = tokens.starts.searchsorted(spans.starts), tokens.starts.searchsorted(spans.ends)
    return [terms[first:last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)]


def cosine(one: set[object], other: set[object]) -> float:
    return len(one & other) / math.sqrt(len(one) * len(other)) if one and other else 0.0


def _grams(terms: list[int]) -> set[object]:
    return {*terms, *pairwise(terms)}

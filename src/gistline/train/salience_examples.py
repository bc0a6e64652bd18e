"""Pairs of text and summary as the salience network's examples."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gistline.extract.batch import Batch, pair_keys
from gistline.extract.pool import Pool
from gistline.extract.salience.features import Inputs, KnownTerms, describe
from gistline.extract.salience.windows import cut_windows
from gistline.read.corpus import Row
from gistline.text.document import Document, tokenize_together
from gistline.text.language import Language
from gistline.text.spans import Ints
from gistline.text.tokens import tokenize

_TOGETHER = 32


@dataclass(frozen=True)
class Grams:
    """The words, or the pairs, of one window."""

    ids: NDArray[np.int32]  # one a token
    in_text: NDArray[np.int16]  # how often each occurs
    in_summary: NDArray[np.int16]

    @staticmethod
    def of(keys: Ints, summary_keys: Ints) -> "Grams":
        distinct, ids, counts = np.unique(keys, return_inverse=True, return_counts=True)
        wanted = np.sort(summary_keys)
        matches = wanted.searchsorted(distinct, "right") - wanted.searchsorted(distinct)
        return Grams(
            ids.astype(np.int32), counts.astype(np.int16), np.minimum(matches, counts).astype(np.int16)
        )


@dataclass(frozen=True)
class Example:
    inputs: Inputs
    words: Grams
    pairs: Grams
    weight: float  # less for a long summary, so that it doesn't drown the short ones


def survey(rows: Iterable[Row], size: int, fewest: int) -> tuple[KnownTerms, Language]:
    """The `size` terms that most documents hold, if at least `fewest` do, and the commonest language."""
    holders: Counter[int] = Counter()
    languages: Counter[Language] = Counter()
    for documents, _ in _chunks(rows):
        for document in documents:
            holders.update(set(document.tokens.terms.tolist()))
            languages[document.language] += 1
    commonest = sorted(holders, key=lambda term: (-holders[term], term))[:size]
    terms = [0, *sorted(term for term in commonest if holders[term] >= fewest)]
    counts = np.array([holders[term] for term in terms])
    rarity = np.minimum(np.log((languages.total() + 1) / (counts + 1e-9)) / 8, 1)
    # Rounded as the model's file will hold it.
    return KnownTerms(np.array(terms), rarity.astype(np.float16).astype(np.float32)), languages.most_common(
        1
    )[0][0]


def make_examples(rows: Iterable[Row], known: KnownTerms) -> Iterator[Example]:
    """One example for each window of each text."""
    for documents, summaries in _chunks(rows):
        pools = [Pool([document], trim=True) for document in documents]
        targets = [tokens.terms for tokens, pool in zip(tokenize(summaries), pools, strict=True) if len(pool)]
        if not targets:
            continue
        batch = Batch([pool for pool in pools if len(pool)])
        start = 0
        for inputs in (inputs for windows in cut_windows(batch) for inputs in describe(windows, known)):
            own, summary = slice(start, start + len(inputs.rows)), targets[batch.token_pool[start]]
            start = own.stop
            yield Example(
                Inputs(
                    inputs.features.astype(np.float16),
                    inputs.rows.astype(np.int32),
                    inputs.links.astype(np.int16),
                    inputs.sentence_sizes,
                ),
                Grams.of(batch.terms[own], summary),
                Grams.of(batch.pairs[own], pair_keys(summary)[:-1]),
                (len(summary) + 10) ** -0.5,
            )


def _chunks(rows: Iterable[Row]) -> Iterator[tuple[list[Document], list[str]]]:
    remaining = iter(rows)
    while chunk := list(itertools.islice(remaining, _TOGETHER)):
        documents = [Document(row.text, source=row.place) for row in chunk]
        tokenize_together(documents)
        yield documents, [row.summary for row in chunk]

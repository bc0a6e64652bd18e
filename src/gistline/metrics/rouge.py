"""ROUGE-1, -2, -3, -L and -SU4, equal by default to ROUGE-1.5.5 with `-m`."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

import numpy as np

from gistline.core.errors import InputError
from gistline.core.settings import Settings, parse_settings
from gistline.core.version import __version__
from gistline.metrics.arrays import Floats, Ints, batches, owners_of, ratio, sizes_of
from gistline.metrics.matches import SKIP_REACH, Matches
from gistline.metrics.significance import Comparison, Interval, bootstrap_interval, paired_test
from gistline.metrics.subsequence import subsequence_hits
from gistline.metrics.terms import Terms
from gistline.metrics.texts import Lines, References, Texts, as_reference_sets, as_strings
from gistline.metrics.tokenizers import TOKENIZERS, Tokenizer, detect
from gistline.text.spans import bounds

METRICS = ("rouge1", "rouge2", "rouge3", "rougeL", "rougeSU4")
MAX_TOKEN_PRODUCT = 400_000_000  # of a summary and a reference: the cells of ROUGE-L's table

_CHARACTERS_AT_ONCE = 1 << 23  # bounds the memory; each part stems its own vocabulary
_TOKENS_AT_ONCE = 1 << 17  # keeps the arrays of matches in the processor's cache
_LEAST_PAIR_SIZE = 16  # bounds the pairs in a batch, whose numbers share 64-bit keys with terms and positions

Level = Literal["summary", "sentence"]
Combination = Literal["pooled", "best"]


class RougeSettings(Settings, frozen=True):
    """The options of `rouge`."""

    tokenizer: Literal["auto", "perl", "char", "word"] = "auto"
    stem: bool = True
    level: Level = "summary"
    combine: Combination = "pooled"
    split: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class DocumentScores:
    """One metric's scores, one a document."""

    precision: Floats
    recall: Floats
    f1: Floats


@dataclass(frozen=True, slots=True)
class Score:
    """One metric's means over the documents, from 0 to 1."""

    precision: float
    recall: float
    f1: float
    signature: str  # how it was computed; report it with the score
    documents: DocumentScores = field(repr=False, compare=False)

    def interval(self) -> Interval:
        """The 95% bootstrap interval of `f1`."""
        return bootstrap_interval(self.documents.f1)

    def compare(self, baseline: "Score") -> Comparison:
        """How far `f1` is above that of another system on the same documents, and whether by chance."""
        return paired_test(self.documents.f1, baseline.documents.f1)


def rouge(
    summaries: Texts,
    references: References,
    *,
    tokenizer: Tokenizer | Literal["auto"] = "auto",
    stem: bool = True,
    level: Level = "summary",
    combine: Combination = "pooled",
    split: bool = True,
) -> dict[str, Score]:
    """Score summaries against their references, by rouge1, rouge2, rouge3, rougeL and rougeSU4.

    Args:
        summaries: one text or several, with one sentence a line.
        references: for each summary, a text or a list of texts.
        tokenizer: "perl" is ROUGE-1.5.5's, which knows only ASCII. "char" takes Chinese by character and
            "word" by word; both keep the words of every other script. "auto" takes "char" for a document
            whose references need it, and otherwise "perl".
        stem: whether English words are stemmed.
        level: ROUGE-L at "summary" level, as papers report it, or at "sentence" level, where a text is one
            sequence.
        combine: several references are "pooled", or the one with the "best" recall is taken.
        split: whether to find the sentences of a set of texts in which none has a line break.
    """
    given = {"tokenizer": tokenizer, "stem": stem, "level": level, "combine": combine, "split": split}
    settings = parse_settings(RougeSettings, given, "ROUGE option")
    texts = as_strings(summaries, "summaries")
    scorer = Scorer(as_reference_sets(references, len(texts)), settings)
    return scorer.score(Lines.of(texts, split=settings.split))


class Scorer:
    """A set of references, ready to score any number of systems."""

    def __init__(self, reference_sets: list[list[str]], settings: RougeSettings) -> None:
        self._settings = settings
        self._set_sizes = sizes_of(reference_sets)
        self._references = Lines.of(list(chain.from_iterable(reference_sets)), split=settings.split)
        # Only references decide a document's tokenizer, so that every system is read in the same way.
        self.tokenizers: list[Tokenizer] = (
            [detect(" ".join(references)) for references in reference_sets]
            if settings.tokenizer == "auto"
            else [settings.tokenizer] * len(reference_sets)
        )

    @property
    def first_references(self) -> list[str]:
        return [self._references.texts[first] for first in bounds(self._set_sizes)[:-1].tolist()]

    def score(self, summaries: Lines) -> dict[str, Score]:
        documents = owners_of(self._set_sizes)
        sizes = sizes_of(summaries.texts)[documents] + sizes_of(self._references.texts)
        parts = [
            self._count(summaries.texts, self._references.texts[pairs], documents[pairs].tolist())
            for pairs in batches(sizes, _CHARACTERS_AT_ONCE)
        ]
        counts = np.concatenate(parts, axis=-1)
        signature = self._sign(summaries)
        return {
            metric: _score(_combine(counts[:, index], self._set_sizes, self._settings.combine), signature)
            for index, metric in enumerate(METRICS)
        }

    def _count(self, summaries: list[str], references: list[str], documents: list[int]) -> Ints:
        """Hits, the summary's units and the reference's, each by metric and pair."""
        pairs: list[bytes] = []
        for document, reference in zip(documents, references, strict=True):
            encode = TOKENIZERS[self.tokenizers[document]]
            pairs += (encode(summaries[document]), encode(reference))
        terms = Terms.of(pairs, stem=self._settings.stem)
        _check_lengths(terms.lengths, documents)
        units = _count_units(terms.lengths)
        return np.stack([_count_hits(terms, self._settings.level), units[:, ::2], units[:, 1::2]])

    def _sign(self, summaries: Lines) -> str:
        fewest, most = self._set_sizes.min(), self._set_sizes.max()
        sides = {"summaries": summaries, "references": self._references}
        parts = {
            "refs": f"{most}" if fewest == most else f"{fewest}-{most}",
            "combine": self._settings.combine if most > 1 else None,
            "tok": "+".join(sorted(set(self.tokenizers))),
            "stem": "porter+wordnet" if self._settings.stem else "none",
            "L": f"{self._settings.level}-level",
            "split": "+".join(side for side, lines in sides.items() if lines.was_split) or "none",
            "gistline": __version__,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)


def _check_lengths(lengths: Ints, documents: list[int]) -> None:
    products = lengths[::2] * lengths[1::2]
    pair = products.argmax()
    if products[pair] > MAX_TOKEN_PRODUCT:
        raise InputError(
            f"summary {documents[pair] + 1} has {lengths[2 * pair]:,} tokens and its reference "
            f"{lengths[2 * pair + 1]:,}, and their product may be {MAX_TOKEN_PRODUCT:,} at most; "
            "score each document as its own summary"
        )


def _count_hits(terms: Terms, level: Level) -> Ints:
    """Hits by metric and pair."""
    hits = []
    for pairs in batches(np.diff(terms.text_bounds[::2]) + _LEAST_PAIR_SIZE, _TOKENS_AT_ONCE):
        batch = terms[2 * pairs.start : 2 * pairs.stop]
        matches = Matches(batch)
        longest = subsequence_hits(matches, batch if level == "summary" else batch.without_line_breaks())
        hits.append([*map(matches.ngram_hits, (1, 2, 3)), longest, matches.skip_bigram_hits()])
    return np.concatenate(hits, axis=1)


def _count_units(lengths: Ints) -> Ints:
    """How many units each text has, by metric."""
    at_distance = np.maximum(lengths - np.arange(SKIP_REACH + 1)[:, None], 0)
    return np.stack([*at_distance[:3], lengths, at_distance[1] + at_distance[1:].sum(axis=0)])


def _combine(counts: Ints, set_sizes: Ints, combination: Combination) -> Ints:
    """One metric's counts by document in place of by pair."""
    firsts = bounds(set_sizes)[:-1]
    if combination == "pooled":
        return np.add.reduceat(counts, firsts, axis=1)
    best_first = np.lexsort((-ratio(counts[0], counts[2]), owners_of(set_sizes)))
    return counts[:, best_first[firsts]]


def _score(counts: Ints, signature: str) -> Score:
    hits, in_summary, in_reference = counts
    scores = ratio(hits, in_summary), ratio(hits, in_reference), ratio(2 * hits, in_summary + in_reference)
    precision, recall, f1 = (float(values.mean()) for values in scores)
    return Score(precision, recall, f1, signature, DocumentScores(*scores))

"""ROUGE-1, -2, -3, -L and -SU4, equal by default to ROUGE-1.5.5 with `-m`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

import numpy as np

from gistline.core.errors import InputError
from gistline.core.settings import Settings, parse_settings
from gistline.core.version import __version__
from gistline.metrics.arrays import Floats, Ints, batches, bounds_of, owners_of, ratio
from gistline.metrics.matches import SKIP_REACH, Matches
from gistline.metrics.significance import Comparison, Interval, bootstrap_interval, paired_test
from gistline.metrics.subsequence import subsequence_hits
from gistline.metrics.terms import Terms
from gistline.metrics.texts import (
    References,
    Texts,
    as_reference_sets,
    as_strings,
    has_line_breaks,
    one_sentence_a_line,
)
from gistline.metrics.tokenizers import TOKENIZERS, Tokenizer, detect

METRICS = ("rouge1", "rouge2", "rouge3", "rougeL", "rougeSU4")
MAX_TOKEN_PRODUCT = 400_000_000  # of a summary and a reference: the cells of ROUGE-L's table

_BATCH_TOKENS = 1 << 15  # a batch's arrays stay in the processor's cache

Level = Literal["summary", "sentence"]
Combination = Literal["pooled", "best"]


class RougeSettings(Settings, frozen=True):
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
    candidates = as_strings(summaries, "summaries")
    reference_sets = as_reference_sets(references, len(candidates))
    tokenizers = choose_tokenizers(reference_sets, settings)
    set_sizes = np.fromiter(map(len, reference_sets), np.intp, len(reference_sets))

    sides = {"summaries": candidates, "references": list(chain.from_iterable(reference_sets))}
    splits = settings.split and settings.level == "summary"
    unbroken = [side for side, texts in sides.items() if splits and not has_line_breaks(texts)]
    sides.update({side: one_sentence_a_line(sides[side]) for side in unbroken})

    documents = owners_of(set_sizes)
    pairs = []
    for document, reference in zip(documents.tolist(), sides["references"], strict=True):
        encode = TOKENIZERS[tokenizers[document]]
        pairs += (encode(sides["summaries"][document]), encode(reference))
    terms = Terms.of(pairs, stem=settings.stem)
    _check_lengths(terms.lengths, documents)

    sizes = _count_grams(terms.lengths)
    counts = np.stack([_count_hits(terms, settings.level), sizes[:, ::2], sizes[:, 1::2]])
    signature = _sign(settings, tokenizers, set_sizes, unbroken)
    return {
        metric: _score(_combine(counts[:, index], set_sizes, settings.combine), signature)
        for index, metric in enumerate(METRICS)
    }


def choose_tokenizers(reference_sets: Sequence[Sequence[str]], settings: RougeSettings) -> list[Tokenizer]:
    """Each document's tokenizer. Only references decide it, so every system is read in the same way."""
    if settings.tokenizer != "auto":
        return [settings.tokenizer] * len(reference_sets)
    return [detect(" ".join(references)) for references in reference_sets]


def _check_lengths(lengths: Ints, documents: Ints) -> None:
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
    for pairs in batches(np.diff(terms.text_bounds[::2]) + 1, _BATCH_TOKENS):
        batch = terms[2 * pairs.start : 2 * pairs.stop]
        matches = Matches(batch)
        longest = subsequence_hits(matches, batch if level == "summary" else batch.without_line_breaks())
        hits.append([*map(matches.ngram_hits, (1, 2, 3)), longest, matches.skip_bigram_hits()])
    return np.concatenate(hits, axis=1)


def _count_grams(lengths: Ints) -> Ints:
    """How many units each text has, by metric."""
    at_distance = np.maximum(lengths - np.arange(SKIP_REACH + 1)[:, None], 0)
    return np.stack([*at_distance[:3], lengths, at_distance[1] + at_distance[1:].sum(axis=0)])


def _combine(counts: Ints, set_sizes: Ints, combination: Combination) -> Ints:
    """Hits, the summary's units and the reference's, by document in place of by pair."""
    firsts = bounds_of(set_sizes)[:-1]
    if combination == "pooled":
        return np.add.reduceat(counts, firsts, axis=1)
    best_first = np.lexsort((-ratio(counts[0], counts[2]), owners_of(set_sizes)))
    return counts[:, best_first[firsts]]


def _score(counts: Ints, signature: str) -> Score:
    hits, in_summary, in_reference = counts
    scores = ratio(hits, in_summary), ratio(hits, in_reference), ratio(2 * hits, in_summary + in_reference)
    precision, recall, f1 = (float(values.mean()) for values in scores)
    return Score(precision, recall, f1, signature, DocumentScores(*scores))


def _sign(settings: RougeSettings, tokenizers: list[Tokenizer], set_sizes: Ints, split: list[str]) -> str:
    fewest, most = set_sizes.min(), set_sizes.max()
    parts = {
        "refs": f"{most}" if fewest == most else f"{fewest}-{most}",
        "combine": settings.combine if most > 1 else None,
        "tok": "+".join(sorted(set(tokenizers))),
        "stem": "porter+wordnet" if settings.stem else "none",
        "L": f"{settings.level}-level",
        "split": "+".join(split) or "none",
        "gistline": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value)

"""The position distribution: from which part of its source each summary sentence comes."""

from dataclasses import dataclass

import numpy as np

from gistline.metrics.arrays import Floats, Ints, batches, owners_of, ratio, run_bounds
from gistline.metrics.significance import Interval, percentile_interval, resampled_means
from gistline.metrics.terms import Terms
from gistline.text.spans import bounds, ranges

ZONES = 6

_MATCHES_AT_ONCE = 1 << 20


@dataclass(frozen=True, slots=True, eq=False)
class Positions:
    """How many summary sentences match each zone of their source."""

    documents: Ints  # by document and zone; all zero for a source with fewer sentences than zones

    @property
    def counts(self) -> list[int]:
        return [int(count) for count in self.documents.sum(axis=0)]

    @property
    def shares(self) -> list[float]:
        return [count / max(1, sum(self.counts)) for count in self.counts]

    def cosine(self, references: "Positions") -> float:
        """The score: how alike the two distributions are, from 0 to 1."""
        return float(cosines(self.documents.sum(axis=0), references.documents.sum(axis=0)))

    def interval(self, references: "Positions") -> Interval:
        return percentile_interval(
            cosines(resampled_means(self.documents), resampled_means(references.documents))
        )


def cosines(first: Ints | Floats, second: Ints | Floats) -> Floats:
    norms = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    return ratio((first * second).sum(axis=-1), norms)


def zone_counts(terms: Terms, texts_per_document: int, zones: int) -> Ints:
    """Matches by text and zone. Each document is a run of texts, of which the first is its source."""
    text_sentences = np.searchsorted(terms.sentence_bounds, terms.text_bounds)
    sentence_texts = owners_of(np.diff(text_sentences))
    sentences, matches = _match_sentences(terms, sentence_texts, texts_per_document)

    sources = sentence_texts[matches]
    lengths = np.diff(text_sentences)[sources]
    cells = sentence_texts[sentences] * zones + (matches - text_sentences[sources]) * zones // lengths
    return np.bincount(cells[lengths >= zones], minlength=len(terms.lengths) * zones).reshape(-1, zones)


def _match_sentences(terms: Terms, sentence_texts: Ints, texts_per_document: int) -> tuple[Ints, Ints]:
    """The summary sentences that share a word with their source, and the source sentence nearest to each.

    Nearest is by overlap, `|a ∩ b| / min(|a|, |b|)` on sets of words; then by shared words; then first.
    """
    total = len(sentence_texts)
    vocabulary = int(terms.ids.max(initial=0)) + 1
    entries = np.sort(owners_of(np.diff(terms.sentence_bounds)) * vocabulary + terms.ids)
    holders, words = np.divmod(entries[run_bounds(entries)[:-1]], vocabulary)
    set_sizes = np.bincount(holders, minlength=total)
    documents, slots = np.divmod(sentence_texts[holders], texts_per_document)
    words += documents * vocabulary

    # An inverted index of the sources gives each summary word the source sentences that hold it.
    indexed_words, postings = np.divmod(np.sort((words * total + holders)[slots == 0]), total)
    words, holders = words[slots > 0], holders[slots > 0]
    firsts = np.searchsorted(indexed_words, words)
    found = np.searchsorted(indexed_words, words, "right") - firsts

    sentence_bounds = run_bounds(holders)
    nearest = [np.zeros(0, np.intp)]
    for batch in batches(np.diff(bounds(found)[sentence_bounds]), _MATCHES_AT_ONCE):
        part = slice(sentence_bounds[batch.start], sentence_bounds[batch.stop])
        meetings = np.repeat(holders[part] * total, found[part]) + postings[ranges(firsts[part], found[part])]
        pairs, shared = np.unique(meetings, return_counts=True)
        sentences, candidates = np.divmod(pairs, total)
        overlaps = shared / np.minimum(set_sizes[sentences], set_sizes[candidates])
        nearest.append(pairs[_first_best(sentences, overlaps, shared)])
    return np.divmod(np.concatenate(nearest), total)


def _first_best(owners: Ints, *criteria: Floats | Ints) -> Ints:
    """In each run of `owners`, the first place that is best by each criterion in turn."""
    places = np.arange(len(owners))
    for values in criteria:
        runs = run_bounds(owners[places])
        best = np.repeat(np.maximum.reduceat(values[places], runs[:-1]), np.diff(runs))
        places = places[values[places] == best]
    return places[run_bounds(owners[places])[:-1]]

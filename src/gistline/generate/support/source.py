"""The source documents as one run of tokens, indexed for look-up."""

import bisect
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.core.summary import Passage
from gistline.extract.compose import make_passage
from gistline.generate.support.numbers import Number, find_numbers
from gistline.text import lexicon
from gistline.text.document import Document
from gistline.text.spans import Ints, Spans, bounds


class Source:
    """A position is a token's index in the whole run, and a sentence is likewise known by its index."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._offsets = bounds([len(document.text) + 1 for document in documents])
        self.text = "\n".join(document.text for document in documents)
        self.tokens = self._joined([document.tokens for document in documents])
        self.sentences = self._joined([document.sentences for document in documents])
        self.terms = np.concatenate([document.tokens.terms for document in documents])
        self.traits = np.concatenate([document.tokens.traits for document in documents])
        self.sentence_at = np.maximum(self.sentences.starts.searchsorted(self.tokens.starts, "right") - 1, 0)
        self._by_term = self.terms.argsort(kind="stable")
        self._sorted_terms = self.terms[self._by_term]

    def positions(self, terms: Sequence[int]) -> Ints:
        """Where this run of terms starts, in order."""
        first, last = self._sorted_terms.searchsorted([terms[0], terms[0] + 1])
        found: Ints = self._by_term[first:last]
        found = found[found + len(terms) <= len(self.terms)]
        for step, term in enumerate(terms[1:], 1):
            found = found[self.terms[found + step] == term]
        return found

    def sentences_with(self, terms: Sequence[int]) -> Ints:
        """The sentences that hold this run of terms, in order."""
        sentences: Ints = self.sentence_at[self.positions(terms)]
        return sentences[np.diff(sentences, prepend=-1) > 0]

    def positions_of_number(self, number: Number) -> Ints:
        starts = [
            start for kind, starts in self._numbers.items() if number.agrees_with(kind) for start in starts
        ]
        return self.tokens.ends.searchsorted(np.array(sorted(starts), np.int64), "right")

    def terms_starting(self, prefix: str) -> list[tuple[str, int]]:
        """The words whose plain spelling starts so, each with its term."""
        words = self._spellings
        return words[
            bisect.bisect_left(words, (prefix,)) : bisect.bisect_left(words, (prefix + "\U0010ffff",))
        ]

    @cached_property
    def initials(self) -> str:
        """The first letter of each capitalized word, with a space for any other that is no function word."""
        is_capitalized = self.traits & lexicon.CAPITALIZED != 0
        kept = np.flatnonzero(is_capitalized | (self.traits & lexicon.CONTENT != 0))
        return "".join(
            self.text[start] if capital else " "
            for start, capital in zip(
                self.tokens.starts[kept].tolist(), is_capitalized[kept].tolist(), strict=True
            )
        )

    def passage(self, sentence: int, score: float) -> Passage:
        start, end = int(self.sentences.starts[sentence]), int(self.sentences.ends[sentence])
        index = int(self._offsets.searchsorted(start, "right")) - 1
        offset = int(self._offsets[index])
        return make_passage(self._documents, index, start - offset, end - offset, score)

    @cached_property
    def _numbers(self) -> dict[Number, list[int]]:
        starts: dict[Number, list[int]] = {}
        for number in find_numbers(self.text):
            starts.setdefault(Number(0, 0, number.value, number.bare, True, 0), []).append(number.start)
        return starts

    @cached_property
    def _spellings(self) -> list[tuple[str, int]]:
        firsts = self._by_term[np.flatnonzero(np.diff(self._sorted_terms, prepend=-1))]
        words = Spans(self.tokens.starts[firsts], self.tokens.ends[firsts])
        spellings = (plain_spelling(self.text[start:end]) for start, end in words)
        return sorted(zip(spellings, self.terms[firsts].tolist(), strict=True))

    def _joined(self, each: Sequence[Spans]) -> Spans:
        shifts = self._offsets[:-1].repeat([len(spans) for spans in each])
        return Spans(
            np.concatenate([spans.starts for spans in each]) + shifts,
            np.concatenate([spans.ends for spans in each]) + shifts,
        )


def plain_spelling(word: str) -> str:
    """`word` in lower case and without accents."""
    if word.isascii():
        return word.lower()
    return "".join(
        part for part in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(part)
    )

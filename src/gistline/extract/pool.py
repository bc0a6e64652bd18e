"""The units that one summary is chosen from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.text.document import Document
from gistline.text.language import Language
from gistline.text.lines import unwrap_span
from gistline.text.spans import Ints, Spans

# A news agency's place, name and date, which stand before the first sentence and are no part of it.
_DATELINE = re.compile(
    r"""(?:[A-Z][\w\ ,.]{1,30}+)?\((?:[A-Z]\w{1,10}\)\s*(?:--|[-–—])|(?:AFP|AP|CNN|Reuters|UPI|Xinhua)\))\s*
    | (?:[^\x00-\x7f]{1,12}?(?:\d{1,2}月\d{1,2}日[电電讯訊]|[报報网網社][讯訊]))\s*
      (?:[(（]\w{0,6}[^()（）]{2,20}[)）])?[\s：:，]*
    | [【〔（(]\w{0,8}記者[^】〕）)]{2,20}報導[】〕）)]\s*""",
    re.VERBOSE,
)
_DATELINE_REACH = 3  # units from a document's start


class _Columns(NamedTuple):
    starts: Ints
    ends: Ints
    first_tokens: Ints
    sizes: Ints
    words: Ints
    sentence: Ints
    owner: Ints


class Pool:
    """The sentences or clauses of the prose of one document, or of several merged ones, in source order."""

    def __init__(self, documents: Sequence[Document], *, by_clause: bool = False, trim: bool = False) -> None:
        """With `trim`, a dateline is left out of the unit that it stands before."""
        self.documents = documents
        self.by_clause = by_clause
        self.language = main_language(documents)
        self.word_count = count_all_words(documents)
        parts = [_units(document, index, by_clause, trim) for index, document in enumerate(documents)]
        columns = parts[0] if len(parts) == 1 else _Columns(*map(np.concatenate, zip(*parts, strict=True)))
        self.starts, self.ends = columns.starts, columns.ends
        self.first_tokens, self.sizes = columns.first_tokens, columns.sizes  # in its document's tokens
        self.words = columns.words  # each unit's length in words, as budgets count them
        self.sentence = columns.sentence  # which of its document's sentences holds each unit
        self.owner = columns.owner  # which document does

    def __len__(self) -> int:
        return len(self.starts)

    def place(self, unit: int) -> tuple[int, int, int]:
        """Which document holds a unit, and where it starts and ends there."""
        return self.owner.item(unit), self.starts.item(unit), self.ends.item(unit)

    def line(self, unit: int) -> str:
        """A unit's text, on one line."""
        owner, start, end = self.place(unit)
        return unwrap_span(self.documents[owner].text, start, end)


def count_all_words(documents: Sequence[Document]) -> int:
    return sum([len(document.tokens.word_starts) for document in documents])


def main_language(documents: Sequence[Document]) -> Language:
    longest = (
        documents[0] if len(documents) == 1 else max(documents, key=lambda document: len(document.tokens))
    )
    return longest.language


def _units(document: Document, owner: int, by_clause: bool, trim: bool) -> _Columns:
    spans, tokens = document.clauses if by_clause else document.sentences, document.tokens
    starts, ends = _without_dateline(document.text, spans) if trim else spans.starts, spans.ends
    sentence = (
        document.sentences.starts.searchsorted(starts, "right") - 1 if by_clause else np.arange(len(starts))
    )
    first_tokens = tokens.starts.searchsorted(starts)
    sizes = tokens.starts.searchsorted(ends) - first_tokens
    words = tokens.word_starts.searchsorted(ends) - tokens.word_starts.searchsorted(starts, "right") + 1
    columns = _Columns(
        starts, ends, first_tokens, sizes, words, sentence, np.array([owner]).repeat(len(starts))
    )
    kept = (document.is_prose[sentence] * sizes).nonzero()[0]
    if not len(kept):  # a text that is all headings or tables still gets a summary
        kept = sizes.nonzero()[0]
    return columns if len(kept) == len(starts) else _Columns(*[column[kept] for column in columns])


def _without_dateline(text: str, spans: Spans) -> Ints:
    starts = spans.starts.copy()
    for unit, end in enumerate(spans.ends[:_DATELINE_REACH].tolist()):
        if (dateline := _DATELINE.match(text, starts.item(unit), end)) and end - dateline.end() > 3:
            starts[unit] = dateline.end()
    return starts

"""The units that one summary is chosen from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.text.document import Document
from gistline.text.language import Language
from gistline.text.lines import unwrap
from gistline.text.spans import Ints

# A news agency's place, name and date, which stand before the first sentence and are no part of it.
_DATELINE = re.compile(
    r"""(?:[A-Z][\w ,.]{1,30})?\([A-Z]\w{1,10}\)(?:\s*(?:--|[-–—])\s*|(?=[A-Z"“]))
    | (?:\w{2,12}?(?:\d{1,2}月\d{1,2}日[电電讯訊]|[报報网網社][讯訊]))\s*(?:[(（]\w{0,6}[^()（）]{2,20}[)）])?[\s：:，]*""",
    re.VERBOSE,
)
_DATELINE_REACH = 3  # units from a document's start


class _Columns(NamedTuple):
    starts: Ints
    ends: Ints
    first_tokens: Ints
    sizes: Ints
    sentence: Ints
    owner: Ints


class Pool:
    """The sentences or clauses of the prose of one document, or of several that are merged, in source order."""

    def __init__(self, documents: Sequence[Document], *, by_clause: bool = False, trim: bool = False) -> None:
        """With `trim`, a dateline is left out of the unit that it stands before."""
        self.documents = documents
        self.by_clause = by_clause
        self.language = main_language(documents)
        parts = [_units(document, index, by_clause, trim) for index, document in enumerate(documents)]
        columns = parts[0] if len(parts) == 1 else _Columns(*map(np.concatenate, zip(*parts, strict=True)))
        self.starts, self.ends = columns.starts, columns.ends
        self.first_tokens, self.sizes = columns.first_tokens, columns.sizes  # in its document's tokens
        self.sentence = columns.sentence  # which of its document's sentences holds each unit
        self.owner = columns.owner  # which document does

    def __len__(self) -> int:
        return len(self.starts)

    def line(self, unit: int) -> str:
        """A unit's text, on one line."""
        return unwrap(self.documents[self.owner[unit]].text[self.starts[unit] : self.ends[unit]])

    def count_words(self) -> Ints:
        """The length of each unit in words, as budgets count them."""
        counts = []
        edges = self.owner.searchsorted(np.arange(len(self.documents) + 1)).tolist()
        for document, first, last in zip(self.documents, edges, edges[1:], strict=False):
            words = document.tokens.word_starts
            counts.append(
                words.searchsorted(self.ends[first:last])
                - words.searchsorted(self.starts[first:last], "right")
            )
        return np.concatenate(counts) + 1


def main_language(documents: Sequence[Document]) -> Language:
    return max(documents, key=lambda document: len(document.tokens)).language


def _units(document: Document, owner: int, by_clause: bool, trim: bool) -> _Columns:
    spans = document.clauses if by_clause else document.sentences
    starts, ends = spans.starts.copy(), spans.ends
    if trim:
        for unit, (start, end) in zip(range(_DATELINE_REACH), spans, strict=False):
            if (dateline := _DATELINE.match(document.text, start, end)) and end - dateline.end() > 3:
                starts[unit] = dateline.end()
    sentence = document.sentences.starts.searchsorted(starts, "right") - 1
    first_tokens = document.tokens.starts.searchsorted(starts)
    sizes = document.tokens.starts.searchsorted(ends) - first_tokens
    kept = (document.is_prose[sentence] * sizes).nonzero()[0]
    if not len(kept):  # a text that is all headings or tables still gets a summary
        kept = sizes.nonzero()[0]
    return _Columns(
        starts[kept], ends[kept], first_tokens[kept], sizes[kept], sentence[kept], np.full(len(kept), owner)
    )

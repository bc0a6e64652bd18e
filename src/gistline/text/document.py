"""A document: the user's string, and its structure as offsets into it."""

import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.text.blocks import LIST_MARKER, MARKED_HEADING, Block, Kind, find_blocks, set_apparatus_aside
from gistline.text.clauses import split_clauses, split_run_on, split_thai
from gistline.text.language import Language, detect_language
from gistline.text.lines import unwrap
from gistline.text.sentences import split_sentences
from gistline.text.spans import Bools, Span, Spans
from gistline.text.tokens import Tokens, tokenize

MAX_CHARACTERS = 20_000_000

_SURELY_NO_RUN_ON = {"en": 400, "zh": 90, "other": 90}  # characters; spares most sentences the check


class Document:
    """A text with its paragraphs, headings, sentences, clauses and tokens, each found when first asked for.

    A reader that knows the structure passes `blocks`; otherwise they are found from the plain text.
    `anchors` are the offsets, in order, at which a new page or time starts. `warnings` say what of the
    file is missing from `text`.
    """

    def __init__(
        self,
        text: str,
        *,
        source: str | None = None,
        language: Language | None = None,
        blocks: Sequence[Block] | None = None,
        anchors: Sequence[tuple[int, Location]] = (),
        warnings: Sequence[str] = (),
    ) -> None:
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"{source or 'the text'} has {len(text):,} characters, "
                f"over the limit of {MAX_CHARACTERS:,}; split it"
            )
        self.text = text
        self.source = source
        self.anchors = anchors
        self.warnings = warnings
        if language is not None:
            self.language = language
        if blocks is not None:
            self.blocks = set_apparatus_aside(text, blocks)

    def __repr__(self) -> str:
        return f"<Document {self.source or self.text[:30]!r}, {len(self.text):,} characters>"

    def in_language(self, language: Language) -> "Document":
        """This document, taken to be in `language`."""
        return Document(
            self.text,
            source=self.source,
            language=language,
            blocks=self.blocks,
            anchors=self.anchors,
            warnings=self.warnings,
        )

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize([self.text])[0]

    @cached_property
    def language(self) -> Language:
        return detect_language(self.tokens)

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return find_blocks(self.text)

    @cached_property
    def paragraphs(self) -> Spans:
        return Spans.of([(start, end) for start, end, kind in self.blocks if kind is Kind.PROSE])

    @cached_property
    def headings(self) -> Spans:
        return Spans.of([(start, end) for start, end, kind in self.blocks if kind is Kind.HEADING])

    @property
    def sentences(self) -> Spans:
        """The sentences of every block, without list markers. A heading is one sentence."""
        return self._sentences[0]

    @property
    def is_prose(self) -> Bools:
        """Whether each sentence stands in a paragraph."""
        return self._sentences[1]

    @cached_property
    def clauses(self) -> Spans:
        return Spans.of(
            [clause for sentence in self.sentences for clause in split_clauses(self.text, *sentence)]
        )

    def locate(self, offset: int) -> Location | None:
        """The page, time and heading in force at `offset`, as far as the document has them."""
        if not self.anchors and not self._titles:
            return None
        anchor = bisect.bisect_right(self.anchors, offset, key=lambda anchor: anchor[0])
        location = self.anchors[anchor - 1][1] if anchor else None
        if heading := bisect.bisect_right(self._titles, offset, key=lambda title: title[0]):
            page, time = (location.page, location.time) if location else (None, None)
            return Location(page, self._titles[heading - 1][1], time)
        return location

    @cached_property
    def _titles(self) -> list[tuple[int, str]]:
        return [
            (start, unwrap(self.text[start:end]).strip("#* "))
            for start, end, kind in self.blocks
            if kind is Kind.HEADING
        ]

    @cached_property
    def _sentences(self) -> tuple[Spans, Bools]:
        spans: list[Span] = []
        is_prose: list[bool] = []
        for block in self.blocks:
            spans += self._split_block(block)
            is_prose += [block.kind is Kind.PROSE] * (len(spans) - len(is_prose))
        return Spans.of(spans), np.array(is_prose, bool)

    def _split_block(self, block: Block) -> list[Span]:
        text, (start, end, kind) = self.text, block
        marker = (MARKED_HEADING if kind is Kind.HEADING else LIST_MARKER).match(text, start, end)
        if marker and any(map(str.isalnum, text[marker.end() : end])):
            start = marker.end()
        content = text[start:end]
        start, end = end - len(content.lstrip()), start + len(content.rstrip())
        if start >= end:
            return []
        if kind is Kind.HEADING:
            return [(start, end)]
        sentences: list[Span] = []
        short = _SURELY_NO_RUN_ON[self.language]
        found = split_sentences(text, start, end)
        if self.language == "other":
            found = (piece for sentence in found for piece in split_thai(text, *sentence))
        for sentence in found:
            if sentence[1] - sentence[0] <= short:
                sentences.append(sentence)
            else:
                sentences += split_run_on(text, *sentence, self.tokens)
        return sentences


def tokenize_together(documents: Iterable[Document]) -> None:
    """Make the tokens of several documents in one pass, which is quicker than a pass for each."""
    waiting = [document for document in documents if "tokens" not in vars(document)]
    if waiting:
        for document, tokens in zip(waiting, tokenize([document.text for document in waiting]), strict=True):
            document.tokens = tokens

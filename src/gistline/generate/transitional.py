"""The transitional document: what the first stage leaves for a model to read, in training and in use."""

import bisect
import dataclasses
import itertools
import math
from collections.abc import Sequence

from gistline.core.budget import Budget, TokenCounter
from gistline.core.summary import Passage, Summary
from gistline.extract.batch import Batch
from gistline.extract.compose import make_passage
from gistline.extract.extractor import Extractor
from gistline.extract.focus import Focus
from gistline.extract.pool import Pool
from gistline.generate.generator import FirstStage
from gistline.text.document import Document
from gistline.text.lines import unwrap
from gistline.text.measure import count_words

_PAPER_TRUNCATES_UP_TO = 1.25  # times the context: 500 words, where the paper's model reads 400
_RELEVANT = 0.4  # of the most relevant sentence's score


class Shortener:
    """Fits documents to a model that reads `context` tokens, as `count` measures them."""

    def __init__(
        self, stage: FirstStage, context: int, count: TokenCounter, focus: str | None = None
    ) -> None:
        self.extractor = Extractor(stage.method, stage.settings, focus)
        self._routing, self._context, self._count = stage.routing, context, count
        self._focus = Focus(focus) if focus and not focus.isspace() else None

    def shorten(self, documents: Sequence[Document], room: int | None = None) -> Summary:
        """The passages to read, within the context or else within `room`, and their share of the source."""
        room = room or self._context
        pool = Pool(documents)
        fitting = self._units_within(pool, room)
        if len(pool) and self._keeps_start(pool, fitting, room):
            passages = self._start(pool, fitting, room)
            method = "truncate" if self._routing == "truncate" else self.extractor.name
            summary = Summary(_as_lines(passages), passages, method, pool.language)
        else:
            summary = self.extractor.extract(documents, Budget("tokens", room, self._count))
        seen = sum(count_words(passage.text) for passage in summary.passages)
        words = sum(len(document.tokens.word_starts) for document in documents)
        return dataclasses.replace(summary, share_seen=min(round(seen / words, 4) or seen / words, 1.0))

    def size_of_relevant(self, documents: Sequence[Document]) -> int:
        """The tokens of the sentences that bear most on the focus; 0 if none does, or there is no focus."""
        pool = Pool(documents)
        relevance = self._focus.relevance(Batch([pool]), 0) if self._focus and len(pool) else None
        relevant = [] if relevance is None else (relevance >= _RELEVANT).nonzero()[0].tolist()
        return sum(self._count(pool.line(unit)) + 1 for unit in relevant)

    def _keeps_start(self, pool: Pool, fitting: int, room: int) -> bool:
        if self._routing == "truncate":
            return True
        if len(pool.documents) > 1:  # the method drops what they repeat, and draws on them all
            return False
        if self._routing == "paper" and self._focus is None:
            fitting = self._units_within(pool, round(_PAPER_TRUNCATES_UP_TO * room))
        return fitting == len(pool)

    def _units_within(self, pool: Pool, room: int) -> int:
        """How many units from the start fit. A long text is counted only as far as it has to be."""
        lines: list[str] = []
        spent = 0
        while len(lines) < len(pool) and spent <= room:
            lines.append(pool.line(len(lines)))
            spent += self._count(lines[-1])
        # A tokenizer may count lines differently together than apart.
        if self._count("\n".join(lines)) <= room:
            return len(lines)
        return bisect.bisect(
            range(1, len(lines)), room, key=lambda size: self._count("\n".join(lines[:size]))
        )

    def _start(self, pool: Pool, fitting: int, room: int) -> tuple[Passage, ...]:
        """The units that fit, and as many words of the next as do."""
        units = range(min(fitting + 1, len(pool)))
        passages = tuple(make_passage(pool.documents, *pool.place(unit), 1.0) for unit in units)
        if fitting == len(pool):
            return passages
        whole, last = passages[:-1], passages[-1]
        words = pool.documents[last.document].tokens.word_starts
        between_words = words[(words > last.start) & (words < last.end)].tolist()

        def cut_at(end: int) -> tuple[Passage, ...]:
            text = last.text[: end - last.start].rstrip()
            return (*whole, dataclasses.replace(last, text=text, end=last.start + len(text)))

        for ends in (between_words, range(last.start + 1, last.end)):
            kept = bisect.bisect(ends, room, key=lambda end: self._count(_as_lines(cut_at(end))))
            if kept or whole:
                return cut_at(ends[kept - 1]) if kept else whole
        return cut_at(last.start + 1)


def by_document(transitional: Summary) -> list[str]:
    """What each of several merged documents gave to a transitional document."""
    groups = itertools.groupby(transitional.passages, lambda passage: passage.document)
    return [_as_lines(list(passages)) for _, passages in groups]


def split_evenly(texts: Sequence[str], parts: int, context: int, count: TokenCounter) -> list[str]:
    """The texts as about so many runs of lines in all, each within one text and within the context."""
    if parts == 1:
        return list(texts)
    sizes = [max(count(text), 1) for text in texts]
    return [
        run
        for text, size in zip(texts, sizes, strict=True)
        for run in _runs(
            text, max(round(parts * size / sum(sizes)), math.ceil(size / context)), context, count
        )
    ]


def _runs(text: str, parts: int, context: int, count: TokenCounter) -> list[str]:
    lines = [piece for line in text.splitlines() for piece in _pieces(line, context - 1, count)]
    sizes = [count(line) + 1 for line in lines]
    share = sum(sizes) / parts
    runs: list[list[str]] = [[]]
    before = in_run = 0
    for line, size in zip(lines, sizes, strict=True):
        if in_run and (in_run + size > context or before + size / 2 > share * len(runs)):
            runs.append([])
            in_run = 0
        runs[-1].append(line)
        before, in_run = before + size, in_run + size
    return ["\n".join(run) for run in runs]


def _pieces(line: str, room: int, count: TokenCounter) -> list[str]:
    if len(line) < 2 or count(line) <= room:
        return [line]
    middle = line.rfind(" ", 1, len(line) // 2) + 1 or len(line) // 2
    return _pieces(line[:middle].rstrip(), room, count) + _pieces(line[middle:], room, count)


def _as_lines(passages: Sequence[Passage]) -> str:
    return "\n".join(unwrap(passage.text) for passage in passages)

"""From chosen spans to a summary's text and passages."""

import bisect
import itertools
import re
from collections.abc import Mapping, Sequence

from gistline.core.budget import Budget
from gistline.core.errors import OptionError
from gistline.core.summary import Passage
from gistline.extract.pool import Pool
from gistline.text.characters import is_wide
from gistline.text.document import Document
from gistline.text.lines import unwrap, unwrap_span
from gistline.text.measure import measure

Composed = tuple[str, tuple[Passage, ...]]

_LAST_PAUSE = re.compile(r"\s?(?:[，；：,;:]|\s(?:--|[–—]))([”’」』\"']*)$")


def compose(pool: Pool, scores: Mapping[int, float]) -> Composed:
    """The chosen units in source order. Clauses of one sentence share a line, closed as a sentence."""
    units = sorted(scores)
    passages = tuple([make_passage(pool.documents, *pool.place(unit), scores[unit]) for unit in units])
    if not pool.by_clause:
        return "\n".join([_line(pool.documents, passage) for passage in passages]), passages
    sentences = itertools.groupby(
        zip(units, passages, strict=True), lambda pair: (pair[1].document, pool.sentence[pair[0]])
    )
    lines = (
        _close(unwrap("\n".join(_line(pool.documents, passage) for _, passage in clauses)))
        for _, clauses in sentences
    )
    return "\n".join(lines), passages


def compose_whole(document: Document, budget: Budget) -> Composed:
    """All of a document that is within its budget, headings and list markers included."""
    block_starts = iter(sorted(block.start for block in document.blocks))
    next_block: int | None = next(block_starts, None)
    passages = []
    for start, end in document.sentences:
        while next_block is not None and next_block <= start:
            opening = document.text[next_block:start]
            start, next_block = start - len(opening.lstrip()), next(block_starts, None)
        passages.append(make_passage([document], 0, start, end, 1.0))
    text = "\n".join(_line([document], passage) for passage in passages)
    if measure(text, budget) > budget.amount:  # the line breaks alone took it over
        text = document.text.strip()
    return text, tuple(passages)


def compose_cut(pool: Pool, unit: int, budget: Budget) -> Composed:
    """As much of one unit as fits, cut between words unless even its first word is too long."""
    owner, start, end = pool.place(unit)
    document = pool.documents[owner]
    words = document.tokens.word_starts
    between_words = [*words[(words > start) & (words < end)].tolist(), end]
    first_token = int(document.tokens.starts[pool.first_tokens[unit]])
    cuts = [cut for cut in between_words if cut > first_token]

    def last_that_fits(cuts: Sequence[int]) -> int | None:
        fitting = bisect.bisect_right(
            cuts,
            budget.amount,
            key=lambda cut: measure(unwrap_span(document.text, start, cut).rstrip(), budget),
        )
        return cuts[fitting - 1] if fitting else None

    stop = last_that_fits(cuts)
    if stop is None:
        start = first_token
        stop = last_that_fits(range(start + 1, cuts[0] + 1))
    if stop is None:
        raise OptionError(
            f"a budget of {budget.amount} {budget.unit} has no room for one character; give more"
        )
    passage = make_passage(pool.documents, owner, start, start + len(document.text[start:stop].rstrip()), 0.0)
    return _line(pool.documents, passage), (passage,)


def make_passage(documents: Sequence[Document], owner: int, start: int, end: int, score: float) -> Passage:
    document = documents[owner]
    return Passage(
        document.text[start:end], start, end, score, document.source, document.locate(start), owner
    )


def _line(documents: Sequence[Document], passage: Passage) -> str:
    return unwrap_span(documents[passage.document].text, passage.start, passage.end)


def _close(line: str) -> str:
    """Put a full stop in place of the pause that ends a line of clauses."""
    stop = "。" if any(map(is_wide, line)) else "."
    return _LAST_PAUSE.sub(rf"{stop}\1", line)

"""From a model's drafts to whole sentences within a budget."""

from collections.abc import Sequence

from gistline.core.budget import Budget
from gistline.extract.extractor import Extractor
from gistline.extract.wording import PRONOUN
from gistline.generate.generator import Draft
from gistline.text.blocks import Block, Kind
from gistline.text.document import Document
from gistline.text.measure import measure
from gistline.text.overlap import overlap
from gistline.text.sentences import split_sentences
from gistline.text.tokens import tokenize

_REPEAT = 0.9  # overlap of words with an earlier sentence


def whole_sentences(draft: Draft) -> list[str]:
    """The draft's sentences, less one that a length limit cut off."""
    document = _as_prose(draft.text)
    sentences = [document.text[start:end] for start, end in document.sentences]
    if sentences and not draft.finished and not _is_closed(sentences[-1]):
        sentences.pop()
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def fit(drafts: Sequence[Draft], budget: Budget | None) -> list[str]:
    """The drafts' sentences that the budget allows, in order and none twice; there may be none.

    Every draft's first sentence goes before any draft's second, so that no part of the source is crowded out.
    """
    offered = [
        (rank, part, sentence)
        for part, draft in enumerate(drafts)
        for rank, sentence in enumerate(whole_sentences(draft))
    ]
    kept: dict[tuple[int, int], str] = {}
    said: list[set[int]] = []
    for rank, part, sentence in sorted(offered):
        words = _words(sentence)
        trial = dict(sorted((kept | {(part, rank): sentence}).items()))
        fits = budget is None or measure("\n".join(trial.values()), budget) <= budget.amount
        dangles = rank > 0 and not kept and PRONOUN.match(sentence)
        if fits and not dangles and _is_new(words, said):
            kept = trial
            said.append(words)
    if kept or budget is None:
        return list(kept.values())
    return _clauses(offered[0][2] if offered else " ".join(drafts[0].text.split()), budget)


def top_up(sentences: Sequence[str], spare: Sequence[str], wanted: int) -> list[str]:
    """`sentences`, brought up to the `wanted` number by the `spare` ones that are least like them."""
    said = [_words(sentence) for sentence in sentences]
    by_novelty = sorted(
        spare, key=lambda line: max((overlap(_words(line), words) for words in said), default=0)
    )
    added = [line for line in by_novelty if line not in sentences][: wanted - len(sentences)]
    return [*sentences, *(line for line in spare if line in added)]


def _clauses(sentence: str, budget: Budget) -> list[str]:
    """The clauses of a sentence that fit, closed as a sentence; nothing, if it would have to break off."""
    if not any(map(str.isalnum, sentence)):
        return []
    lines = Extractor("lead", {}).extract([_as_prose(sentence)], budget).text.splitlines()
    return lines if _is_closed(lines[-1]) else []


def _as_prose(text: str) -> Document:
    blocks, start = [], 0
    for line in text.splitlines(keepends=True):
        blocks.append(Block(start, start + len(line), Kind.PROSE))
        start += len(line)
    return Document(text, blocks=blocks)


def _is_closed(sentence: str) -> bool:
    """Whether another sentence could follow, as none can after "Mr."."""
    continued = f"{sentence} Zed"
    return next(split_sentences(continued, 0, len(continued)))[1] <= len(sentence)


def _words(sentence: str) -> set[int]:
    return set(tokenize([sentence])[0].terms.tolist())


def _is_new(words: set[int], said: Sequence[set[int]]) -> bool:
    return all(len(words) > 2 * len(earlier) or overlap(words, earlier) <= _REPEAT for earlier in said)

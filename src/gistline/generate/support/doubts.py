"""Reasons to check a generated sentence against the source."""

from collections.abc import Iterator

import numpy as np

from gistline.generate.support.cover import Cover
from gistline.generate.support.facts import Fact, find_facts, locate
from gistline.generate.support.source import Source
from gistline.text.spans import Ints
from gistline.text.tokens import Tokens, tokenize

_LEAST_SUPPORT = 0.3
_REACH = 4  # tokens compared on each side of a fact
_LEAST_AGREEMENT = 3
_MARGIN = 2
_STRAY = 0.6


def find_doubts(text: str, tokens: Tokens, cover: Cover, source: Source, language: str) -> list[str]:
    facts = find_facts(text, tokens, language)
    places = [locate(fact, source) for fact in facts]
    rivals = [
        rival
        for rival in _facts_in(cover, source, language)
        if not any(_are_one(rival, fact) for fact in facts)
    ]
    doubts = []
    for fact, positions in zip(facts, places, strict=True):
        if positions is None:
            doubts.append(f'the source lacks "{fact.text}"')
        elif not len(positions):
            continue
        elif rival := _displaced(fact, positions, rivals, tokens, source):
            doubts.append(f'the source has "{rival.text}" where this has "{fact.text}"')
        elif _is_stray(fact, positions, tokens, source):
            doubts.append(f'the source has "{fact.text}" only in another connection')
    if cover.share < _LEAST_SUPPORT:
        doubts.append("little of its wording is in the source")
    return list(dict.fromkeys(doubts))


def _facts_in(cover: Cover, source: Source, language: str) -> Iterator[Fact]:
    """The facts of the supporting sentences, with their tokens as positions in the source."""
    starts = [source.sentences.starts[sentence] for sentence in cover.shares]
    texts = [
        source.text[start : source.sentences.ends[sentence]] for start, sentence in zip(starts, cover.shares)
    ]
    for start, text, tokens in zip(starts, texts, tokenize(texts) if texts else [], strict=True):
        shift = int(source.tokens.ends.searchsorted(start, "right"))
        for fact in find_facts(text, tokens, language):
            yield Fact(fact.text, fact.first + shift, fact.last + shift, fact.terms, fact.number)


def _are_one(rival: Fact, fact: Fact) -> bool:
    if fact.number is not None and rival.number is not None:
        return fact.number.agrees_with(rival.number)
    return not set(rival.terms).isdisjoint(fact.terms)


def _displaced(
    fact: Fact, positions: Ints, rivals: list[Fact], tokens: Tokens, source: Source
) -> Fact | None:
    """The other name or number that the source has amid this fact's neighbouring words, if there is one."""
    before, after = _agreement(fact, positions, positions + 1, tokens, source)
    own = before.max() + after.max() if fact.last - fact.first > 1 else (before + after).max()
    best, needed = None, max(_LEAST_AGREEMENT, own + _MARGIN)
    for rival in rivals:
        if (rival.number is None) == (fact.number is None):
            agreement = sum(
                _agreement(fact, np.array([rival.first]), np.array([rival.last]), tokens, source)
            )[0]
            is_alias = fact.number is None and np.any(
                (positions >= rival.first - 1) & (positions <= rival.last)
            )
            if agreement >= needed and not is_alias:
                best, needed = rival, agreement + 1
    return best


def _agreement(fact: Fact, firsts: Ints, lasts: Ints, tokens: Tokens, source: Source) -> tuple[Ints, Ints]:
    """For each stretch of the source, how many tokens before it and after it match those beside the fact."""
    before, after = tokens.terms[: fact.first][::-1][:_REACH], tokens.terms[fact.last :][:_REACH]
    leftward = source.terms.take(firsts[:, None] - 1 - np.arange(len(before)), mode="wrap")
    rightward = source.terms.take(lasts[:, None] + np.arange(len(after)), mode="wrap")
    return (leftward == before).cumprod(1).sum(1), (rightward == after).cumprod(1).sum(1)


def _is_stray(fact: Fact, positions: Ints, tokens: Tokens, source: Source) -> bool:
    """Whether the source never has the fact near anything else that the sentence says."""
    others = set(tokens.terms[tokens.is_content].tolist()) - set(fact.terms)
    holders = [np.unique(source.sentence_at[source.positions([term])]) for term in others]
    if len(others) < 3:
        return False
    held = np.bincount(np.concatenate(holders), minlength=len(source.sentences))
    return bool(held[source.sentence_at[positions]].max() == 0 and held.max() >= _STRAY * len(others))

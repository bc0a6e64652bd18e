"""Reasons to check a generated sentence against the source."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from gistline.generate.support.cover import Cover
from gistline.generate.support.facts import Fact, find_facts, locate
from gistline.generate.support.source import Source
from gistline.text.spans import Ints
from gistline.text.tokens import Tokens, tokenize

_LEAST_SUPPORT = 0.3  # of a sentence's content words

# A fact has displaced another where the tokens around it stand around the other in the source.
_REACH = 4  # tokens compared on each side
_NAME_AGREEMENT, _NUMBER_AGREEMENT = 3, 2  # how many must agree
_MARGIN = 2  # and how many more than around any mention of the fact itself

# A fact has strayed where a source sentence has this share of the other words, and none near it has any.
_STRAY_SHARE = 0.7
_STRAY_WORDS = 3  # fewer other words than this tell nothing


def find_doubts(text: str, tokens: Tokens, cover: Cover, source: Source, language: str) -> list[str]:
    facts = find_facts(text, tokens, language)
    in_support = _facts_in(cover, source, language) if facts else ()
    rivals = [rival for rival in in_support if not any(_are_one(rival, fact) for fact in facts)]
    doubts = []
    for fact in facts:
        positions = locate(fact, source)
        if positions is None:
            doubts.append(f'the source lacks "{fact.text}"')
        elif not len(positions):
            continue
        elif rival := _displaced(fact, positions, rivals, tokens, source):
            doubts.append(f'the source has "{rival.text}" where this has "{fact.text}"')
        elif _has_strayed(fact, positions, tokens, source):
            doubts.append(f'the source has "{fact.text}" only in another connection')
    if cover.share < _LEAST_SUPPORT:
        doubts.append("little of its wording is in the source")
    return list(dict.fromkeys(doubts))


def _facts_in(cover: Cover, source: Source, language: str) -> Iterator[Fact]:
    """The facts of the supporting sentences, with their tokens as positions in the source."""
    for sentence in cover.shares:
        start = source.sentences.starts[sentence]
        text = source.text[start : source.sentences.ends[sentence]]
        shift = int(source.tokens.ends.searchsorted(start, "right"))
        for fact in find_facts(text, tokenize([text])[0], language):
            yield dataclasses.replace(fact, first=fact.first + shift, last=fact.last + shift)


def _are_one(rival: Fact, fact: Fact) -> bool:
    if fact.number is not None and rival.number is not None:
        return fact.number.agrees_with(rival.number)
    is_short_form = (rival.text.isupper() or fact.text.isupper()) and _initials(rival) == _initials(fact)
    return is_short_form or not set(rival.terms).isdisjoint(fact.terms)


def _initials(name: Fact) -> str:
    """What "U.S." and "United States" have in common."""
    if name.text.isupper():
        return name.text.replace(".", "")
    return "".join(word[0] for word in name.text.upper().split())


def _displaced(
    fact: Fact, positions: Ints, rivals: list[Fact], tokens: Tokens, source: Source
) -> Fact | None:
    """The other name or number that the source has amid this fact's neighbouring words, if there is one."""
    is_name = fact.number is None
    before, after = _agreement(fact, positions, positions + 1, tokens, source)
    # Of a fact of several tokens, one position has the words before it and another the words after.
    own = before.max() + after.max() if fact.last - fact.first > 1 else (before + after).max()
    best, needed = None, max(_NAME_AGREEMENT if is_name else _NUMBER_AGREEMENT, own + _MARGIN)
    for rival in rivals:
        is_alias = is_name and np.any((positions >= rival.first - 2) & (positions <= rival.last + 1))
        if (rival.number is None) == is_name and not is_alias:
            before, after = _agreement(fact, np.array([rival.first]), np.array([rival.last]), tokens, source)
            if (agreement := before[0] + after[0]) >= needed:
                best, needed = rival, agreement + 1
    return best


def _agreement(fact: Fact, firsts: Ints, lasts: Ints, tokens: Tokens, source: Source) -> tuple[Ints, Ints]:
    """For each stretch of the source, how many tokens before it and after it match those beside the fact."""
    before, after = tokens.terms[: fact.first][::-1][:_REACH], tokens.terms[fact.last :][:_REACH]
    leftward = source.terms.take(firsts[:, None] - 1 - np.arange(len(before)), mode="wrap")
    rightward = source.terms.take(lasts[:, None] + np.arange(len(after)), mode="wrap")
    return (leftward == before).cumprod(1).sum(1), (rightward == after).cumprod(1).sum(1)


def _has_strayed(fact: Fact, positions: Ints, tokens: Tokens, source: Source) -> bool:
    """Whether the source has the rest of the sentence, but never has the fact near any of it."""
    others = set(tokens.terms[tokens.is_content].tolist()) - set(fact.terms)
    if len(others) < _STRAY_WORDS:
        return False
    holders = np.concatenate([source.sentences_with([term]) for term in others])
    held = np.bincount(holders, minlength=len(source.sentences) + 1)
    mentions = source.sentence_at[positions]
    is_near = held[mentions].any() or held[mentions + 1].any()  # the next sentence may say "he"
    return not is_near and held.max() >= _STRAY_SHARE * len(others)

"""The names and numbers of a sentence, and where the source has each."""

import itertools
import os
import re
from dataclasses import dataclass

import numpy as np

from gistline.generate.support.names import find_names, is_common
from gistline.generate.support.numbers import Number, find_numbers
from gistline.generate.support.source import Source, plain_spelling
from gistline.text.characters import is_wide
from gistline.text.spans import Ints
from gistline.text.tokens import Tokens, tokenize

_WORD = re.compile(r"(?:[A-Z]\.){1,8}[A-Z]\b|[^\W_]+")
# The countries whose names in the news are neither kin nor initials of each other.
_OTHER_NAMES = (
    re.compile(r"\b(?:(?i:u\.s|usa|united|america|americans?)|US|us\Z)\b"),
    re.compile(r"\b(?:u\.?k|britain|british|britons?)\b", re.IGNORECASE),
)
_PLACE_RANKS = tuple("省市县縣区區州镇鎮")
_SHARED_LETTERS = 4
_NAME_REACH = 3  # tokens, which leaves room for middle names
_NOWHERE: Ints = np.zeros(0, np.int64)


@dataclass(frozen=True, slots=True)
class Fact:
    """A name or a number, which is the tokens `first` to `last` (not included) of its sentence."""

    text: str
    first: int
    last: int
    terms: tuple[int, ...]
    number: Number | None = None


def find_facts(text: str, tokens: Tokens, language: str) -> list[Fact]:
    """The facts of the sentence `text`, in order."""
    terms = tokens.terms.tolist()
    facts = []
    for number in find_numbers(text):
        first = int(tokens.ends.searchsorted(number.start, "right"))
        last = int(tokens.starts.searchsorted(number.end))
        if number.is_claim:
            facts.append(Fact(text[number.start : number.end], first, last, tuple(terms[first:last]), number))
    in_numbers = {index for fact in facts for index in range(fact.first, fact.last)}
    for first, last in find_names(text, tokens, language):
        if not in_numbers.issuperset(range(first, last)):
            name = text[tokens.starts[first] : tokens.ends[last - 1]]
            facts.append(Fact(name, first, last, tuple(terms[first:last])))
    return sorted(facts, key=lambda fact: fact.first)


def locate(fact: Fact, source: Source) -> Ints | None:
    """Where the source has a fact or any word of it; none, rather than empty, if it lacks the fact."""
    if fact.number is not None:
        found = source.positions_of_number(fact.number)
        return found if len(found) else None
    if is_wide(fact.text[0]):
        return _locate_chinese(fact, source)
    words = [word.replace(".", "") for word in _WORD.findall(fact.text)]
    places = {word: _locate_word(word, source) for word in words}
    # A title or a common noun may be added to a name that the source has: "President Obama", "Nile River".
    telling = [word for word in words if not is_common(word) or word.isupper()] or words
    needed = [place for word in telling if (place := places[word]) is not None]
    if len(needed) < len(telling) or not _stand_together([found for found in needed if len(found)]):
        return None
    return np.unique(np.concatenate([_NOWHERE, *needed]))


def _stand_together(places: list[Ints]) -> bool:
    """Whether two words of a name are ever close in the source, as those of two people's names are not."""
    return len(places) < 2 or any(
        np.any(first.searchsorted(second + _NAME_REACH, "right") > first.searchsorted(second - _NAME_REACH))
        for first, second in itertools.combinations(places, 2)
    )


def _locate_word(word: str, source: Source) -> Ints | None:
    plain = plain_spelling(word)
    if word.isupper():
        dotted = [match.start() for match in re.finditer(r"\b" + r"\.?".join(word) + r"\b", source.text)]
        if dotted or word in source.initials:
            return source.tokens.starts.searchsorted(np.array(dotted, np.int64))
    terms = {term for spelling, term in source.terms_starting(plain[:3]) if _are_kin(plain, spelling)}
    terms.update(tokenize([word])[0].terms[:1].tolist())
    found = np.unique(np.concatenate([_NOWHERE, *(source.positions([term]) for term in terms)]))
    if len(found):
        return found
    others = next((others for others in _OTHER_NAMES if others.fullmatch(plain)), None)
    return _NOWHERE if others and others.search(source.text) else None


def _are_kin(word: str, other: str) -> bool:
    """Whether two words differ only in a short ending, as Italy and Italian do."""
    shared = len(os.path.commonprefix([word, other]))  # noqa: RUF071 (these are words)
    shorter, longer = sorted((word, other), key=len)
    return word == other or (
        shared >= max(_SHARED_LETTERS, len(shorter) - 2)
        and longer.endswith(("an", "ans", "ish", "ese", "i", "is", "ic"))
    )


def _locate_chinese(fact: Fact, source: Source) -> Ints | None:
    has_rank = len(fact.text) > 2 and fact.text.endswith(_PLACE_RANKS)  # 浙江省 is 浙江
    if len(found := source.positions(fact.terms[:-1] if has_rank else fact.terms)):
        return found
    # A short form keeps some characters of the full one, in order: 北大 for 北京大学.
    found = source.positions(fact.terms[:1])
    for term in fact.terms[1:]:
        following = source.positions([term])
        found = following[found.searchsorted(following) > found.searchsorted(following - 4)]
    return found if len(found) else None

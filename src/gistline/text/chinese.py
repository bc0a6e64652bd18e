"""What a dictionary of Chinese words tells about a stretch of text. It loads on first use, in about 0.1 s."""

import re
from typing import Literal

Lack = Literal["subject", "predicate"]

# jieba's tags, by their first letter: nouns and names, pronouns, abbreviations, Latin words, unknown words.
_NOMINAL = "nrjex"
_PREDICATIVE = "vailz"
_NOT_CHINESE = re.compile("[\ud800-\udfff\\s]")
_OPENING = 40  # characters in which a clause shows its build


def tag(text: str) -> list[tuple[str, str]]:
    """Each word of `text`, white space left out, with its part of speech."""
    import rjieba

    words: list[tuple[str, str]] = rjieba.tag(_NOT_CHINESE.sub("", text))
    return words


def clause_lacks(clause: str) -> Lack | None:
    """What keeps a clause from standing as a sentence, if anything."""
    parts = [part for word, part in tag(clause[:_OPENING]) if word[0].isalnum()]
    first = next((part for part in parts if part[0] in _NOMINAL + _PREDICATIVE + "p" and part[0] != "a"), "v")
    if first[0] not in _NOMINAL and first != "vn":
        return "subject"
    if len(clause) < _OPENING and not any(part[0] in _PREDICATIVE + "m" for part in parts):
        return "predicate"
    return None


def word_at(text: str, offset: int) -> tuple[str, str]:
    """The word that holds the character at `offset`, with its part of speech."""
    before = _NOT_CHINESE.sub("", text[max(offset - 16, 0) : offset])[-6:]
    words, passed = tag(before + _NOT_CHINESE.sub("", text[offset : offset + 16])[:8]), 0
    for word, part in words:
        passed += len(word)
        if passed > len(before):
            return word, part
    return words[-1]

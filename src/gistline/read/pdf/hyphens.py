"""Whether a hyphen at a line's end is the word's ("well-known") or the typesetter's ("infor-mation").

A PDF doesn't say. The rest of the document is asked first, and then an English word list.
"""

import functools
import itertools
import re
from collections.abc import Mapping

from gistline.read.pdf.spelling import SOFT_HYPHEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"(?:\w+-)*[^\W\d_]{2,}(?=-$)")
_HYPHENATING_PROGRAM = re.compile(r"tex|dvi|roff|indesign|quark|typst|framemaker", re.IGNORECASE)
_HYPHENATED_PREFIXES = frozenset({"non", "anti", "semi", "ex", "mid"})
_ENDINGS = frozenset(
    {"ing", "able", "ness", "less", "ism", "ist", "ion", "ions", "ton", "son", "man", "age", "ally"}
)
_BRITISH = (("our", "or"), ("ise", "ize"), ("isi", "izi"), ("isa", "iza"), ("tre", "ter"), ("ence", "ense"))
_RARE = 50  # the count that the word list gives to words it has never seen in use
_LONGEST_WORD = 60


class Hyphens:
    def __init__(self, lines: list[str], producer: str) -> None:
        breaks = set()
        whole = list(lines)
        for index, (line, following) in enumerate(itertools.pairwise(lines)):
            if halves := _halves(line, following):
                breaks.add(halves)
                # The halves themselves are no evidence of being words.
                whole[index] = whole[index].rpartition(" ")[0]
                whole[index + 1] = following.partition(" ")[2]
        self._words = set(_WORD.findall(" ".join(set(" ".join(whole).lower().split())))) if breaks else set()
        self._words |= {part for word in self._words for part in word.split("-")}
        # Word processors and browsers break lines only at real hyphens, unless they are told otherwise.
        self._hyphenates = bool(_HYPHENATING_PROGRAM.search(producer)) or (
            3 * sum(map(self._is_surely_one_word, breaks)) > len(breaks)
        )

    def without_break(self, line: str, following: str) -> str | None:
        """The line without its last character, if that only breaks a word."""
        halves = _halves(line, following)
        return line[:-1] if line.endswith(SOFT_HYPHEN) or (halves and self._only_breaks(*halves)) else None

    def _only_breaks(self, head: str, tail: str) -> bool:
        if not self._hyphenates:
            return self._is_surely_one_word((head, tail))
        if f"{head}-{tail}" in self._words:
            return False
        last, first = head.rpartition("-")[2], tail.partition("-")[0]
        if self._is_word(last + first):
            return True
        if "-" in head + tail:  # as in "state-of-the-art", which is broken at its own hyphens
            return False
        could_be_compound = head in _HYPHENATED_PREFIXES or self._is_common_word(head)
        return not (could_be_compound and tail not in _ENDINGS and self._is_common_word(tail))

    def _is_surely_one_word(self, halves: tuple[str, str]) -> bool:
        head, tail = halves
        if f"{head}-{tail}" in self._words:
            return False
        return head + tail in self._words or (self._is_word(head + tail) and not self._is_word(tail))

    def _is_word(self, word: str) -> bool:
        return word in self._words or _frequency(word) > 0

    def _is_common_word(self, word: str) -> bool:
        return len(word) > 2 and (word in self._words or _frequency(word) > _RARE)


def _frequency(word: str) -> int:
    spellings = [word, *(word.replace(british, american) for british, american in _BRITISH)]
    return max(_english().get(spelling, 0) for spelling in spellings)


@functools.cache
def _english() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """The letters on either side of a line-end hyphen, unless their case shows two words ("anti-Roman")."""
    head = _HEAD.search(line[-_LONGEST_WORD:].rpartition(" ")[2]) if line.endswith("-") else None
    tail = _WORD.match(following) if head else None
    if not head or not tail or head[0].isupper() != tail[0].isupper() or tail[0].istitle():
        return None
    return head[0].lower(), tail[0].lower()

"""Whether a hyphen at a line's end belongs to the word ("well-known") or to the typesetter ("infor-mation").

A PDF doesn't say, so the rest of the document is the dictionary.
"""

import itertools
import re

import Stemmer

from gistline.read.pdf.spelling import SOFT_HYPHEN

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"(?:\w+-)*[^\W\d_]{2,}(?=-$)")
_ENDING = re.compile(
    r"(?:[ts]ions?|ings?|ments?|ly|ers?|ed|i?ty|ties|ness|[ae]nces?|tives?|tures?|ous|cal|ble)$"
)
_HYPHENATING_PROGRAM = re.compile(r"tex|dvi|roff|indesign|quark|typst|framemaker|distiller", re.IGNORECASE)
_USUALLY_HYPHENATED_HEADS = frozenset(
    "self well long short high low full half non cross large small real open two three four five six seven eight "
    "nine first second third twenty thirty forty fifty ill best so".split()
)
_USUALLY_HYPHENATED_TAILS = frozenset(
    "based known term scale level specific related free wide driven year day time old up off".split()
)
_USUALLY_CLOSED_HEADS = frozenset(
    "over under with out some any every there where after inter counter how through them for per pro con".split()
)
_LONGEST_WORD = 60


class Hyphens:
    def __init__(self, lines: list[str], producer: str) -> None:
        self._stem = Stemmer.Stemmer("english").stemWord
        breaks = {}
        whole = list(lines)
        for index, (line, following) in enumerate(itertools.pairwise(lines)):
            if halves := _halves(line, following):
                breaks[halves] = None
                # The halves themselves are no evidence of being words.
                whole[index] = whole[index].rpartition(" ")[0]
                whole[index + 1] = following.partition(" ")[2]
        self._words = set(_WORD.findall(" ".join(set(" ".join(whole).lower().split())))) if breaks else set()
        self._words |= {part for word in self._words for part in word.split("-")}
        self._stems = set(map(self._stem, self._words))
        verdicts = [self._evidence(*halves) for halves in breaks]
        self._hyphenates = bool(_HYPHENATING_PROGRAM.search(producer)) or (
            2 * verdicts.count(True) > verdicts.count(False)
        )

    def without_break(self, line: str, following: str) -> str | None:
        """The line without its last character, if that only breaks a word."""
        halves = _halves(line, following)
        return line[:-1] if line.endswith(SOFT_HYPHEN) or (halves and self._only_breaks(*halves)) else None

    def _only_breaks(self, head: str, tail: str) -> bool:
        if (verdict := self._evidence(head, tail)) is not None:
            return verdict
        if not self._hyphenates:
            return False
        if head in _USUALLY_CLOSED_HEADS or min(len(head), len(tail)) < 3:
            return tail not in _USUALLY_HYPHENATED_TAILS or len(head) < 4
        is_known = [self._stem(half) in self._stems for half in (head, tail)]
        if head in _USUALLY_HYPHENATED_HEADS:
            return len(tail) < 4 and not is_known[1]
        return not (tail in _USUALLY_HYPHENATED_TAILS or all(is_known))

    def _evidence(self, head: str, tail: str) -> bool | None:
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        last, first = head.rpartition("-")[2], tail.partition("-")[0]
        if "-" in head + tail:  # as in "state-of-the-art", which is broken at its own hyphens if it can be
            return last + first in self._words
        return True if self._stem(head + tail) in self._stems or _ENDING.match(tail) else None


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """The letters on either side of a line-end hyphen, unless their case shows two words ("anti-Roman")."""
    head = _HEAD.search(line[-_LONGEST_WORD:].rpartition(" ")[2]) if line.endswith("-") else None
    tail = _WORD.match(following)
    if not head or not tail or head[0].isupper() != tail[0].isupper() or tail[0].istitle():
        return None
    return None if tail[0] in ("and", "or") else (head[0].lower(), tail[0].lower())

"""What the parser sees: each unit, each break between units, and the shape of the top of the stack."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

import numpy as np

from gistline.discourse.classifier import Bag
from gistline.discourse.transitions import Subtree
from gistline.discourse.words import Words, describe
from gistline.text.lines import CLOSERS, STOPS

UNMARKED, COMMA, COLON, STOP, EDGE = range(5)  # how strongly a break is punctuated

_STOPS = frozenset(STOPS)
_OPENING_BRACKETS = frozenset("([【《")
_CLOSING_BRACKETS = frozenset(")]】》")
_REACHES = (1, 4, 12)  # in units: how far apart two uses of a word may be and still tie the text together


class ParserFeatures:
    """The features of one document. Break `i` lies before unit `i`, and a last one after the last unit."""

    def __init__(self, units: Sequence[Words]) -> None:
        self._units = [unit if unit.forms else Words([" "], [" "]) for unit in units]
        self._content = [frozenset(unit.content()) for unit in units]
        self._marks = [EDGE, *map(punctuation_level, units[:-1]), EDGE]
        self._sentences = list(accumulate(mark >= STOP for mark in self._marks))
        self._words = [0, *accumulate(len(unit.forms) for unit in units)]
        self._nesting = [0, *_nesting(units)]

    def bags(self) -> Iterator[Bag]:
        """A bag for each unit, an empty one for the end of the text, then one for each break."""
        return chain(map(describe, self._units), [[]], self._break_bags())

    def slots(self, left: Subtree, right: Subtree) -> list[int]:
        """Which of `bags` a step looks at."""
        breaks = len(self._units) + 1
        return [
            *(left.start, left.end - 1, left.head),
            *(right.start, right.end - 1, right.head),
            right.end,
            *(breaks + left.start, breaks + right.start, breaks + right.end),
        ]

    def state(self, left: Subtree, right: Subtree) -> Bag:
        """The step's own bag, which fills its last slot."""
        start, split, end = left.start, right.start, right.end
        marks, words, sentences, nesting = self._marks, self._words, self._sentences, self._nesting
        frame = f"{marks[start]}{marks[split]}{marks[end]}"
        across = "S" if marks[split] >= STOP else "s"
        left_size, right_size = split - start, end - split
        left_sentences = _bucket(sentences[split - 1] - sentences[start])
        right_sentences = _bucket(sentences[end - 1] - sentences[split])
        return [
            f"frame {frame} {left_size > 1} {right_size > 1}",
            f"left frame {frame} {left.nuclearity}",
            f"right frame {frame} {right.nuclearity}",
            f"nesting {nesting[start]}{nesting[split]}{nesting[end]}",
            f"sentences {left_sentences} {right_sentences} {marks[end] >= STOP}",
            f"before {_bucket(start)}",
            f"after {_bucket(len(self._units) - end)}",
            f"{across} left {_bucket(left_size)}",
            f"{across} right {_bucket(right_size)}",
            f"{across} sizes {left_size.bit_length()} {right_size.bit_length()}",
            f"{across} left words {(words[split] - words[start]).bit_length()}",
            f"{across} right words {(words[end] - words[split]).bit_length()}",
            f"{across} labels {left.nuclearity} {right.nuclearity}",
            f"{across} left head {_bucket(left.head - start)}",
            f"{across} right head {_bucket(right.head - split)}",
            f"{across} heads share {not self._content[left.head].isdisjoint(self._content[right.head])}",
            f"{across} like left {self._likeness(start, split)}",
            f"{across} like next {self._likeness(split, end)}",
        ]

    def _break_bags(self) -> Iterator[Bag]:
        units, marks = self._units, self._marks
        ties = _ties(self._content)
        for index, mark in enumerate(marks):
            bag = [
                f"break {mark}",
                f"breaks {marks[max(index - 1, 0) : index + 2]}",
                f"in {self._nesting[index]}",
            ]
            if 0 < index < len(units):
                bag += [
                    f"ties {reach} {mark >= STOP} {strengths[index]}" for reach, strengths in ties.items()
                ]
                bag.append(f"like {self._likeness(index - 1, index)}")
                bag.append(f"tags across {units[index - 1].tags[-1]} {units[index].tags[0]}")
                bag.append(f"word after {mark} {units[index].forms[0]}")
            yield bag

    def _likeness(self, first: int, second: int) -> int:
        """How alike two units begin, as the items of a list do."""
        if second == len(self._units):
            return -1
        one, other = self._units[first], self._units[second]
        return 2 * (one.forms[0] == other.forms[0]) + (one.tags[:2] == other.tags[:2])


def punctuation_level(unit: Words) -> int:
    """How strongly the end of a unit is marked, looking past closing quotation marks and brackets."""
    for form in reversed(unit.forms[-3:]):
        if form in _STOPS:
            return STOP
        if form in (";", ":"):
            return COLON
        if form == ",":
            return COMMA
        if form not in CLOSERS:
            break
    return UNMARKED


def _bucket(count: int) -> int:
    return count if count < 5 else min(count.bit_length() + 2, 9)


def _nesting(units: Sequence[Words]) -> Iterator[int]:
    """After each unit: 1 within brackets, 2 within quotation marks, 3 within both."""
    brackets = quotes = 0
    for forms, _ in units:
        opened = sum(map(_OPENING_BRACKETS.__contains__, forms)) - sum(
            map(_CLOSING_BRACKETS.__contains__, forms)
        )
        brackets = max(brackets + opened, 0)
        quotes += forms.count('"')
        yield (brackets > 0) + 2 * (quotes % 2)


def _ties(content: Sequence[frozenset[str]]) -> dict[int, list[int]]:
    """For each reach and break, how many repeated words span it, on a log scale around the text's mean."""
    spread = Counter(chain(*content))
    last_seen: dict[str, int] = {}
    links = [(0, 0, 0.0)]
    for index, words in enumerate(content):
        for word in sorted(words):  # sums of floats must not depend on the hash seed
            if word in last_seen:
                links.append((last_seen[word] + 1, index + 1, math.log((len(content) + 1) / spread[word])))
            last_seen[word] = index
    firsts, stops, weights = map(np.array, zip(*links, strict=True))
    ties = {}
    for reach in _REACHES:
        near = weights * (stops - firsts <= reach)
        size = len(content) + 1
        crossing = np.cumsum(np.bincount(firsts, near, size) - np.bincount(stops, near, size))
        relative = crossing / max(crossing.mean(), 1e-6)
        ties[reach] = np.digitize(relative, (0.01, 0.4, 0.7, 1.0, 1.4, 2.0, 3.0)).tolist()
    return ties

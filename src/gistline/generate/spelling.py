"""From a generator's plain words back to text, in the source's own casing and spacing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from gistline.generate.marks import Piece, pair_marks, usual_quote
from gistline.generate.words import LINE_END, QUOTE, plain_form, spaces_before, split_spellings
from gistline.text.characters import is_wide
from gistline.text.lines import CLOSERS, STOPS
from gistline.text.stopwords import STOP_WORDS

_PAUSES = ",;:-–—，、；："
_PAUSE_OR_STOP = re.compile(r"( ?)[,.](?!\S)")
_CLINGS_LEFT = re.compile(r"[-.,;:!?%)\]/](?!-)|'\w|n't")
_CLINGS_RIGHT = frozenset("-([/$£€#@")


class Speller:
    """Writes words as one source does. A stretch that was copied comes back character for character."""

    def __init__(self, source: str, usual_spelling: Callable[[str], str]) -> None:
        self._spellings = split_spellings(source)
        self.words = [plain_form(spelling) for spelling in self._spellings]
        self._spaces = list(spaces_before(source))
        self._usual_spelling = usual_spelling
        self._quote = usual_quote(self._spellings)
        self._is_cased = source != source.lower()
        spaces = _PAUSE_OR_STOP.findall(source)
        self._is_tokenized = spaces.count(" ") > spaces.count("")
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self._places[word].append(place)

    def spell(self, words: list[str], in_source_order: bool = False) -> str:
        """The text of `words`, one sentence a line. A last sentence that no `LINE_END` follows stays open."""
        sentences = [list(group) for is_end, group in groupby(words, LINE_END.__eq__) if not is_end]
        unfinished = [sentences.pop()] if sentences and words[-1] != LINE_END else []
        if in_source_order:
            sentences.sort(key=self._origin)
        lines = [*(self._close(self._line(sentence)) for sentence in sentences), *map(self._line, unfinished)]
        return "\n".join(filter(None, lines))

    def _line(self, words: Sequence[str]) -> str:
        return self._join(
            pair_marks(list(self._align(words)), self._quote, " " if self._is_tokenized else "")
        )

    def _origin(self, words: Sequence[str]) -> int:
        """Where a sentence's longest stretch starts in the source."""
        return max((self._longest_run(words[n:]) for n in range(len(words))), key=lambda run: run[1])[0]

    def _align(self, words: Sequence[str]) -> Iterator[Piece]:
        """Cover a sentence with the longest stretches of the source, from left to right."""
        done = 0
        while done < len(words):
            word = words[done]
            start, length = self._longest_run(words[done:])
            if length == 1:
                yield Piece(word, self._spelling_inside(word))
            else:
                was_first = done > 0 and word.isalpha() and self._is_first(start)
                spelling = self._spelling_inside(word) if was_first else self._spellings[start]
                yield Piece(word, spelling, None, self._spaced_sides(start))
                for place in range(start + 1, start + length):
                    spelling, space = self._spellings[place], self._spaces[place]
                    yield Piece(self.words[place], spelling, space, self._spaced_sides(place))
            done += length

    def _longest_run(self, words: Sequence[str]) -> tuple[int, int]:
        """The place and the length of the longest stretch of the source that `words` start with."""
        runs = ((place, self._run_length(words, place)) for place in self._places[words[0]])
        return max(runs, key=lambda run: run[1], default=(len(self.words), 1))

    def _run_length(self, words: Sequence[str], place: int) -> int:
        pairs = zip(words, self.words[place : place + len(words)], strict=False)
        return next((n for n, (ours, theirs) in enumerate(pairs) if ours != theirs), len(words))

    def _is_first(self, place: int) -> bool:
        """Whether a word opens a sentence or a quotation, where a capital says nothing about it."""
        return self._spaces[place] == LINE_END or (self.words[place - 1] == QUOTE and not self._spaces[place])

    def _spaced_sides(self, place: int) -> tuple[bool, bool]:
        return bool(self._spaces[place]), bool(self._spaces[place + 1]) or not self.words[place + 1].isalnum()

    def _spelling_inside(self, word: str) -> str:
        """How a word is spelt where it doesn't start a sentence."""
        spellings = [self._spellings[place] for place in self._places[word] if not self._is_first(place)]
        if word in STOP_WORDS and (word in spellings or word != "i" or not self._is_cased):
            return word
        if spellings or self._places[word]:
            return (
                max(spellings, key=spellings.count) if spellings else self._spellings[self._places[word][0]]
            )
        return "I" if word == "i" else self._usual_spelling(word) if self._is_cased else word

    def _join(self, pieces: Sequence[Piece]) -> str:
        parts: list[str] = []
        is_capital_due = self._is_cased
        for word, spelling, space, _ in pieces:
            if parts:
                parts.append(self._seam(parts[-1], spelling) if space is None else space)
            if is_capital_due and word[0].isalnum():
                is_capital_due = False
                spelling = spelling[0].upper() + spelling[1:] if spelling.islower() else spelling
            parts.append(spelling)
        return "".join(parts).lstrip(_PAUSES + " ")

    def _seam(self, left: str, right: str) -> str:
        """The space between two words that the source doesn't have side by side."""
        if is_wide(left[-1]) or is_wide(right[0]):
            return ""
        clings = left in _CLINGS_RIGHT or _CLINGS_LEFT.match(plain_form(right))
        return "" if clings and not self._is_tokenized else " "

    def _close(self, line: str) -> str:
        line = line.rstrip(_PAUSES + " ")
        if not any(map(str.isalnum, line)):
            return ""
        if line.rstrip(CLOSERS + " ")[-1] in STOPS:
            return line[:-1] if line.endswith("..") and not line.endswith("...") else line  # "U.S.."
        return line + ("。" if any(map(is_wide, line)) else " ." if self._is_tokenized else ".")

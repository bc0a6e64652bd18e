"""From a generator's plain words back to text, in the source's own casing and spacing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from gistline.generate.words import LINE_END, QUOTE, plain_form, spaces_before, split_spellings
from gistline.text.characters import is_wide
from gistline.text.lines import CLOSERS, STOPS
from gistline.text.stopwords import STOP_WORDS

_PARTNERS = dict(zip(("“", "‘", "``", "`", *"([《（【「"), ("”", "’", "''", "'", *")]》）】」"), strict=True))
_CLINGS_LEFT = re.compile(r"[-.,;:!?%)\]/]|'\w|n't")
_CLINGS_RIGHT = re.compile(r"[-(\[/$£€#@]$")
_PAUSES = frozenset((*",;:-，、；：", "--"))


@dataclass(frozen=True, slots=True)
class _Piece:
    word: str
    spelling: str
    place: int | None  # in the source, where it was copied together with a neighbour
    space: str | None = None  # before it, where that is settled


class Speller:
    """Writes words as one source does. A stretch that was copied comes back character for character."""

    def __init__(self, source: str, usual_spelling: Callable[[str], str]) -> None:
        self._spellings = split_spellings(source)
        self.words = [plain_form(spelling) for spelling in self._spellings]
        self._spaces = list(spaces_before(source))
        self._usual_spelling = usual_spelling
        self._is_cased = source != source.lower()
        self._is_tokenized = 2 * len(re.findall(r" [,.](?!\S)", source)) > len(
            re.findall(r"[,.](?!\S)", source)
        )
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self._places[word].append(place)

    def spell(self, words: Sequence[str]) -> str:
        """The text of `words`, one sentence a line. A last sentence that `LINE_END` doesn't close stays open."""
        sentences = [list(group) for is_end, group in groupby(words, LINE_END.__eq__) if not is_end]
        lines = [self._join(self._pair_marks(list(self._align(sentence)))) for sentence in sentences]
        closed = len(lines) - (words[-1:] != [LINE_END])
        return "\n".join(filter(None, [*map(self._close, lines[:closed]), *lines[closed:]]))

    def _align(self, words: Sequence[str]) -> Iterator[_Piece]:
        """Cover the sentence with the longest stretches of the source, from left to right."""
        done = 0
        while done < len(words):
            runs = {place: self._run_length(words[done:], place) for place in self._places[words[done]]}
            start = max(runs, key=runs.__getitem__, default=0)
            length = runs.get(start, 1)
            if length == 1:
                yield _Piece(words[done], self._spelling_inside(words[done]), None)
            else:
                was_first = done > 0 and self._spaces[start] == LINE_END
                yield _Piece(
                    words[done],
                    self._spelling_inside(words[done]) if was_first else self._spellings[start],
                    start,
                )
                for place in range(start + 1, start + length):
                    yield _Piece(self.words[place], self._spellings[place], place, self._spaces[place])
            done += length

    def _run_length(self, words: Sequence[str], place: int) -> int:
        pairs = zip(words, self.words[place : place + len(words)], strict=False)
        return next((n for n, (ours, theirs) in enumerate(pairs) if ours != theirs), len(words))

    def _spelling_inside(self, word: str) -> str:
        """How a word is spelt where it doesn't start a sentence."""
        for place in self._places[word]:
            if self._spaces[place] != LINE_END and self.words[place - 1] != QUOTE:
                return self._spellings[place]
        if self._places[word] and word not in STOP_WORDS:
            return self._spellings[self._places[word][0]]
        if not self._is_cased:
            return word
        return "I" if word == "i" else word if word in STOP_WORDS else self._usual_spelling(word)

    def _pair_marks(self, pieces: list[_Piece]) -> list[_Piece]:
        """Make quotation marks and brackets match, and leave out any whose partner was not written."""
        kept: dict[int, _Piece] = dict(enumerate(pieces))
        unclosed: list[int] = []
        for index, piece in enumerate(pieces):
            innermost = pieces[unclosed[-1]] if unclosed else None
            if piece.word == QUOTE:
                is_open = innermost is not None and innermost.word == QUOTE
                if self._is_apostrophe(piece, is_open):
                    continue
                opens = self._opens(piece, is_open)
                closes = is_open and not opens
            elif piece.word in _PARTNERS or piece.word in _PARTNERS.values():
                opens = piece.word in _PARTNERS
                closes = innermost is not None and _PARTNERS.get(innermost.word) == piece.word
            else:
                continue
            if opens:
                unclosed.append(index)
            elif closes:
                self._match(kept, unclosed.pop(), index)
            else:
                del kept[index]
        for index in unclosed:
            del kept[index]
        return [piece if index - 1 in kept else replace(piece, space=None) for index, piece in kept.items()]

    def _match(self, pieces: dict[int, _Piece], opening: int, closing: int) -> None:
        mark = next(
            (left for left, right in _PARTNERS.items() if right == pieces[opening].spelling != "'"),
            pieces[opening].spelling,
        )
        pieces[opening] = replace(pieces[opening], spelling=mark)
        pieces[closing] = replace(pieces[closing], spelling=_PARTNERS.get(mark, mark))
        for inner in (opening + 1, closing):
            if inner in pieces and pieces[inner].space is None and not self._is_tokenized:
                pieces[inner] = replace(pieces[inner], space="")

    def _is_apostrophe(self, quote: _Piece, is_open: bool) -> bool:
        if quote.place is None or quote.spelling not in ("'", "’") or quote.space is None:
            return False
        before, after = self.words[quote.place - 1], self.words[quote.place + 1]
        is_inside = before.isalnum() and after.isalnum() and not quote.space + self._spaces[quote.place + 1]
        return is_inside or (not is_open and before.endswith("s") and (self._is_tokenized or not quote.space))

    def _opens(self, quote: _Piece, is_open: bool) -> bool:
        if quote.place is not None and quote.spelling not in "\"'":
            return quote.spelling in _PARTNERS
        if quote.place is not None and not self._is_tokenized:
            return bool(self._spaces[quote.place]) or not (
                is_open or self._spaces[quote.place + 1] or self.words[quote.place + 1] == LINE_END
            )
        return not is_open

    def _join(self, pieces: list[_Piece]) -> str:
        while pieces and pieces[0].word in _PAUSES:
            pieces = pieces[1:]
        parts: list[str] = []
        is_capital_due = self._is_cased
        for piece in pieces:
            if parts:
                parts.append(self._seam(parts[-1], piece.spelling) if piece.space is None else piece.space)
            parts.append(piece.spelling)
            if is_capital_due and piece.word[0].isalnum():
                is_capital_due = False
                if piece.spelling.islower():
                    parts[-1] = piece.spelling[0].upper() + piece.spelling[1:]
        return "".join(parts)

    def _seam(self, left: str, right: str) -> str:
        """The space between two words that the source doesn't have side by side."""
        if is_wide(left[-1]) or is_wide(right[0]):
            return ""
        clings = _CLINGS_LEFT.match(plain_form(right)) or _CLINGS_RIGHT.match(left)
        return "" if clings and not self._is_tokenized and "--" not in (left, right) else " "

    def _close(self, line: str) -> str:
        if not any(character.isalnum() for character in line):
            return ""
        if line.rstrip(CLOSERS + " ")[-1] in STOPS:
            return line
        line = line.rstrip("".join(_PAUSES) + " ")
        return line + ("。" if any(map(is_wide, line)) else " ." if self._is_tokenized else ".")

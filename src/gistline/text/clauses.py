"""Cutting below the sentence: into clauses at punctuation, and into pieces where there is none."""

import re
from collections.abc import Iterator

from gistline.text.characters import HAN
from gistline.text.spans import Span
from gistline.text.tokens import Tokens

# A pause with what closes after it, or a bracketed stretch, which is matched so as to be passed over.
_PAUSE = re.compile(
    rf"""[(（《【“「][^()（）《》【】“”「」]{{1,30}}[)）》】”」]
    | (?P<pause>(?:[，；：]|[,;:](?=[\s"'”’{HAN}])|\s(?:--|[–—])(?=\s))[”’」』]*+(?:["'](?=\s))?)\s*""",
    re.VERBOSE,
)

# Thai and Lao have no full stop: a space ends a phrase or a sentence.
_THAI_SPACE = re.compile(r"(?<=[\u0e01-\u0eff]) +(?=[\u0e01-\u0eff])")
_SHORTEST_THAI = 60  # characters

_LONGEST_CLAUSE = 90  # tokens; more than this without a pause is speech that nobody punctuated
_LONGEST_SENTENCE = 250
_PIECE = 24
_PIECE_OPENERS = frozenset(
    """
    so and but because now then okay well when if i we you they it this there
    所以 但是 然后 然後 因为 因為 那么 那麼 而且 如果 我们 我們 其实 其實 现在 現在 另外 首先
    """.split()
)


def split_clauses(text: str, start: int, end: int) -> Iterator[Span]:
    """The clauses of one sentence. Each keeps the punctuation that ends it."""
    for match in _PAUSE.finditer(text, start, end):
        if match["pause"] and start < match.start() and match.end() < end:
            yield start, match.end("pause")
            start = match.end()
    yield start, end


def split_thai(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut at the spaces between Thai phrases, into pieces of a sentence's length. Other text stays whole."""
    for space in _THAI_SPACE.finditer(text, start, end - _SHORTEST_THAI // 2):
        if space.start() - start >= _SHORTEST_THAI:
            yield start, space.start()
            start = space.end()
    yield start, end


def split_run_on(text: str, start: int, end: int, tokens: Tokens) -> list[Span]:
    """A sentence as it is or, if it is longer than anybody writes one, in pieces of a sentence's length."""

    def size(span: Span) -> int:
        first, last = tokens.starts.searchsorted(span).tolist()
        return int(last - first)

    if size((start, end)) <= _LONGEST_CLAUSE:
        return [(start, end)]
    clauses = list(split_clauses(text, start, end))
    if size((start, end)) <= _LONGEST_SENTENCE and max(map(size, clauses)) <= _LONGEST_CLAUSE:
        return [(start, end)]
    pieces: list[Span] = []
    for clause in clauses:
        if size(clause) > _LONGEST_CLAUSE:
            pieces += _split_speech(text, *clause, tokens)
        elif pieces and size(pieces[-1]) < _PIECE:
            pieces[-1] = (pieces[-1][0], clause[1])
        else:
            pieces.append(clause)
    return pieces


def _split_speech(text: str, start: int, end: int, tokens: Tokens) -> Iterator[Span]:
    """Cut between words, if possible before one with which speakers start a new thought."""
    words, all_tokens = (
        cuts[slice(*cuts.searchsorted((start, end)))].tolist() for cuts in (tokens.word_starts, tokens.starts)
    )
    if 2 * len(words) < len(all_tokens):  # not even spaces
        words = all_tokens
    index = 0
    while len(words) - index > 2 * _PIECE:
        choices = range(index + _PIECE * 2 // 3, index + _PIECE * 3 // 2)
        index = next((choice for choice in choices if _opens_piece(text, words[choice])), index + _PIECE)
        yield start, start + len(text[start : words[index]].rstrip())
        start = words[index]
    yield start, end


def _opens_piece(text: str, offset: int) -> bool:
    word = text[offset : offset + 10].split(maxsplit=1)[0].lower()
    return (word if word.isascii() else word[:2]) in _PIECE_OPENERS

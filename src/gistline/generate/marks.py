"""Quotation marks and brackets in a generated sentence: each gets its partner, or goes.

A quotation whose end was not written is not closed for it, since nothing tells where it would end.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gistline.generate.words import QUOTE

_QUOTES = {"“": "”", "``": "''", '"': '"', "‘": "’", "`": "'", "'": "'"}
_BRACKETS = dict(zip("([（【《「『", ")]）】》」』", strict=True))
_OPENING_QUOTES = {closing: opening for opening, closing in _QUOTES.items()}


class Piece(NamedTuple):
    """One word of a sentence that is being spelt out."""

    word: str
    spelling: str
    space: str | None = None  # before it, where that is settled
    sides: tuple[bool, bool] | None = None  # where it was copied: whether no word touched its left and right


def usual_quote(spellings: Iterable[str]) -> str:
    present = set(spellings)
    return next((mark for mark in ("“", "``", "‘") if mark in present), QUOTE)


def pair_marks(pieces: Sequence[Piece], quote: str, inner_space: str) -> list[Piece]:
    """The sentence with its marks matched. `quote` opens a quotation of which neither mark was copied."""
    kept = dict(enumerate(pieces))
    unclosed: list[int] = []
    for index, piece in enumerate(pieces):
        innermost = pieces[unclosed[-1]].word if unclosed else ""
        role = _role(piece, pieces[index - 1].word if index else "", innermost == QUOTE)
        if role == "opens":
            unclosed.append(index)
        elif role == "closes" and piece.word == _BRACKETS.get(innermost, innermost):
            opening = unclosed.pop()
            if piece.word == QUOTE:
                kept[opening], kept[index] = _alike(kept[opening], piece, quote)
                for inner in (opening + 1, index):
                    if inner in kept and kept[inner].space is None:
                        kept[inner] = kept[inner]._replace(space=inner_space)
        elif role == "closes":
            del kept[index]
    for index in unclosed:
        del kept[index]
    return [piece if index - 1 in kept else piece._replace(space=None) for index, piece in kept.items()]


def _role(piece: Piece, previous: str, in_quotation: bool) -> Literal["opens", "closes"] | None:
    if piece.word != QUOTE:
        return "opens" if piece.word in _BRACKETS else "closes" if piece.word in _BRACKETS.values() else None
    if piece.sides is not None:
        spaced_left, spaced_right = piece.sides
        if piece.spelling in ("'", "’") and piece.space is not None and previous.isalnum():
            is_possessive = spaced_right and previous.endswith("s") and not in_quotation
            if is_possessive or piece.sides == (False, False):  # the players' union, O'Neil
                return None
        if piece.spelling not in ("'", '"'):
            return "opens" if piece.spelling in _QUOTES else "closes"
        if spaced_left != spaced_right:
            return "opens" if spaced_left else "closes"
    return "closes" if in_quotation else "opens"


def _alike(opening: Piece, closing: Piece, quote: str) -> tuple[Piece, Piece]:
    if opening.sides is not None:
        quote = opening.spelling
    elif closing.sides is not None:
        quote = _OPENING_QUOTES[closing.spelling]
    return opening._replace(spelling=quote), closing._replace(spelling=_QUOTES[quote])

"""What counts as a word when scoring. Each tokenizer gives UTF-8 in which ASCII punctuation parts words."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

Tokenizer = Literal["perl", "char", "word"]

# Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana and the Chinese characters.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)
_NON_LATIN_LETTERS = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u2bff\ufb00-\ufb06]+")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f]")  # a mark by its category, but it follows emoji
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_ASCII_WORDS_PER_OTHER_LETTER = 4


class _Spelling(dict[int, str]):
    """A table for `str.translate` that folds case and width, and keeps words and line breaks."""

    def __init__(self, part_characters: bool) -> None:
        super().__init__({ord("\n"): "\n"})
        self._part_characters = part_characters

    def __missing__(self, code: int) -> str:
        self[code] = "".join(map(self._spell, unicodedata.normalize("NFKC", chr(code)).casefold()))
        return self[code]

    def _spell(self, character: str) -> str:
        if unicodedata.category(character)[0] not in "LNM" or _VARIATION_SELECTOR.match(character):
            return " "
        return f" {character} " if self._part_characters and _UNSPACED.match(character) else character


_BY_CHARACTER, _BY_WORD = _Spelling(part_characters=True), _Spelling(part_characters=False)


def detect(text: str) -> Tokenizer:
    """ROUGE-1.5.5's tokenizer, unless it would lose much of the text: it knows only ASCII."""
    if text.isascii():
        return "perl"
    others = sum(map(len, _NON_LATIN_LETTERS.findall(text)))
    is_lost = others and others * _ASCII_WORDS_PER_OTHER_LETTER >= len(_ASCII_WORD.findall(text))
    return "char" if is_lost else "perl"


def _perl(text: str) -> bytes:
    return text.encode("ascii", "replace")


def _by_character(text: str) -> bytes:
    return unicodedata.normalize("NFC", text).translate(_BY_CHARACTER).encode()


def _by_word(text: str) -> bytes:
    import rjieba  # loads its dictionary

    return " ".join(rjieba.cut(unicodedata.normalize("NFC", text).translate(_BY_WORD))).encode()


TOKENIZERS: dict[Tokenizer, Callable[[str], bytes]] = {"perl": _perl, "char": _by_character, "word": _by_word}

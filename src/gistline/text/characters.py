"""A text as an array of code points, and the class of each."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

Classes = NDArray[np.uint8]

LETTER, IDEOGRAPH, SPACE, PAUSE, QUOTE, BRACKET, DASH, WIDE = (1 << bit for bit in range(8))
_UNSEEN = 255

# For character classes in regular expressions. Kana count as ideographs: they too go without spaces.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"

_IDEOGRAPH = re.compile(f"[{HAN}{KANA}]")
_PUNCTUATION = {
    PAUSE: ".,;:!?…。，、；：！？",
    QUOTE: "\"'`‘’“”«»「」『』",
    BRACKET: "()[]{}（）【】《》",
    DASH: "-‐–—",
}

# Classifying all of Unicode would take longer than most summaries, so characters are entered when first met.
_table = np.full(0x110000, _UNSEEN, np.uint8)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def classify(codes: NDArray[np.uint32]) -> Classes:
    """The class bits of each code point. Digits and combining marks are letters."""
    classes: Classes = _table.take(codes)
    if classes.max(initial=0) == _UNSEEN:
        for code in set(codes[classes == _UNSEEN].tolist()):
            _table[code] = _class_of(chr(code))
        classes = _table.take(codes)
    return classes


def is_wide(character: str) -> bool:
    """Whether a character belongs to a script that is written without spaces, or to its punctuation."""
    return character > "\u2fff" and bool(_class_of(character) & (IDEOGRAPH | WIDE))


def _class_of(character: str) -> int:
    if character.isspace():
        return SPACE
    if _IDEOGRAPH.match(character):
        return IDEOGRAPH
    if character.isalnum() or (unicodedata.category(character) in ("Mn", "Mc") and character < "\ufe00"):
        return LETTER
    wide = WIDE if "\u3000" < character < "\u3040" or "\uff00" < character < "\uff66" else 0
    return wide | sum(kind for kind, members in _PUNCTUATION.items() if character in members)

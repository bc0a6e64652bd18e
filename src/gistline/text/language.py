"""Which language a text is in, as far as Gistline needs to know."""

from typing import Literal

import numpy as np

from gistline.text.lexicon import CHINESE, ENGLISH, FOREIGN, NUMBER
from gistline.text.tokens import Tokens

Language = Literal["en", "zh", "other"]

_ENGLISH_SHARE = 0.04  # prose has about five times this share of English's own function words
_TELLING_LENGTH = 60  # a shorter English text may have none of them
_HAS_TRAIT = np.sign(np.arange(128) & np.array([[CHINESE], [ENGLISH], [FOREIGN], [NUMBER]]))


def detect_language(tokens: Tokens) -> Language:
    chinese, english, foreign, numbers = _HAS_TRAIT.dot(np.bincount(tokens.traits, minlength=128)).tolist()
    words = len(tokens) - numbers
    if chinese and chinese >= 0.4 * words:
        return "zh" if foreign < 0.2 * chinese else "other"  # Japanese mixes in kana
    if foreign > max(2 * english, 0.1 * words):
        return "other"
    return "en" if words < _TELLING_LENGTH or english >= _ENGLISH_SHARE * words else "other"

"""The length of a text in each unit that a budget may have."""

import re

from gistline.core.budget import Budget
from gistline.text.characters import classify, code_points
from gistline.text.tokens import word_starts

_TOKEN_PIECE = re.compile(r"[a-z]{1,5}|[A-Z][a-z]{0,2}|[0-9]{1,2}|\S|\s(?=[^\w\s])")
_MARGIN = 1.05
_LOWER_CASE_MARGIN = 1.11  # names without their capitals fall into more pieces
_SPECIAL_TOKENS = 2


def count_words(text: str) -> int:
    """Words as `wc -w` counts them, with each Chinese character as one."""
    return len(text.split()) if text.isascii() else len(word_starts(classify(code_points(text))))


def estimate_tokens(text: str) -> int:
    """A cautious count of the tokens that a multilingual model's tokenizer makes of `text`."""
    margin = _LOWER_CASE_MARGIN if text.islower() else _MARGIN
    return round(margin * len(_TOKEN_PIECE.findall(text))) + _SPECIAL_TOKENS


def measure(text: str, budget: Budget) -> int:
    """The length of `text` in the budget's unit: in words for a ratio, and in lines for sentences."""
    match budget.unit:
        case "sentences":
            return len(text.splitlines())
        case "chars":
            return len(text)
        case "tokens":
            return (budget.count_tokens or estimate_tokens)(text)
        case "words" | "ratio":
            return count_words(text)

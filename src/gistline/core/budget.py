"""How long a summary may be."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Unit = Literal["sentences", "words", "chars", "ratio", "tokens"]
UNITS: tuple[Unit, ...] = ("sentences", "words", "chars", "ratio", "tokens")

TokenCounter = Callable[[str], int]


@dataclass(frozen=True, slots=True)
class Budget:
    """A ceiling on a summary's length. A ratio is a share of the source's words."""

    unit: Unit
    amount: float
    count_tokens: TokenCounter | None = None  # without one, tokens are estimated

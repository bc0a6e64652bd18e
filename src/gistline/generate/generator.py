"""What the two-stage join asks of a model that writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from gistline.core.errors import GistlineError, ModelError
from gistline.core.settings import Settings

# What becomes of a text that is longer than the model's context:
#   extract   the method chooses the passages that fit
#   paper     SFExt-PGAbs's rule: truncate a text that is up to a quarter over, extract from a longer one
#   truncate  keep the start: the baseline
Routing = Literal["extract", "paper", "truncate"]


class FirstStage(Settings, frozen=True):
    """How a document is shortened for a model, in training and in use."""

    method: str | None = None  # none stands for the default method
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies an empty default)
    routing: Routing = "extract"


@dataclass(frozen=True, slots=True)
class Request:
    """One text to rewrite. The lengths are aims: the join enforces the budget."""

    text: str  # one sentence a line, within the model's context
    language: str
    words: int | None = (
        None  # any budget, as about so many words or Chinese characters; none leaves it to the model
    )
    sentences: int | None = None  # set too where the budget is in sentences
    focus: str | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """What a model wrote, before it is fitted to the budget. A line break ends a sentence."""

    text: str
    finished: bool = True  # false where a length limit stopped the model, perhaps within a sentence


class TooLongError(ModelError):
    """A text proved longer than the model's context, which a shorter one may fit."""


class Generator(Protocol):
    """A loaded model. Plain attributes serve for the properties."""

    @property
    def languages(self) -> frozenset[str] | None:
        """The values of `Document.language` that it knows, or none where it has no known limit."""

    @property
    def first_stage(self) -> FirstStage:
        """The first stage that it was trained behind."""

    @property
    def context(self) -> int:
        """The most text that it reads, as `count` measures it."""

    @property
    def longest(self) -> int:
        """The most words that it writes well at one go. A longer summary is written in several passes."""

    @property
    def takes_instructions(self) -> bool:
        """Whether it heeds `Request.focus`. Any other model is steered only by what it is given to read."""

    def count(self, text: str) -> int:
        """The length of `text` in the model's own tokens."""

    def generate(self, requests: Sequence[Request]) -> Sequence[Draft | GistlineError]:
        """Answer each request, in order and whatever its neighbours; any number may come at once.

        A fault of one request is returned in its place. One that would stop them all is raised.
        """

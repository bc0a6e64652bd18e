"""The options of a summary, declared and checked once for the library, the command and the server."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from gistline.core.budget import UNITS
from gistline.core.errors import OptionError
from gistline.core.settings import Count, Settings, parse_settings

MODEL_PREFIX = "model."

# Each option's description is its line in `--help` and in the HTTP API's description.
Method = Annotated[
    str | None,
    Meta(
        description="How passages are chosen: salience (default), sfext, nuclearity, textrank, lead, "
        "or a trained folder."
    ),
]
MethodSettings = Annotated[
    dict[str, Any],
    Meta(description="Settings of the method by name; a name that starts with 'model.' reaches the model."),
]
Sentences = Annotated[Count | None, Meta(description="Give this many sentences.")]
Words = Annotated[
    Count | None, Meta(description="Give at most this many words; a Chinese character counts as one.")
]
Chars = Annotated[Count | None, Meta(description="Give at most this many characters.")]
Ratio = Annotated[
    Annotated[float, Meta(gt=0, le=1)] | None,
    Meta(description="Give at most this share of the words, such as 0.2."),
]
Tokens = Annotated[Count | None, Meta(description="Give at most this many of a language model's tokens.")]
Tokenizer = Annotated[
    Any,
    Meta(description="Count tokens with this tokenizer.json file or its folder, instead of estimating."),
]
Focus = Annotated[str | None, Meta(description="Favour what bears on this question or topic.")]
Model = Annotated[
    str | None,
    Meta(
        description="Rewrite the passages with pgabs, a trained folder, a Hugging Face model "
        "or an OpenAI-compatible URL."
    ),
]
ModelName = Annotated[str | None, Meta(description="The model to ask for, where the model option is a URL.")]
Language = Annotated[
    Literal["en", "zh"] | None, Meta(description="The text's language; detected by default.")
]


class Options(Settings, frozen=True):
    """What a caller asked for. Make one with `Options.parse`, which checks it."""

    method: Method = None
    settings: MethodSettings = {}  # noqa: RUF012 (msgspec copies an empty default)
    sentences: Sentences = None
    words: Words = None
    chars: Chars = None
    ratio: Ratio = None
    tokens: Tokens = None
    tokenizer: Tokenizer = None
    focus: Focus = None
    model: Model = None
    model_name: ModelName = None
    language: Language = None

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Check options given by name. `None` stands for an option that was left out."""
        given = {
            name: os.fspath(value) if isinstance(value, os.PathLike) else value
            for name, value in values.items()
            if value is not None or name not in cls.__struct_fields__
        }
        if given.get("language", "en") not in ("en", "zh"):
            raise OptionError(
                f"language is {given['language']!r}; give en or zh, or for any other leave it out"
            )
        return parse_settings(cls, given, "option")

    def __post_init__(self) -> None:
        budgets = [unit for unit in UNITS if getattr(self, unit) is not None]
        if len(budgets) > 1:
            raise ValueError(f"{' and '.join(budgets)} are each a budget; give only one")
        if self.tokenizer is not None and self.tokens is None:
            raise ValueError("a tokenizer only counts a budget of tokens; give tokens too")
        if self.model is None and (self.model_name is not None or self.model_settings):
            raise ValueError("a model's name or settings were given without a model; give the model too")

    @property
    def method_settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.settings.items() if not name.startswith(MODEL_PREFIX)}

    @property
    def model_settings(self) -> dict[str, Any]:
        return {
            name.removeprefix(MODEL_PREFIX): value
            for name, value in self.settings.items()
            if name.startswith(MODEL_PREFIX)
        }

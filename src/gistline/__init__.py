"""Summarize English and Chinese documents, and see where each sentence came from."""

import importlib
from typing import TYPE_CHECKING, Any

from gistline.core.errors import (
    GistlineError,
    InputError,
    MissingExtraError,
    ModelError,
    OptionError,
    OutputError,
    TrainingError,
)
from gistline.core.summary import GeneratedSentence, Location, Passage, Summary
from gistline.core.version import __version__
from gistline.read import read

if TYPE_CHECKING:
    from gistline.api import summarize, summarize_many
    from gistline.discourse import parse_discourse
    from gistline.metrics.evaluation import Evaluation, evaluate
    from gistline.metrics.rouge import Score, rouge
    from gistline.text.document import Document

__all__ = [
    "Document",
    "Evaluation",
    "GeneratedSentence",
    "GistlineError",
    "InputError",
    "Location",
    "MissingExtraError",
    "ModelError",
    "OptionError",
    "OutputError",
    "Passage",
    "Score",
    "Summary",
    "TrainingError",
    "__version__",
    "evaluate",
    "parse_discourse",
    "read",
    "rouge",
    "summarize",
    "summarize_many",
]

# Imported on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    "summarize": "api",
    "summarize_many": "api",
    "Document": "text.document",
    "parse_discourse": "discourse",
    "rouge": "metrics.rouge",
    "Score": "metrics.rouge",
    "evaluate": "metrics.evaluation",
    "Evaluation": "metrics.evaluation",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gistline' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"gistline.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__

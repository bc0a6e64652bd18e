"""What an experiment is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gistline.experiments.claims import Claim
from gistline.experiments.results import Results
from gistline.render.scores import Figure

Size = Literal["small", "paper"]

# From the test articles and a model's folder to each of some systems' summaries. It must pickle.
Summarize = Callable[[Sequence[str], Path], Mapping[str, Sequence[str]]]


@dataclass(frozen=True, slots=True)
class Trial:
    """One piece of work: at most one training, and the systems whose summaries follow from it."""

    name: str
    summarize: Summarize
    config: str | None = None  # a shipped config, or several joined by +
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Setup:
    """The corpus and the training that all of a paper's systems share."""

    config: str  # whose [data] names the corpus
    test_file: str
    small_overlay: str  # the config that is laid over each at the small size
    small_test_limit: int


class Findings(NamedTuple):
    claims: list[Claim]
    figures: list[Figure]  # those that only this paper has


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    setup: Setup
    trials: Sequence[Trial]
    metrics: Sequence[str]
    seeds: Sequence[str]  # one system, trained from several seeds
    analyse: Callable[[Results], Findings]

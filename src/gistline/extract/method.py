"""What a method gives the greedy."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, Literal, TypeVar

from gistline.core.settings import Settings, Share
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.plan import Plan
from gistline.text.language import Language
from gistline.text.spans import Floats, Ints


class MethodSettings(Settings, frozen=True):
    """The settings that every method has."""

    overlap: Share = 0.65  # δ: a unit that overlaps a chosen one by more is a repeat
    readable: bool = True  # mind pronouns, quotations, datelines and fragments
    fill: bool = True  # go on to fill the budget when no gain is positive
    unit: Literal["auto", "sentence", "clause"] = "auto"


class Objective(ABC):
    """The worth of a growing set of candidates, numbered from 0. A gain never rises as the set grows."""

    @abstractmethod
    def gains(self, candidates: Ints | slice) -> Floats:
        """What each of these would add now."""

    @abstractmethod
    def add(self, candidate: int) -> None: ...

    def improves(self, candidate: int) -> bool:
        """Whether a summary of open length is better with this candidate than without."""
        return True


@dataclass
class FixedGains(Objective):
    scores: Floats

    def gains(self, candidates: Ints | slice) -> Floats:
        return self.scores[candidates]

    def add(self, candidate: int) -> None:
        """Choosing one candidate changes no other's gain."""


@dataclass(frozen=True)
class Ranking:
    """A method's view of one pool."""

    promise: Floats  # each unit's worth by itself, which shortlists the candidates of a long text
    objective: Callable[[Ints, float], Objective]  # over these units, of which about so many will be chosen

    @staticmethod
    def fixed(scores: Floats) -> "Ranking":
        """For a method that scores each unit once. Scores are positive."""
        return Ranking(scores, lambda units, _: FixedGains(scores[units]))


SettingsT = TypeVar("SettingsT", bound=MethodSettings)


class Method(ABC, Generic[SettingsT]):
    """A way to rank units. To add one, put a module with a `METHOD` in `extract/methods`."""

    settings_type: type[SettingsT]
    spreads: ClassVar[bool] = True  # whether a long text's summary is drawn from all of it

    def __init__(self, settings: SettingsT, folder: Path | None = None) -> None:
        """`folder` holds trained weights to use in place of the shipped ones."""
        self.settings = settings
        self.folder = folder

    def knows(self, language: Language) -> bool:
        return True

    def sets_length(self, language: Language) -> bool:
        """Whether its objective knows when an article's summary is long enough."""
        return False

    def prefers_clauses(self) -> bool:
        """Whether it chooses Chinese by clause under any budget of length, not only a tight one."""
        return False

    @abstractmethod
    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        """One ranking for each pool of the batch. The pools are all in one language."""

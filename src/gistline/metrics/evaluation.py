"""Everything that `gistline evaluate` reports, for one system or several."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from gistline.core.errors import InputError, OptionError
from gistline.core.settings import parse_settings
from gistline.metrics.ngrams import NGRAM_SIZES
from gistline.metrics.positions import ZONES
from gistline.metrics.profile import Profile, profile
from gistline.metrics.rouge import RougeSettings, Score, Scorer
from gistline.metrics.texts import Lines, References, Texts, as_reference_sets, as_strings

MAX_ZONES = 100


@dataclass(frozen=True, slots=True)
class System:
    """One system's results."""

    rouge: dict[str, Score]
    profile: Profile

    @property
    def signature(self) -> str:
        return self.rouge["rouge1"].signature


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Systems scored on the same documents. The first is the baseline of the paired tests."""

    systems: dict[str, System]
    references: Profile  # of each document's first reference

    @property
    def documents(self) -> int:
        return len(self.references.words)

    @property
    def baseline(self) -> System:
        return next(iter(self.systems.values()))

    def to_dict(self) -> dict[str, Any]:
        """Means, intervals and tests as plain values, ready for JSON."""
        return {
            "documents": self.documents,
            "systems": [self._system_values(name, system) for name, system in self.systems.items()],
            "references": _profile_values(self.references),
        }

    def _system_values(self, name: str, system: System) -> dict[str, Any]:
        values: dict[str, Any] = {"name": name, "signature": system.signature}
        for metric, score in system.rouge.items():
            means = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            values[metric] = means | {"interval": score.interval()}
            if system is not self.baseline:
                values[metric]["against_first"] = score.compare(self.baseline.rouge[metric])._asdict()
        values |= _profile_values(system.profile)
        if (positions := system.profile.positions) and (wanted := self.references.positions):
            values["positions"] |= {
                "cosine": positions.cosine(wanted),
                "interval": positions.interval(wanted),
            }
        return values


def evaluate(
    systems: Mapping[str, Texts] | Texts,
    references: References,
    sources: Texts | None = None,
    *,
    zones: int = ZONES,
    on_progress: Callable[[int], None] = lambda documents: None,
    **options: Any,
) -> Evaluation:
    """Score summaries by ROUGE, and measure their lengths, n-grams and positions.

    Args:
        systems: one system's summaries, or several systems' by name.
        references: for each document, a text or a list of texts.
        sources: the documents themselves, which positions and novel n-grams need.
        zones: into how many equal parts a source is cut for the position distribution.
        on_progress: called with the number of documents just finished.
        options: those of `rouge`.
    """
    settings = parse_settings(RougeSettings, options, "ROUGE option")
    if not isinstance(zones, int) or not 1 <= zones <= MAX_ZONES:
        raise OptionError(f"zones is {zones!r}; give a whole number from 1 to {MAX_ZONES}")
    named = systems if isinstance(systems, Mapping) else {"summaries": systems}
    if not named:
        raise InputError("there is nothing to score; give at least one system's summaries")
    sets = {name: as_strings(texts, f"summaries of {name!r}") for name, texts in named.items()}
    reference_sets = as_reference_sets(references, len(next(iter(sets.values()))))
    source_texts = None if sources is None else as_strings(sources, "sources")
    for name, texts in [*sets.items(), ("sources", source_texts)]:
        if texts is not None and len(texts) != len(reference_sets):
            raise InputError(
                f"{name!r} has {len(texts)} texts but there are {len(reference_sets)} references; "
                "give one for each document, in the same order"
            )

    scorer = Scorer(reference_sets, settings)
    lines = [Lines.of(texts, split=settings.split) for texts in sets.values()]
    scores = [scorer.score(summaries) for summaries in lines]
    profiled = [scorer.first_references, *(summaries.texts for summaries in lines)]
    wanted, *profiles = profile(profiled, source_texts, scorer.tokenizers, zones, on_progress)
    return Evaluation(dict(zip(sets, map(System, scores, profiles), strict=True)), wanted)


def _profile_values(summaries: Profile) -> dict[str, Any]:
    values: dict[str, Any] = {
        "words": float(summaries.words.mean()),
        "characters": float(summaries.characters.mean()),
        "sentences": float(summaries.sentences.mean()),
        "empty": int((summaries.sentences == 0).sum()),
    }
    for name, shares in (("repeated", summaries.repeated), ("novel", summaries.novel)):
        if shares is not None:
            values[name] = dict(zip(map(str, NGRAM_SIZES), shares.mean(axis=0).tolist(), strict=True))
    if summaries.positions:
        values["positions"] = {"counts": summaries.positions.counts, "shares": summaries.positions.shares}
    return values

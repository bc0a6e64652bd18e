"""Salience: choose what most raises the expected overlap with a person's summary."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistline.core.settings import NonNegative, Share
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Objective, Ranking
from gistline.extract.methods.sfext import SFExt, SFExtSettings
from gistline.extract.plan import Plan
from gistline.extract.pool import Pool
from gistline.extract.salience import model
from gistline.extract.salience.expectations import Expectations, ExpectedOverlap
from gistline.models.folder import SHIPPED
from gistline.text.language import Language
from gistline.text.spans import Floats, Ints

_MANY_PICKS = 5
_FAMILIAR = 1.8  # times the length that the model expects; a longer summary is strange to it


class SalienceSettings(MethodSettings, frozen=True):
    overlap: Share = 0.8  # laxer than for other methods, since its gains already discount what is said
    pairs: NonNegative = 1.0  # the weight of expected ROUGE-2 beside ROUGE-1
    function_words: Share = 1.0  # the weight of matching 'the' or 'of the'
    length: Share | None = None  # r in gain / length^r; by default it suits the budget
    verbosity: NonNegative = 1.0  # scales the length that a summary without a budget aims at
    sfext: NonNegative = 0.0  # the least weight of SFExt's gain beside the model's
    caution: NonNegative = 0.4  # how fast it grows for a text or a summary longer than the model knows


class Blend(Objective):
    """The model's gains plus SFExt's, scaled so that SFExt's largest starts at `weight` times the model's."""

    def __init__(self, learned: Objective, untrained: Objective, weight: float) -> None:
        self._learned, self._untrained = learned, untrained
        self._weight = _scale(learned.gains(slice(None)), untrained.gains(slice(None)), weight)

    def gains(self, candidates: Ints | slice) -> Floats:
        return self._learned.gains(candidates) + self._weight * self._untrained.gains(candidates)

    def add(self, candidate: int) -> None:
        self._learned.add(candidate)
        self._untrained.add(candidate)

    def improves(self, candidate: int) -> bool:
        return self._learned.improves(candidate)


class Salience(Method[SalienceSettings]):
    settings_type = SalienceSettings

    def __init__(self, settings: SalienceSettings, folder: Path | None = None) -> None:
        super().__init__(settings, folder)
        self._own_model = None if folder is None else model.load(folder)

    def knows(self, language: Language) -> bool:
        return language == self._own_model.info.language if self._own_model else language != "other"

    def sets_length(self, language: Language) -> bool:
        return self._model(language).info.sets_length

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        settings, trained = self.settings, self._model(batch.pools[0].language)
        expectations = Expectations(batch, trained.odds(batch), settings.pairs, settings.function_words)
        scale = batch.sizes ** -np.array(list(map(self._exponent, batch.pools, plans)))[batch.unit_pool]
        promise = expectations.overlaps(slice(None), expectations.edges[:-1]) * scale
        sfext = functools.cache(lambda: SFExt(SFExtSettings()).rank(batch, plans, keywords))

        def ranking(pool: int, own: slice) -> Ranking:
            expected = max(expectations.summary_lengths[pool], 1)
            plan, sizes = plans[pool], batch.sizes[own]
            asked = 0 if plan.is_open_ended else plan.picks * int(sizes.sum()) / len(sizes)
            strangeness = max(asked / expected - _FAMILIAR, 0) + max(
                math.log2(sizes.sum() / trained.info.long_text), 0
            )
            weight = settings.sfext + settings.caution * strangeness

            def objective(units: Ints, picks: float) -> Objective:
                in_batch = units + own.start
                learned = ExpectedOverlap(
                    expectations,
                    in_batch,
                    batch.sizes[in_batch],
                    scale[in_batch],
                    expected * settings.verbosity,
                )
                return Blend(learned, sfext()[pool].objective(units, picks), weight) if weight else learned

            if not weight:
                return Ranking(promise[own], objective)
            untrained = sfext()[pool].promise
            return Ranking(promise[own] + _scale(promise[own], untrained, weight) * untrained, objective)

        return [ranking(pool, own) for pool, own in enumerate(batch.pool_units)]

    def _model(self, language: Language) -> model.SalienceModel:
        return self._own_model or _shipped(language)

    def _exponent(self, pool: Pool, plan: Plan) -> float:
        if self.settings.length is not None:
            return self.settings.length
        if pool.language == "zh" or (plan.counts_sentences and not plan.is_open_ended):
            return 0.6
        # Gain for each word is right once the pieces are small.
        return 0.8 if plan.picks < _MANY_PICKS else 1.0


@functools.cache
def _shipped(language: Language) -> model.SalienceModel:
    return model.load(SHIPPED / f"salience-{language}")


def _scale(learned: Floats, untrained: Floats, weight: float) -> float:
    return float(weight * learned.max() / max(untrained.max(), 1e-9))


METHOD = Salience

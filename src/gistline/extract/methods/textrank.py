"""TextRank: PageRank over units, linked by their cosines."""

from collections.abc import Sequence

import numpy as np

from gistline.core.settings import Count, Share
from gistline.extract.batch import Batch
from gistline.extract.keywords import DAMPING, Keywords
from gistline.extract.method import Method, MethodSettings, Ranking
from gistline.extract.plan import Plan
from gistline.extract.vectors import Vectors
from gistline.text.spans import Floats

_UNLINKED = 1e-9  # below this, a sum of cosines is rounding error


class TextRankSettings(MethodSettings, frozen=True):
    damping: Share = DAMPING
    rounds: Count = 20


class TextRank(Method[TextRankSettings]):
    settings_type = TextRankSettings

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        vectors, damping = Vectors(batch), self.settings.damping
        scores: Floats = np.ones(len(batch.sizes))
        degrees = vectors.spread(scores)
        share = np.divide(damping, degrees, out=np.zeros_like(scores), where=degrees > _UNLINKED)
        for _ in range(self.settings.rounds):
            scores = (1 - damping) + vectors.spread(scores * share)
        return [Ranking.fixed(scores[units]) for units in batch.pool_units]


METHOD = TextRank

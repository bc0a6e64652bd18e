"""Lead: the opening sentences."""

from collections.abc import Sequence

from gistline.core.settings import Share
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Ranking
from gistline.extract.plan import Plan


class LeadSettings(MethodSettings, frozen=True):
    overlap: Share = 0.9
    readable: bool = False


class Lead(Method[LeadSettings]):
    settings_type = LeadSettings
    spreads = False

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        return [Ranking.fixed(1 - batch.position[units]) for units in batch.pool_units]


METHOD = Lead

"""Filling a budget from a text of any length.

A long text is cut into zones that each get a share of the budget, and only a zone's most promising units are
candidates. So the work grows in step with the text, and the summary is drawn from all of it.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from gistline.extract.draft import Draft
from gistline.extract.greedy import Greedy
from gistline.extract.method import Method, Ranking
from gistline.text.spans import Floats, Ints

MOST_CANDIDATES = 400

_ZONE_WORDS = {"en": 7000, "zh": 2000, "other": 7000}
_MOST_PICKS = 120  # from one zone
_FEWEST_PICKS = 2.5
_NEEDS_REPEATS = 0.5  # near-repeats are better than a summary that stops short of this share of its length


def fill(draft: Draft, ranking: Ranking, method: Method[Any]) -> None:
    plan, settings = draft.plan, method.settings
    is_open = (
        draft.repeats.first_copies() if len(draft.pool) > MOST_CANDIDATES else np.ones(len(draft.pool), bool)
    )
    # The last few words of a budget would only buy a scrap.
    slack = (
        min(0.08, 0.5 / plan.picks) * plan.capacity
        if settings.readable and plan.picks < len(draft.pool)
        else 0
    )
    _sweep(draft, ranking, method, is_open.nonzero()[0], slack)

    target = plan.capacity if plan.counts_sentences else _NEEDS_REPEATS * min(plan.capacity, plan.total / 2)
    while settings.fill and not plan.is_open_ended and draft.spent < target:
        is_last_try, spent = draft.repeats.limit == 1, draft.spent
        is_open[list(draft.scores)] = False
        _sweep(draft, ranking, method, is_open.nonzero()[0], slack)
        if draft.spent == spent:
            if is_last_try:
                return
            draft.repeats.limit = 1


def _sweep(draft: Draft, ranking: Ranking, method: Method[Any], units: Ints, slack: float) -> None:
    """Go through the zones once. What one zone leaves unspent passes to the next."""
    plan, spent = draft.plan, draft.spent
    promise = ranking.promise
    if draft.relevance is not None:
        promise = draft.relevance + promise / (2 * max(promise.max(), 1e-9))
    for zone, share in _zones(draft, units, promise, method.spreads):
        ceiling = spent + round(share * (plan.capacity - spent))
        room = ceiling - draft.spent
        if len(zone) > MOST_CANDIDATES:
            zone = zone[plan.costs[zone] <= room]
            zone = np.sort(zone[(-promise[zone]).argsort(kind="stable")[:MOST_CANDIDATES]])
        if len(zone) and room > 0:
            objective = ranking.objective(zone, plan.picks * room / plan.capacity)
            Greedy(objective, zone, draft, method.settings).run(ceiling, slack)


def _zones(draft: Draft, units: Ints, promise: Floats, spreads: bool) -> Iterator[tuple[Ints, float]]:
    """Each zone's units, and the share of the budget that may be spent by its end."""
    pool, plan = draft.pool, draft.plan
    is_even = spreads and draft.relevance is None
    count = math.ceil(plan.picks / _MOST_PICKS)
    if is_even:
        count = max(
            count,
            min(round(pool.word_count / _ZONE_WORDS[pool.language]), int(plan.picks / _FEWEST_PICKS)),
        )
    if count <= 1 or len(units) < count:
        yield units, 1.0
        return
    demand = plan.costs[units]
    if not is_even:  # the budget goes where the most promising units are
        best_first = (-promise[units]).argsort(kind="stable")
        demand[best_first[demand[best_first].cumsum() > plan.capacity][1:]] = 0
    shares = demand.cumsum() / demand.sum()
    for places in np.array_split(np.arange(len(units)), count):
        yield units[places], float(shares[places[-1]])

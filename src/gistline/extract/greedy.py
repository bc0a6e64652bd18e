"""The budgeted lazy greedy that every method shares."""

import itertools

import numpy as np

from gistline.extract.draft import Draft
from gistline.extract.method import MethodSettings, Objective
from gistline.text.spans import Ints

_REFRESHED_TOGETHER = 48  # one array operation for many gains costs little more than for one
_FOCUS = 6.0  # what full relevance adds, in multiples of the largest gain
_LEANING = 0.8  # the weight of a unit that brings others with it
_FLAWED = 0.3  # and of one that would read badly
_CONTINUING = 1.3  # and of a clause that goes on from a chosen one
_SAME_SOURCE = 0.7  # and of a merged document's other units, each time that one is chosen
_NEEDS_FILLER = 0.6  # a flawed unit is better than a summary that stops short of this share
_FEWEST = 2  # units in a summary of open length


class Greedy:
    """Adds candidates to a draft by falling gain.

    Gains only fall, so a stale gain is an upper bound, and the best is found without refreshing the others.
    """

    def __init__(self, objective: Objective, units: Ints, draft: Draft, settings: MethodSettings) -> None:
        self._objective, self._units, self._draft, self._settings = objective, units, draft, settings
        self._candidates = dict(zip(units.tolist(), itertools.count()))
        self._costs = draft.plan.costs[units]
        self._gains = objective.gains(slice(None)).astype(float)
        self._is_stale = np.zeros(len(units), bool)
        self._weights = np.ones(len(units))
        self._discounts: dict[int, float] = {}  # for reading badly in the draft as it stands
        self._bonus = np.zeros(len(units))  # for relevance; minus infinity once a candidate is out
        if draft.relevance is not None:
            self._bonus += _FOCUS * max(self._gains.max(), 1e-9) * draft.relevance[units]

    def run(self, ceiling: int, slack: float = 0) -> None:
        """Choose until the draft has spent `ceiling` less at most `slack`, or nothing more can be added."""
        draft, spent = self._draft, self._draft.spent
        while ceiling - draft.spent > slack:
            np.putmask(self._bonus, self._costs > ceiling - draft.spent, -np.inf)
            if draft.spent > spent:
                self._outdate_gains()
            choice = self._choose(ceiling)
            if choice is None:
                return
            best, chain = choice
            if not self._settings.fill and self._gains[best] <= 0:
                return
            if (
                draft.plan.is_open_ended
                and len(draft.scores) >= _FEWEST
                and not self._objective.improves(best)
            ):
                return
            for unit in chain:
                self._add(unit, self._gains.item(self._candidates.get(unit, best)))

    def _choose(self, ceiling: int) -> tuple[int, list[int]] | None:
        """The best candidate, and the units to add for it."""
        draft = self._draft
        while (best := self._best()) is not None:
            unit = self._units.item(best)
            if draft.repeats.holds(unit):
                self._bonus[best] = -np.inf
                continue
            chain = draft.with_context(unit) if self._settings.readable else [unit]
            if chain and len(chain) == 1:
                return best, chain
            if chain and draft.plan.costs[chain].sum() > ceiling - draft.spent:
                chain = None
            if best not in self._discounts:
                self._discounts[best] = _LEANING if chain else _FLAWED
                self._weights[best] *= self._discounts[best]
            elif chain:
                return best, chain
            elif draft.has_flaws or draft.plan.counts_sentences or draft.spent < _NEEDS_FILLER * ceiling:
                # In a text with nothing better, such as a raw transcript, flaws are no bar.
                draft.has_flaws = True
                return best, [unit]
            else:
                self._bonus[best] = -np.inf
        return None

    def _best(self) -> int | None:
        while True:
            scores = (self._gains + self._bonus) * self._weights
            best = int(scores.argmax())
            if scores.item(best) == -np.inf:
                return None
            if not self._is_stale[best]:
                return best
            scores[best] = np.inf  # among equals it might be left out
            leaders = scores.argpartition(-_REFRESHED_TOGETHER)[-_REFRESHED_TOGETHER:]
            self._gains[leaders], self._is_stale[leaders] = self._objective.gains(leaders), False

    def _outdate_gains(self) -> None:
        if len(self._units) > _REFRESHED_TOGETHER:
            self._is_stale.fill(True)
        else:
            self._gains = self._objective.gains(slice(None))

    def _add(self, unit: int, score: float) -> None:
        pool = self._draft.pool
        self._draft.add(unit, score)
        if (candidate := self._candidates.get(unit)) is not None:
            self._objective.add(candidate)
            self._bonus[candidate] = -np.inf
        # This unit may be just what a discounted neighbour lacked.
        for neighbour in range(unit - 1, unit + 4) if self._discounts else ():
            if (waiting := self._candidates.get(neighbour)) in self._discounts:
                self._weights[waiting] /= self._discounts.pop(waiting)
        for neighbour in (unit - 1, unit + 1) if pool.by_clause and self._settings.readable else ():
            if neighbour in self._candidates and self._draft.shares_sentence(unit, neighbour):
                self._weights[self._candidates[neighbour]] *= _CONTINUING
        if len(pool.documents) > 1:
            self._weights[pool.owner[self._units] != pool.owner[unit]] /= _SAME_SOURCE
            self._weights /= self._weights.max()
            np.maximum(self._weights, 1e-6, out=self._weights)

"""A summary while it is being chosen."""

from gistline.extract import wording
from gistline.extract.plan import Plan
from gistline.extract.pool import Pool
from gistline.extract.repeats import Repeats
from gistline.text.spans import Floats

_SHORTEST = 4  # tokens; a shorter unit says nothing by itself
_SUBJECT = 2  # the content words that open a sentence are mostly its subject
_MEMORY = 30  # units over which a subject stays the one talked of
_LONGEST_CHAIN = 3  # units that may come in together so that the last can be understood


class Draft:
    """The units chosen so far, and what another would need in order to read well among them."""

    def __init__(self, pool: Pool, plan: Plan, repeats: Repeats, relevance: Floats | None) -> None:
        self.pool, self.plan, self.repeats = pool, plan, repeats
        self.relevance = relevance  # to the focus, if there is one
        self.scores: dict[int, float] = {}  # in the order of choice
        self.spent = 0

    def add(self, unit: int, score: float) -> None:
        self.scores[unit] = score
        self.spent += int(self.plan.costs[unit])
        self.repeats.add(unit)

    def with_context(self, unit: int) -> list[int] | None:
        """`unit` and the units not yet chosen that it leans on; `None` if it can't be made to read well."""
        chain = [unit]
        for link in chain:
            line = self.pool.line(link)
            is_slight = link == unit and self.pool.sizes[link] < _SHORTEST
            if (
                is_slight
                or len(chain) > _LONGEST_CHAIN
                or wording.is_flawed(line, is_clause=self.pool.by_clause)
            ):
                return None
            needs = [
                need for need in self._needs(link, line) if need not in self.scores and need not in chain
            ]
            if any(map(self.repeats.holds, needs)):
                return None
            chain += needs
        return chain

    def _needs(self, unit: int, line: str) -> list[int]:
        needs = []
        if self._shares_sentence(unit, unit + 1) and wording.LEADS_IN.match(line):
            needs.append(unit + 1)
        if unit == 0 or self.pool.owner[unit - 1] != self.pool.owner[unit]:
            return needs
        if wording.PRONOUN.match(line):
            return needs + self._antecedent(unit)
        lacks_subject = self._shares_sentence(unit, unit - 1) and wording.LACKS_SUBJECT.match(line)
        return [*needs, unit - 1] if lacks_subject or wording.LOOKS_BACK.match(line) else needs

    def _antecedent(self, unit: int) -> list[int]:
        """The nearest earlier unit that names its subject, unless the summary has already named that subject."""
        named = unit - 1
        while (
            named > max(unit - _LONGEST_CHAIN, 0)
            and named not in self.scores
            and wording.PRONOUN.match(self.pool.line(named))
        ):
            named -= 1
        latest = next(
            (earlier for earlier in range(unit - 1, max(unit - _MEMORY, -1), -1) if earlier in self.scores),
            None,
        )
        if latest is not None and not set(self.repeats.words(named)[:_SUBJECT]).isdisjoint(
            self.repeats.words(latest)
        ):
            return []
        return [named]

    def _shares_sentence(self, unit: int, other: int) -> bool:
        pool = self.pool
        return (
            pool.by_clause
            and 0 <= other < len(pool)
            and (pool.owner[unit], pool.sentence[unit]) == (pool.owner[other], pool.sentence[other])
        )

"""A summary while it is being chosen."""

from functools import cached_property

from gistline.extract import wording
from gistline.extract.plan import Plan
from gistline.extract.pool import Pool
from gistline.extract.repeats import Repeats
from gistline.text import chinese
from gistline.text.spans import Floats

_FEWEST_WORDS = 3  # content words; with fewer a unit says nothing by itself
_SHORTEST_CLAUSE = 7  # characters
_SPARSE = 100  # units for each one chosen; so far apart, each must say more, and speech has no speaker
_SUBJECT = 2  # the content words that open a sentence are mostly its subject
_MEMORY = 30  # units over which a subject stays the one talked of
_TELLING_UNITS = 12
_LONGEST_CHAIN = 3  # units that may come in together so that the last can be understood


class Draft:
    """The units chosen so far, and what another would need in order to read well among them."""

    def __init__(self, pool: Pool, plan: Plan, repeats: Repeats, relevance: Floats | None) -> None:
        self.pool, self.plan, self.repeats = pool, plan, repeats
        self.relevance = relevance  # to the focus, if there is one
        self.scores: dict[int, float] = {}  # in the order of choice
        self.spent = 0
        self.has_flaws = False
        self._sound_lines: dict[int, str | None] = {}
        self._is_sparse = len(pool) > _SPARSE * max(plan.picks, 1)

    def add(self, unit: int, score: float) -> None:
        self.scores[unit] = score
        self.spent += self.plan.costs.item(unit)
        self.repeats.add(unit)

    def with_context(self, unit: int) -> list[int] | None:
        """`unit` and the units not yet chosen that it leans on; `None` if it can't be made to read well."""
        chain = [unit]
        for link in chain:
            if len(chain) > _LONGEST_CHAIN or (line := self._sound_line(link)) is None:
                return None
            if link == unit and self._says_little(unit, line):
                return None
            needs = self._needs_in_sentence(link, line) if self.pool.by_clause else []
            needs = [
                need
                for need in needs or self._needs(link, line)
                if need not in self.scores and need not in chain
            ]
            if any(map(self.repeats.holds, needs)):
                return None
            chain += needs
        return chain

    def _sound_line(self, unit: int) -> str | None:
        """A unit's text, or `None` if it is flawed."""
        if unit not in self._sound_lines:
            line = self.pool.line(unit)
            self._sound_lines[unit] = None if self._is_flawed(unit, line) else line
        return self._sound_lines[unit]

    def _is_flawed(self, unit: int, line: str) -> bool:
        pool = self.pool
        needs_no_stop = pool.by_clause or (line[-1].isalnum() and self._mostly_lacks_stops)
        if wording.is_flawed(line, is_clause=needs_no_stop):
            return True
        owner, start, _ = pool.place(unit)
        return wording.is_outline_scrap(line, pool.documents[owner].text, start)

    @cached_property
    def _mostly_lacks_stops(self) -> bool:
        """Whether this is a chat or a list of notes, where a line with no full stop is no fragment."""
        sample = range(0, len(self.pool), max(len(self.pool) // _TELLING_UNITS, 1))
        return 2 * sum(self.pool.line(unit)[-1].isalnum() for unit in sample) > len(sample)

    def _says_little(self, unit: int, line: str) -> bool:
        words = len(self.repeats.words(unit))
        if self._is_sparse:
            return words < 2 * _FEWEST_WORDS or wording.SPEECH.match(line) is not None
        return words < _FEWEST_WORDS

    def _needs(self, unit: int, line: str) -> list[int]:
        if unit == 0 or self.pool.owner.item(unit - 1) != self.pool.owner.item(unit):
            return []
        if wording.PRONOUN.match(line):
            return self._antecedent(unit)
        return [unit - 1] if wording.LOOKS_BACK.match(line) or wording.NAMES_SPEAKER.match(line) else []

    def _needs_in_sentence(self, unit: int, line: str) -> list[int]:
        """The clauses of its own sentence without which a Chinese clause is no sentence."""
        if self.pool.language != "zh":
            return []
        has_next, lack = self.shares_sentence(unit, unit + 1), chinese.clause_lacks(line)
        if has_next and wording.LEADS_IN.match(line):
            return [unit + 1]
        if lack == "subject":
            for earlier in range(unit - 1, unit - 2 * _LONGEST_CHAIN, -1):
                if not self.shares_sentence(unit, earlier):
                    break
                if chinese.clause_lacks(self.pool.line(earlier)) != "subject":
                    return [earlier]
        if lack is None and self.pool.sizes[unit] >= _SHORTEST_CLAUSE:
            return []
        return (
            [unit - 1]
            if self.shares_sentence(unit, unit - 1) and (not has_next or unit - 1 in self.scores)
            else [unit + 1] * has_next
        )

    def _antecedent(self, unit: int) -> list[int]:
        """The nearest earlier unit that names its subject, unless the summary has already named it."""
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

    def shares_sentence(self, unit: int, other: int) -> bool:
        owner, sentence = self.pool.owner, self.pool.sentence
        return 0 <= other < len(owner) and (owner[unit], sentence[unit]) == (owner[other], sentence[other])

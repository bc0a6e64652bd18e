"""A budget in the greedy's terms: what each unit costs, and how much there is to spend."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistline.core.budget import Budget
from gistline.extract.pool import Pool, count_all_words, main_language
from gistline.text.document import Document
from gistline.text.measure import measure
from gistline.text.spans import Ints

ARTICLE_SENTENCES = 3

_LONGEST_ARTICLE = 2000  # words
_LONGEST_CHINESE_ARTICLE = 2500


@dataclass(slots=True)
class Plan:
    budget: Budget
    costs: Ints  # each unit's length in the budget's terms
    capacity: int
    total: int  # what all the units cost
    picks: float  # about how many units the summary will have
    is_open_ended: bool = False  # the method may stop short

    @property
    def counts_sentences(self) -> bool:
        return self.budget.unit == "sentences"

    @property
    def fits_some(self) -> bool:
        """Whether any unit fits, as one must if the mean one does."""
        return self.picks >= 1 or bool(self.costs.min() <= self.capacity)


def default_budget(documents: Sequence[Document]) -> Budget:
    """Three sentences for an article, growing to 450 words or 800 Chinese characters at about fifty pages."""
    words = count_all_words(documents)
    if main_language(documents) == "zh":
        if words > _LONGEST_CHINESE_ARTICLE:
            return Budget("chars", min(round(220 * (words / _LONGEST_CHINESE_ARTICLE) ** 0.7), 800))
    elif words > _LONGEST_ARTICLE:
        return Budget("words", min(round(110 * (words / _LONGEST_ARTICLE) ** 0.8), 450))
    return Budget("sentences", min(max(ARTICLE_SENTENCES, len(documents) + 1), 2 * ARTICLE_SENTENCES))


def absolute(budget: Budget, documents: Sequence[Document]) -> Budget:
    """The budget itself, or for a ratio the number of words that it comes to."""
    if budget.unit != "ratio":
        return budget
    return Budget("words", max(math.floor(round(budget.amount * count_all_words(documents), 6)), 1))


def make_plan(pool: Pool, budget: Budget, *, is_open_ended: bool = False) -> Plan:
    capacity = int(budget.amount)
    if budget.unit == "sentences":
        costs = np.ones(len(pool), np.int64)
    elif budget.unit == "words":
        costs = pool.words
    else:
        fixed = measure("", budget)  # what a tokenizer adds to any text is paid once
        # Each unit pays for its line break, which the last one is spared.
        line_break = measure("a\nb", budget) - measure("a b", budget) + (budget.unit == "chars")
        lengths = np.array([measure(pool.line(unit), budget) for unit in range(len(pool))])
        costs = np.maximum(lengths - fixed + line_break, 1)
        capacity += line_break - fixed
    total = int(np.add.reduce(costs))
    return Plan(budget, costs, capacity, total, min(capacity / total, 1) * len(costs), is_open_ended)

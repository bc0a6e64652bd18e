"""Extractive summaries, from documents to `Summary`."""

from collections.abc import Mapping, Sequence
from typing import Any

from gistline.core.budget import Budget
from gistline.core.errors import InputError
from gistline.core.parallel import one_blas_thread
from gistline.core.summary import Summary
from gistline.extract.batch import Batch
from gistline.extract.compose import Composed, compose, compose_cut, compose_whole
from gistline.extract.draft import Draft
from gistline.extract.focus import Focus
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, Ranking
from gistline.extract.methods import DEFAULT_METHOD, UNTRAINED_METHOD, load_method
from gistline.extract.plan import ARTICLE_SENTENCES, Plan, absolute, default_budget, make_plan
from gistline.extract.pool import Pool, main_language
from gistline.extract.repeats import Repeats
from gistline.extract.zones import fill
from gistline.text.document import Document, tokenize_together
from gistline.text.measure import measure

_TIGHT = 150  # Chinese characters: less room than about three sentences need
_BATCH_CHARACTERS = 100_000  # larger batches fall out of the processor's cache


class Extractor:
    """A method with its settings and focus, ready for any number of documents."""

    def __init__(self, method: str | None, settings: Mapping[str, Any], focus: str | None = None) -> None:
        self.name = DEFAULT_METHOD if method is None else method
        self._methods = {self.name: load_method(self.name, settings)}
        self._focus = Focus(focus) if focus and not focus.isspace() else None

    def extract(self, documents: Sequence[Document], budget: Budget | None) -> Summary:
        """One summary of these documents, of a length that suits them if there is no budget."""
        (result,) = self.extract_each([documents], budget)
        if isinstance(result, InputError):
            raise result
        return result

    def extract_each(
        self, groups: Sequence[Sequence[Document]], budget: Budget | None
    ) -> list[Summary | InputError]:
        """What `extract` gives or raises for each group, with the work shared among them."""
        results: list[Summary | InputError] = []
        first = size = 0
        for last, group in enumerate(groups, 1):
            size += sum(len(document.text) for document in group)
            if size >= _BATCH_CHARACTERS or last == len(groups):
                with one_blas_thread():
                    results += self._extract_together(groups[first:last], budget)
                first, size = last, 0
        return results

    def _extract_together(
        self, groups: Sequence[Sequence[Document]], budget: Budget | None
    ) -> list[Summary | InputError]:
        tokenize_together(document for group in groups for document in group)
        results: dict[int, Summary | InputError] = {}
        batches: dict[tuple[str, str], dict[int, tuple[Pool, Plan]]] = {}  # by method and language
        for index, group in enumerate(groups):
            try:
                name = self._method_for(group)
                pool, plan = _prepare(group, budget, self._methods[name])
                batches.setdefault((name, pool.language), {})[index] = pool, plan
            except InputError as error:
                results[index] = error
        for (name, _), prepared in batches.items():
            results.update(
                zip(prepared, self._choose(name, *zip(*prepared.values(), strict=True)), strict=True)
            )
        return [results[index] for index in range(len(groups))]

    def _method_for(self, documents: Sequence[Document]) -> str:
        if not any(len(document.tokens) for document in documents):
            name = documents[0].source if len(documents) == 1 else None
            raise InputError(f"{name or 'the text'} is empty or has no words; there is nothing to summarize")
        method = self._methods[self.name]
        if method.knows(main_language(documents)):
            return self.name
        if UNTRAINED_METHOD not in self._methods:
            self._methods[UNTRAINED_METHOD] = load_method(UNTRAINED_METHOD, {})
        return UNTRAINED_METHOD

    def _choose(self, name: str, pools: Sequence[Pool], plans: Sequence[Plan]) -> list[Summary]:
        batch, method = Batch(pools), self._methods[name]
        keywords = Keywords(batch)
        summaries = []
        for index, (plan, ranking) in enumerate(zip(plans, method.rank(batch, plans, keywords), strict=True)):
            relevance = self._focus.relevance(batch, index) if self._focus else None
            draft = Draft(pools[index], plan, Repeats(batch, index, method.settings.overlap), relevance)
            text, passages = _complete(draft, ranking, method)
            summaries.append(Summary(text, passages, name, pools[index].language, keywords.spell(index)))
        return summaries


def _prepare(documents: Sequence[Document], given: Budget | None, method: Method[Any]) -> tuple[Pool, Plan]:
    """Settle the budget, and whether to choose by sentence or by clause."""
    settings, language = method.settings, main_language(documents)
    budget = absolute(given or default_budget(documents), documents)
    is_open_ended = (
        given is None and budget == Budget("sentences", ARTICLE_SENTENCES) and method.sets_length(language)
    )
    if is_open_ended:
        budget = Budget("sentences", ARTICLE_SENTENCES + 1)
    may_cut = budget.unit != "sentences" and settings.unit != "sentence"
    is_tight = language == "zh" and (budget.amount < _TIGHT or method.prefers_clauses())
    pool = Pool(
        documents, by_clause=may_cut and (is_tight or settings.unit == "clause"), trim=settings.readable
    )
    if not len(pool):
        raise InputError(
            f"{documents[0].source or 'the text'} has no sentences; there is nothing to summarize"
        )
    plan = make_plan(pool, budget, is_open_ended=is_open_ended)
    if not pool.by_clause and not plan.fits_some:
        pool = Pool(documents, by_clause=True, trim=settings.readable)
        plan = make_plan(pool, budget)
    return pool, plan


def _complete(draft: Draft, ranking: Ranking, method: Method[Any]) -> Composed:
    pool, plan, budget = draft.pool, draft.plan, draft.plan.budget
    may_fit_whole = not plan.counts_sentences and plan.total <= plan.capacity + 2 * len(pool)
    if (
        may_fit_whole
        and len(pool.documents) == 1
        and measure(pool.documents[0].text.strip(), budget) <= budget.amount
    ):
        return compose_whole(pool.documents[0], budget)
    if plan.fits_some:
        fill(draft, ranking, method)
    while draft.scores:
        text, passages = compose(pool, draft.scores)
        if budget.unit != "tokens" or measure(text, budget) <= budget.amount:
            return text, passages
        draft.scores.popitem()  # a tokenizer may count lines differently together than apart
    promise = ranking.promise if draft.relevance is None else draft.relevance
    return compose_cut(pool, int(promise.argmax()), budget)

"""The two-stage join: a method chooses the passages, and a model rewrites them."""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from gistline.core.budget import Budget
from gistline.core.errors import GistlineError, ModelError, OptionError
from gistline.core.options import Options
from gistline.core.settings import Count, Settings, parse_settings
from gistline.core.summary import Summary
from gistline.extract.plan import absolute, default_budget
from gistline.extract.pool import Pool, main_language
from gistline.generate.fitting import fit, top_up
from gistline.generate.generator import Draft, FirstStage, Request, Routing, TooLongError
from gistline.generate.loading import load_generator
from gistline.generate.support.trace import trace
from gistline.generate.transitional import Shortener, by_document, split_evenly
from gistline.text.document import Document, tokenize_together
from gistline.text.measure import count_words, measure

_LANGUAGE_NAMES = {"en": "English", "zh": "Chinese", "other": "this text's language"}
_SENTENCE_WORDS = {"en": 16, "zh": 35, "other": 16}
_SAMPLE = 20_000  # characters that show how long a text's words are
_FOCUSED_TOKENS_A_WORD = 2  # the least to read for each word to write
_MOST_APART = 6  # merged documents that each get a pass of their own
_SHRINKING = (1.0, 0.6, 0.35, 0.2)  # of the context, while a server finds the text too long


class JoinSettings(Settings, frozen=True):
    """The model settings that every generator has."""

    routing: Routing | None = None
    context: Annotated[int, Meta(ge=8)] | None = None  # tokens to read in one pass
    passes: Count | None = None
    short_text: Annotated[int, Meta(ge=0)] = 50  # with no budget, so few words come back as they are


class _Job(NamedTuple):
    documents: Sequence[Document]
    budget: Budget | None
    transitional: Summary
    requests: list[Request]


class Rewriter:
    """A method and a model, loaded once for any number of documents."""

    def __init__(self, options: Options, budget: Budget | None) -> None:
        if options.model is None:
            raise OptionError("there is no model to rewrite with; give one")
        settings = options.model_settings
        own = {name: settings.pop(name) for name in JoinSettings.__struct_fields__ if name in settings}
        self._settings = parse_settings(JoinSettings, own, "model setting")
        self._generator = generator = load_generator(options.model, options.model_name, settings)
        self._context = self._settings.context or generator.context
        self._name, self._budget, self._focus = options.model, budget, (options.focus or "").strip() or None
        stage = _first_stage(generator.first_stage, options, self._settings.routing)
        self._shortener = Shortener(stage, self._context, generator.count, self._focus)

    def rewrite_each(self, groups: Sequence[Sequence[Document]]) -> list[Summary | GistlineError]:
        """A summary or an error for each group. What would fail them all, such as a bad key, is raised."""
        tokenize_together(document for documents in groups for document in documents)
        results: dict[int, Summary | GistlineError] = {}
        waiting = list(range(len(groups)))
        for share in _SHRINKING:
            context = max(round(share * self._context), 2)
            results.update(
                zip(waiting, self._attempt([groups[index] for index in waiting], context), strict=True)
            )
            waiting = [index for index in waiting if isinstance(results[index], TooLongError)]
            if not waiting:
                break
        return [results[index] for index in range(len(groups))]

    def _attempt(self, groups: Sequence[Sequence[Document]], context: int) -> list[Summary | GistlineError]:
        plans = [self._plan(documents, context) for documents in groups]
        requests = [request for plan in plans if isinstance(plan, _Job) for request in plan.requests]
        answers = iter(self._generator.generate(requests) if requests else ())
        return [
            self._finish(plan, list(itertools.islice(answers, len(plan.requests))))
            if isinstance(plan, _Job)
            else plan
            for plan in plans
        ]

    def _plan(self, documents: Sequence[Document], context: int) -> _Job | Summary | GistlineError:
        """What to ask of the model, or the result where there is nothing to ask."""
        try:
            budget = self._budget_for(documents)
            if any(len(document.tokens) for document in documents):
                self._check_languages(documents)
                if not self._is_short(documents, budget):
                    return self._job(documents, budget, context)
            return self._shortener.extractor.extract(documents, budget or Budget("ratio", 1))
        except GistlineError as error:
            return error

    def _budget_for(self, documents: Sequence[Document]) -> Budget | None:
        """One article's length is left to the model; any other is what it would be without one."""
        if self._budget is not None:
            return absolute(self._budget, documents)
        suited = default_budget(documents)
        return None if suited.unit == "sentences" and len(documents) == 1 else suited

    def _check_languages(self, documents: Sequence[Document]) -> None:
        known = self._generator.languages
        for document in documents:
            if known is not None and len(document.tokens) and document.language not in known:
                raise ModelError(
                    f"{self._name} doesn't know {_LANGUAGE_NAMES[document.language]}; "
                    "leave the model out for an extractive summary, or give a multilingual or hosted one"
                )

    def _is_short(self, documents: Sequence[Document], budget: Budget | None) -> bool:
        words = sum(len(document.tokens.word_starts) for document in documents)
        if budget is None:
            return words <= self._settings.short_text
        if budget.unit == "sentences":
            return len(Pool(documents)) <= budget.amount
        could_fit = words <= 4 * budget.amount  # spares a book the count
        return (
            could_fit
            and sum(measure(document.text.strip(), budget) for document in documents) <= budget.amount
        )

    def _job(self, documents: Sequence[Document], budget: Budget | None, context: int) -> _Job:
        generator, language = self._generator, main_language(documents)
        words = None if budget is None else _in_words(budget, documents)
        # A model that takes no instructions would summarize only the first of several documents.
        apart = len(documents) if len(documents) <= _MOST_APART and not generator.takes_instructions else 1
        passes = self._settings.passes or max(math.ceil((words or 1) / generator.longest), apart)
        room = passes * context if passes == 1 else round(0.9 * passes * context)  # sentences pack unevenly
        if self._focus and not generator.takes_instructions:  # it would summarize whatever else it was shown
            enough = _FOCUSED_TOKENS_A_WORD * (words or _SENTENCE_WORDS[language])
            if relevant := self._shortener.size_of_relevant(documents):
                room = min(room, max(relevant, enough))
        transitional = self._shortener.shorten(documents, room)
        texts = by_document(transitional) if passes >= apart > 1 else [transitional.text]
        parts = split_evenly(texts, passes, context, generator.count)
        part_words = None if words is None else min(math.ceil(words / len(parts)), generator.longest)
        sentences = math.ceil(budget.amount / len(parts)) if budget and budget.unit == "sentences" else None
        requests = [Request(part, language, part_words, sentences, self._focus) for part in parts]
        return _Job(documents, budget, transitional, requests)

    def _finish(self, job: _Job, answers: Sequence[Draft | GistlineError]) -> Summary | GistlineError:
        for answer in answers:
            if isinstance(answer, GistlineError):
                return answer
        documents, budget, extractor = job.documents, job.budget, self._shortener.extractor
        sentences = fit([answer for answer in answers if isinstance(answer, Draft)], budget)
        if not sentences:  # whole sentences of the source serve better than a broken one; no model is named
            return extractor.extract(documents, budget)
        if budget is not None and budget.unit == "sentences" and len(sentences) < budget.amount:
            spare = extractor.extract(documents, budget).text.splitlines()
            sentences = top_up(sentences, spare, int(budget.amount))
        return dataclasses.replace(
            job.transitional,
            text="\n".join(sentences),
            model=self._name,
            generated=trace(sentences, documents),
        )


def _first_stage(trained: FirstStage, options: Options, routing: Routing | None) -> FirstStage:
    """The stage that the model was trained behind, but for what the options change."""
    if options.method is None or options.method == trained.method:
        method, settings = trained.method, trained.settings | options.method_settings
    else:
        method, settings = options.method, options.method_settings
    must_choose = options.method is not None or bool(options.focus)
    usual = "extract" if must_choose and trained.routing == "truncate" else trained.routing
    return FirstStage(method, settings, routing or usual)


def _in_words(budget: Budget, documents: Sequence[Document]) -> int:
    if budget.unit == "sentences":
        return int(budget.amount) * _SENTENCE_WORDS[main_language(documents)]
    sample = " ".join(max((document.text for document in documents), key=len).strip()[:_SAMPLE].split())
    return max(round(budget.amount * count_words(sample) / max(measure(sample, budget), 1)), 1)

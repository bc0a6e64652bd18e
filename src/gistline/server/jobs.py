"""The work that requests ask for. It runs in a worker process."""

import logging
import traceback
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Literal

import msgspec

from gistline.api import Summarizer
from gistline.core.errors import GistlineError
from gistline.core.options import Options
from gistline.metrics.rouge import RougeSettings, rouge
from gistline.render.html import source_html, summary_parts
from gistline.render.labels import ENGLISH, LABELS, LabelLanguage
from gistline.render.reading import Reading
from gistline.render.summaries import Format, render_summary
from gistline.server.documents import Parsed, Source
from gistline.server.replies import JSON, Reply
from gistline.text.document import Document
from gistline.text.measure import count_words

MEDIA_TYPES: dict[Format, str] = {
    "json": JSON,
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
}

_SCORING_COST = 8  # of a character that is scored, in characters that are summarized


@dataclass(frozen=True, slots=True)
class Summarize:
    sources: Sequence[Source]
    options: Options
    form: Format | Literal["parts", "first parts"] = "json"  # the page's; its first parts include the source
    labels: LabelLanguage = "en"

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources) + len(self.options.focus or "")

    def reply(self, reading: Reading) -> Reply:
        labels = LABELS[self.labels]
        if self.form != "parts" and self.form != "first parts":
            return Reply(f"{render_summary(reading, self.form, labels)}\n".encode(), MEDIA_TYPES[self.form])
        parts: dict[str, Any] = summary_parts(reading, labels)
        parts |= {"text": reading.summary.text, "words": count_words(reading.summary.text)}
        if self.form == "first parts":
            parts["source"] = source_html(reading.documents, labels)
        return Reply.of(parts)


@dataclass(frozen=True, slots=True)
class Open:
    """Read a document for the page."""

    source: Source

    @property
    def size(self) -> int:
        return self.source.size

    def run(self) -> Reply:
        document = self.source.open(None)
        opened = {
            "document": Parsed.of(document),
            "words": count_words(document.text),
            "language": document.language,
        }
        return Reply.of(msgspec.to_builtins(opened))


@dataclass(frozen=True, slots=True)
class Evaluate:
    summaries: Sequence[str]
    references: Sequence[Sequence[str]]
    settings: RougeSettings

    @property
    def size(self) -> int:
        return _SCORING_COST * sum(
            len(text) for texts in (self.summaries, *self.references) for text in texts
        )

    def run(self) -> Reply:
        scores = rouge(self.summaries, self.references, **msgspec.structs.asdict(self.settings))
        figures = {
            metric: Figures(score.precision, score.recall, score.f1, tuple(score.interval()))
            for metric, score in scores.items()
        }
        return Reply.of(msgspec.to_builtins(Scores(figures, scores["rouge1"].signature)))


class Figures(msgspec.Struct):
    """Means from 0 to 1, and the 95% bootstrap interval of F1."""

    precision: float
    recall: float
    f1: float
    interval: tuple[float, ...]


class Scores(msgspec.Struct):
    """ROUGE by metric, and how it was computed."""

    scores: dict[str, Figures]
    signature: str


@dataclass(frozen=True, slots=True)
class Prepare:
    """Load a method or a model before the first request needs it."""

    options: Options
    size: int = 0

    def run(self) -> Reply:
        summarizer = Summarizer(self.options)
        if self.options.model is None:  # weights and templates load when they are first used
            sample = Document("This sentence is a sample. So is this one.")
            summary_parts(Reading(summarizer.summarize(sample), [sample]), ENGLISH)
        return Reply.of({})


Job = Summarize | Open | Evaluate | Prepare


def run_jobs(jobs: Sequence[Job]) -> list[Reply]:
    """Answer each job, in order. Summaries with the same options are made together, which is faster."""
    groups: dict[object, list[int]] = defaultdict(list)
    for index, job in enumerate(jobs):
        groups[repr(job.options) if isinstance(job, Summarize) else index].append(index)
    replies: dict[int, Reply] = {}
    for indices in groups.values():
        replies.update(zip(indices, _run_group([jobs[index] for index in indices]), strict=True))
    return [replies[index] for index in range(len(jobs))]


def _run_group(jobs: Sequence[Job]) -> list[Reply]:
    try:
        if isinstance(jobs[0], Summarize):
            return _summarize([job for job in jobs if isinstance(job, Summarize)])
        return [jobs[0].run()]
    except Exception as error:
        if len(jobs) > 1:  # one request's fault must not fail the others
            return [reply for job in jobs for reply in _run_group([job])]
        return [Reply.of_error(error) if isinstance(error, GistlineError) else _fault(error)]


def _summarize(jobs: Sequence[Summarize]) -> list[Reply]:
    options = jobs[0].options
    groups: list[list[Document]] = [[source.open(options.language) for source in job.sources] for job in jobs]
    results = Summarizer(options).summarize_each(groups)
    return [
        Reply.of_error(result) if isinstance(result, GistlineError) else job.reply(Reading(result, documents))
        for job, documents, result in zip(jobs, groups, results, strict=True)
    ]


def _fault(error: Exception) -> Reply:
    # An exception's message may quote the document, so only its type and place are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s while answering a request:\n%s", type(error).__name__, frames)
    message = "Gistline failed on this request; please report it, with the server's log"
    return Reply.of({"error": message}, HTTPStatus.INTERNAL_SERVER_ERROR)

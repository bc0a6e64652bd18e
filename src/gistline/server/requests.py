"""From a request's fields to a checked job."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gistline.core.settings import Settings, parse_settings
from gistline.metrics.rouge import RougeSettings
from gistline.render.labels import LabelLanguage
from gistline.render.summaries import Format
from gistline.server.documents import Parsed, Source, Text, Upload
from gistline.server.intake import Fields, malformed
from gistline.server.jobs import Evaluate, Open, Summarize
from gistline.server.limits import Limits
from gistline.server.offer import Offer


class SummaryFields(Settings, frozen=True):
    """What a request for a summary holds besides the library's options."""

    text: Annotated[str | list[str] | None, Meta(description="The text, or several texts to merge.")] = None
    format: Annotated[Format, Meta(description="The form of the answer.")] = "json"


class EvaluateRequest(RougeSettings, frozen=True, kw_only=True):
    """Summaries, one sentence a line, and for each of them a reference or a list of references."""

    summaries: list[str]
    references: list[str | list[str]]


class PageRequest(Settings, frozen=True):
    documents: Annotated[list[Parsed], Meta(min_length=1)]
    options: dict[str, Any]
    form: Format | Literal["parts", "first parts"]
    labels: LabelLanguage


def summarize_job(fields: Fields, offer: Offer, limits: Limits) -> Summarize:
    own = _own_fields(fields)
    sources = _sources(own, fields.pop("file", []), limits)
    return Summarize(sources, offer.options(fields), own.format)


def evaluate_job(fields: Fields) -> Evaluate:
    asked = parse_settings(EvaluateRequest, fields, "field")
    references = [[each] if isinstance(each, str) else each for each in asked.references]
    settings = RougeSettings(**{name: getattr(asked, name) for name in RougeSettings.__struct_fields__})
    return Evaluate(asked.summaries, references, settings)


def open_job(fields: Fields, limits: Limits) -> Open:
    source, *others = _sources(_own_fields(fields), fields.pop("file", []), limits)
    if others:
        raise malformed("open one document at a time")
    return Open(source)


def page_job(fields: Fields, offer: Offer) -> Summarize:
    asked = parse_settings(PageRequest, fields, "field")
    return Summarize(asked.documents, offer.options(asked.options), asked.form, asked.labels)


def _own_fields(fields: Fields) -> SummaryFields:
    own = {name: fields.pop(name) for name in SummaryFields.__struct_fields__ if name in fields}
    return parse_settings(SummaryFields, own, "field")


def _sources(own: SummaryFields, uploads: object, limits: Limits) -> list[Source]:
    if not isinstance(uploads, list) or not all(isinstance(upload, Upload) for upload in uploads):
        raise malformed("a request can't name a file; upload it as multipart/form-data")
    texts = [own.text] if isinstance(own.text, str) else own.text or []
    if not texts and not uploads:
        raise malformed("there is nothing to summarize; send 'text', or upload a 'file'")
    if len(texts) + len(uploads) > limits.sources:
        raise malformed(f"a request may hold {limits.sources:,} documents at most; send fewer")
    return [*map(Text, texts), *uploads]

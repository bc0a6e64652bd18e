"""The API's description, derived from the types that check its requests and make its answers."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from gistline.core.options import Options
from gistline.core.summary import Summary
from gistline.core.version import __version__
from gistline.server.jobs import MEDIA_TYPES, Scores
from gistline.server.offer import REQUEST_OPTIONS, Offer
from gistline.server.replies import JSON
from gistline.server.requests import EvaluateRequest, SummaryFields

Schema = dict[str, Any]

_ERRORS = {
    "400": "The body or an option is wrong.",
    "401": "The token is missing or wrong.",
    "403": "The Host or Origin header names another site.",
    "408": "The body stopped arriving.",
    "413": "The body is over the size limit.",
    "422": "The text or file can't be used, or the model failed on it.",
    "500": "Gistline failed.",
    "503": "The server is busy; try again after Retry-After seconds.",
}


@dataclass(frozen=True, slots=True)
class SummaryReply(Summary):
    """A summary and where it came from. Offsets count Unicode code points."""

    source: str | None = None


class Health(msgspec.Struct):
    status: Literal["ok"]
    version: str


class Error(msgspec.Struct):
    """The cause, then the mend, on one line."""

    error: str


def describe(offer: Offer, *, needs_token: bool) -> Schema:
    """The OpenAPI document of a server with this offer."""
    (summary, evaluation, scores, health, error), schemas = msgspec.json.schema_components(
        [SummaryReply, EvaluateRequest, Scores, Health, Error], ref_template="#/components/schemas/{name}"
    )
    errors = {status: _body(meaning, {JSON: error}) for status, meaning in _ERRORS.items()}
    summaries = {media_type: {"type": "string"} for media_type in MEDIA_TYPES.values()} | {JSON: summary}
    summarize = {
        "operationId": "summarize",
        "summary": "Summarize a text or a file, or merge several",
        "requestBody": _body("Give at most one budget.", _summary_requests(offer)) | {"required": True},
        "responses": {"200": _body("The summary, in the format asked for.", summaries)} | errors,
    }
    evaluate = {
        "operationId": "evaluate",
        "summary": "Score summaries against references with ROUGE",
        "requestBody": _body("The texts to score.", {JSON: evaluation}) | {"required": True},
        "responses": {"200": _body("The scores.", {JSON: scores})} | errors,
    }
    check = {
        "operationId": "health",
        "summary": "Check that the server is up",
        "security": [],
        "responses": {"200": _body("It is.", {JSON: health}), "403": errors["403"]},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Gistline", "version": __version__},
        "paths": {
            "/api/summarize": {"post": summarize},
            "/api/evaluate": {"post": evaluate},
            "/api/health": {"get": check},
        },
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"token": []}] if needs_token else [],
    }


def _summary_requests(offer: Offer) -> dict[str, Schema]:
    _, schemas = msgspec.json.schema_components([Options, SummaryFields])
    fields = schemas["SummaryFields"]["properties"] | {
        name: schemas["Options"]["properties"][name] for name in REQUEST_OPTIONS
    }
    fields["method"] = {"description": "How passages are chosen.", "enum": [*offer.method_names, None]}
    fields["model"] = {"description": "The model that rewrites them.", "enum": [*offer.models, None]}
    fields["settings"] = {
        "description": "Settings of the method by name.",
        "type": "object",
        "additionalProperties": {"type": ["number", "boolean", "string"]},
    }
    files = {
        "type": "array",
        "items": {"type": "string", "format": "binary"},
        "description": "Several are merged.",
    }
    closed = {"type": "object", "additionalProperties": False}
    return {
        JSON: closed | {"properties": fields, "required": ["text"]},
        "multipart/form-data": closed | {"properties": {"file": files} | fields},
    }


def _body(description: str, schemas: dict[str, Schema]) -> Schema:
    return {"description": description, "content": {kind: {"schema": each} for kind, each in schemas.items()}}

"""The routes."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from gistline.core.errors import GistlineError
from gistline.core.version import __version__
from gistline.server.guard import Guard, respond
from gistline.server.intake import Fields, Intake
from gistline.server.jobs import Job
from gistline.server.limits import Limits
from gistline.server.offer import Offer
from gistline.server.openapi import describe
from gistline.server.page import page_files, page_setup
from gistline.server.pool import Pool
from gistline.server.replies import Reply
from gistline.server.requests import evaluate_job, open_job, page_job, summarize_job

Endpoint = Callable[[Request], Awaitable[Response]]


def create_app(offer: Offer, pool: Pool, limits: Limits, token: str | None) -> ASGIApp:
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(openapi_url=None, exception_handlers={HTTPException: _no_route})
    intake = Intake(limits)
    jobs: dict[str, Callable[[Fields], Job]] = {
        "/api/summarize": partial(summarize_job, offer=offer, limits=limits),
        "/api/evaluate": evaluate_job,
        "/page/open": partial(open_job, limits=limits),
        "/page/summarize": partial(page_job, offer=offer),
    }
    public = page_files() | {"/api/health": Reply.of({"status": "ok", "version": __version__})}
    private = {
        "/openapi.json": Reply.of(describe(offer, needs_token=token is not None)),
        "/page/setup": Reply.of(page_setup(offer, limits)),
    }
    for path, make_job in jobs.items():
        app.add_route(path, _working(make_job, intake, pool), methods=["POST"])
    for path, reply in (public | private).items():
        app.add_route(path, _constant(reply), methods=["GET"])
    return Guard(app, token, frozenset(public))


def _working(make_job: Callable[[Fields], Job], intake: Intake, pool: Pool) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            async with intake.fields(request) as fields:
                return respond(await pool.run(make_job(fields)))
        except GistlineError as error:
            return respond(Reply.of_error(error))

    return endpoint


def _constant(reply: Reply) -> Endpoint:
    async def endpoint(_request: Request) -> Response:
        return respond(reply)

    return endpoint


async def _no_route(_request: Request, error: HTTPException) -> Response:
    message = f"{error.detail.lower()}; /openapi.json lists the paths and their methods"
    response = respond(Reply.of({"error": message}, error.status_code))
    response.headers.update(error.headers or {})
    return response

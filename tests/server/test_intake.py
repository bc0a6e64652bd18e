import asyncio
import tempfile
from http.client import HTTPConnection

import pytest
from needs import needs_module

needs_module("fastapi")

from starlette.requests import Request

from gistline.server.intake import Intake
from gistline.server.limits import Limits
from gistline.server.replies import RefusalError


def request_of(chunks, content_type=b"application/json"):
    """A request of no stated length, which takes `chunks` off the list as it is read and then stalls."""

    async def receive():
        if not chunks:
            await asyncio.sleep(60)
        return {"type": "http.request", "body": (chunk := chunks.pop(0)), "more_body": bool(chunk)}

    return Request(
        {"type": "http", "query_string": b"", "headers": [(b"content-type", content_type)]}, receive
    )


async def outcome(intake, request):
    try:
        async with intake.fields(request) as fields:
            return fields
    except RefusalError as refusal:
        return refusal.status


def test_a_stated_length_over_the_limit_is_refused_before_any_of_the_body(server):
    connection = HTTPConnection("127.0.0.1", server.client.base_url.port, timeout=30)
    connection.request("POST", "/api/summarize", headers={"Content-Length": str(Limits().body_bytes + 1)})
    response = connection.getresponse()
    assert response.status == 413
    assert b"100 MB" in response.read()
    connection.close()


@pytest.mark.parametrize("content_type", [b"application/json", b"multipart/form-data; boundary=b"])
def test_a_streamed_body_is_refused_as_soon_as_it_passes_the_limit(content_type):
    chunks = [b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n'] + [b"x" * 100] * 20
    assert asyncio.run(outcome(Intake(Limits(body_bytes=300)), request_of(chunks, content_type))) == 413
    assert len(chunks) == 17


def test_bodies_held_at_once_are_limited_and_released():
    async def scenario():
        intake = Intake(Limits(held_bytes=12))
        async with intake.fields(request_of([b'{"a": 1}', b""])):
            during = await outcome(intake, request_of([b'{"b": 2}', b""]))
        return during, await outcome(intake, request_of([b'{"b": 2}', b""]))

    assert asyncio.run(scenario()) == (503, {"b": 2})


def test_a_stalled_body_is_given_up():
    assert asyncio.run(outcome(Intake(Limits(upload_seconds=0.01)), request_of([b"{"]))) == 408


def test_a_large_upload_never_reaches_the_disk(monkeypatch):
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", lambda _: pytest.fail("written to disk"))
    content = b"word " * 1_000_000
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    request = request_of([head, content, b"\r\n--b--\r\n", b""], b"multipart/form-data; boundary=b")
    (upload,) = asyncio.run(outcome(Intake(Limits()), request))["file"]
    assert upload.content == content

"""Reading a request's body, in memory and within the limits."""

import asyncio
import sys
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

import msgspec
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from gistline.read.limits import MEGABYTE
from gistline.server.documents import Upload
from gistline.server.limits import Limits
from gistline.server.replies import RefusalError, busy

Fields = dict[str, Any]


class _FormInMemory(MultiPartParser):
    spool_max_size = sys.maxsize  # Starlette would write a large upload to a temporary file


class Intake:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._held_bytes = 0

    @asynccontextmanager
    async def fields(self, request: Request) -> AsyncIterator[Fields]:
        """A JSON object's or a form's fields by name. The body counts as held until the block ends."""
        if request.scope["query_string"]:
            raise malformed("options don't go in the URL; put them in the JSON or the form")
        self._admit(int(request.headers.get("content-length", 0)), held=0)
        received = 0

        async def chunks() -> AsyncGenerator[bytes]:
            nonlocal received
            async for chunk in request.stream():
                self._admit(received + len(chunk), held=received)
                received += len(chunk)
                self._held_bytes += len(chunk)
                yield chunk

        try:
            yield await self._parse(request, chunks())
        finally:
            self._held_bytes -= received

    def _admit(self, size: int, held: int) -> None:
        if size > self._limits.body_bytes:
            message = f"the request is over the limit of {self._limits.body_bytes / MEGABYTE:g} MB; send less"
            raise RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        if self._held_bytes - held + size > self._limits.held_bytes:
            raise busy()

    async def _parse(self, request: Request, chunks: AsyncGenerator[bytes]) -> Fields:
        try:
            async with asyncio.timeout(self._limits.upload_seconds):
                if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
                    return await self._parse_form(request, chunks)
                return json_object(b"".join([chunk async for chunk in chunks]), "the body")
        except (TimeoutError, ClientDisconnect):
            raise RefusalError(
                HTTPStatus.REQUEST_TIMEOUT, "the body stopped arriving; send it again"
            ) from None

    async def _parse_form(self, request: Request, chunks: AsyncGenerator[bytes]) -> Fields:
        """As JSON would give them, but that `file` is a list of uploads."""
        parser = _FormInMemory(
            request.headers, chunks, max_files=self._limits.sources, max_part_size=self._limits.body_bytes
        )
        try:
            form = await parser.parse()
        except MultiPartException as error:
            raise malformed(f"the form can't be read: {error.message}") from None
        fields: Fields = {}
        for name, value in form.multi_items():
            if (name == "file") == isinstance(value, str):
                raise malformed("send each file, with its name, in a field called 'file'")
            if not isinstance(value, str):
                fields.setdefault(name, []).append(Upload(value.filename or "upload", await value.read()))
            elif name == "text":
                fields.setdefault(name, []).append(value)
            elif value:
                fields[name] = json_object(value.encode(), "settings") if name == "settings" else value
        await form.close()
        return fields


def json_object(encoded: bytes, what: str) -> Fields:
    try:
        return msgspec.json.decode(encoded.removeprefix(b"\xef\xbb\xbf"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise malformed(f"{what} must be a JSON object in UTF-8: {error}") from None


def malformed(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.BAD_REQUEST, message)

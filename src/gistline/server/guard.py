"""Who may ask: the checks of Host, Origin and token that stand before every route."""

import hmac
import ipaddress
import re
from functools import lru_cache
from http import HTTPStatus

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gistline.server.replies import RefusalError, Reply

_HOST_AND_PORT = re.compile(r"\[(?P<ipv6>[^\]]+)\](:\d+)?|(?P<name>[^:]+)(:\d+)?")

# Inline style is for a summary in HTML. No script runs but the page's own, and nothing comes from elsewhere.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_HEADERS_BY_STATUS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"www-authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"retry-after": "1"},
}


def respond(reply: Reply) -> Response:
    """Every response is made here, so that each carries the protective headers."""
    return Response(
        reply.body, reply.status, _HEADERS | _HEADERS_BY_STATUS.get(reply.status, {}), reply.media_type
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Without a token, only a loopback name is served: that is what defeats DNS rebinding.

    With one, the token does so, and the server may go by any name. `public` paths need no token.
    """

    def __init__(self, app: ASGIApp, token: str | None, public: frozenset[str]) -> None:
        self._app = app
        self._token = token
        self._public = public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = self._app if refusal is None else respond(Reply.of_error(refusal))
        await app(scope, receive, send)

    def _refusal(self, scope: Scope) -> RefusalError | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host, origin = headers.get(b"host", b"").lower(), headers.get(b"origin")
        if self._token is None and not _names_loopback(host.decode("latin-1")):
            message = "the Host header names another machine; use 127.0.0.1, or start the server with a token"
            return RefusalError(HTTPStatus.FORBIDDEN, message)
        if origin is not None and origin.lower() not in (b"http://" + host, b"https://" + host):
            return RefusalError(
                HTTPStatus.FORBIDDEN, "the request came from another site; use this server's own page"
            )
        if self._token is not None and scope["path"] not in self._public:
            scheme, _, offered = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(offered, self._token.encode()):
                message = "the token is missing or wrong; send it as 'Authorization: Bearer TOKEN'"
                return RefusalError(HTTPStatus.UNAUTHORIZED, message)
        return None


@lru_cache(maxsize=16)
def _names_loopback(host: str) -> bool:
    match = _HOST_AND_PORT.fullmatch(host)
    return match is not None and is_loopback(match["ipv6"] or match["name"])

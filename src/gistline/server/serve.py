"""Starting and stopping the server."""

import asyncio
import errno
import os
import re
import secrets
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from gistline.core.errors import GistlineError, OptionError, needs_extra
from gistline.server.limits import Limits
from gistline.server.offer import Offer
from gistline.server.pool import Pool

with needs_extra("server", "the server"):
    import python_multipart  # noqa: F401 (Starlette would miss it only at the first upload)
    import uvicorn

    from gistline.server.app import create_app
    from gistline.server.guard import is_loopback

_SHUTDOWN_SECONDS = 2
_BEARER_TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Address:
    """Where a server listens, and the token that it asks for."""

    host: str
    port: int
    token: str | None

    @classmethod
    def guarded(cls, host: str, port: int, token: str | None) -> "Address":
        """Any host but a loopback one has a token, which is made up if none is given."""
        if token is not None and not _BEARER_TOKEN.fullmatch(token):
            raise OptionError(
                "the token is too short or has odd characters; use 16 or more letters and digits"
            )
        if token is None and not is_loopback(host):
            token = secrets.token_urlsafe(24)
        return cls(host, port, token)

    def url(self, *, with_token: bool) -> str:
        """The page's address. A browser never sends the part after `#`, so no log or proxy sees the token."""
        host = socket.gethostname() if self.host in ("0.0.0.0", "::", "") else self.host
        fragment = f"#token={quote(self.token, safe='')}" if self.token and with_token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{fragment}"


def serve(
    offer: Offer, address: Address, on_ready: Callable[[Address], None], workers: int, limits: Limits
) -> None:
    """Serve until the process is interrupted. Port 0 takes a free one, which `on_ready` is told."""
    prepared = offer.to_prepare()

    async def run(listener: socket.socket) -> None:
        pool = Pool(workers, limits)
        config = uvicorn.Config(
            create_app(offer, pool, limits, address.token),
            lifespan="off",
            ws="none",
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        async with pool.running(prepared):
            server = uvicorn.Server(config)
            # Uvicorn raises the signal again when it has stopped, which must not kill us before the workers.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, server.handle_exit)
            on_ready(Address(address.host, listener.getsockname()[1], address.token))
            await server.serve([listener])

    with _listen(address) as listener:
        asyncio.run(run(listener))


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server((address.host, address.port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        flag = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
        raise GistlineError(
            f"can't listen on {address.host}:{address.port}: {cause}; give another {flag}"
        ) from error
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

import signal
import socket

import pytest
from needs import needs_module

needs_module("fastapi")

from gistline.core.errors import GistlineError, OptionError
from gistline.server.limits import Limits
from gistline.server.offer import Offer
from gistline.server.serve import Address, serve


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "gistline.example"])
def test_any_address_but_a_loopback_one_gets_a_token(host):
    first, second = (Address.guarded(host, 8000, None) for _ in range(2))
    assert len(first.token) >= 32
    assert first.token != second.token
    assert first.url(with_token=True).endswith(f":8000/#token={first.token}")


@pytest.mark.parametrize(("host", "shown"), [("127.0.0.1",) * 2, ("localhost",) * 2, ("::1", "[::1]")])
def test_a_loopback_address_needs_none(host, shown):
    assert Address.guarded(host, 8000, None).url(with_token=True) == f"http://{shown}:8000/"


def test_a_guessable_token_is_refused():
    with pytest.raises(OptionError, match="too short"):
        Address.guarded("127.0.0.1", 8000, "secret")


def test_a_port_in_use_is_named():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(GistlineError, match="another --port"),
    ):
        serve(Offer(), Address(*taken.getsockname(), None), print, 2, Limits())


def test_it_logs_nothing_and_stops_cleanly_on_ctrl_c(own_server):
    for asked in ({"text": "A private matter."}, {"text": "A private matter.", "words": 0}):
        own_server.client.post("/api/summarize", json=asked)
    own_server.process.send_signal(signal.SIGINT)
    # The workers share the server's standard error, so it ends only when they have too.
    assert own_server.process.communicate(timeout=30) == ("", None)
    assert own_server.process.returncode == 0

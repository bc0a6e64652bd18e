import json
import socket
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from articles import CHINESE, FERRY, long_report
from needs import needs_module

import gistline
from gistline.core.errors import GistlineError, ModelError, OptionError

needs_module("openai")

KEY = "test-key-12345"
HANG = object()


def completion(text, reason="stop", **more):
    return 200, {
        "choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": reason}],
        **more,
    }


def failure(status, message, **more):
    return status, {"error": {"message": message, **more}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(*(self.server.models if self.path == "/v1/models" else failure(404, "not found")))

    def do_POST(self):
        server = self.server
        server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.keys.append(self.headers["Authorization"])
        reply = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        if reply is HANG:
            server.closing.wait(5)
        else:
            self.send(*(reply(server.asked[-1]) if callable(reply) else reply))

    def send(self, status, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.delenv("GISTLINE_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)


@pytest.fixture
def server():
    """Gives its `replies` in turn, and the last one from then on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.models, server.replies = (
            (200, {"data": [{"id": "tiny"}]}),
            [completion("Marlow gets a ferry.")],
        )
        server.asked, server.keys, server.closing = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def prompt(asked):
    return asked["messages"][0]["content"]


def test_the_only_model_is_asked_with_the_key_from_the_environment(server):
    summary = gistline.summarize(FERRY, model=server.url.removesuffix("/v1"), words=30, focus="fares")
    assert summary.text == "Marlow gets a ferry."
    assert summary.share_seen == 1
    assert (server.asked[0]["model"], server.keys) == ("tiny", [f"Bearer {KEY}"])
    assert "30 words" in prompt(server.asked[0])
    assert KEY not in json.dumps(summary.to_dict())


def test_among_several_models_one_must_be_named(server):
    server.models = 200, {"data": [{"id": "small"}, {"id": "large"}]}
    with pytest.raises(OptionError, match="--model-name from: large, small"):
        gistline.summarize(FERRY, model=server.url)
    server.models = failure(404, "no list here")
    gistline.summarize(CHINESE, model=server.url, model_name="large")
    assert server.asked[0]["model"] == "large"


@pytest.mark.parametrize("fields", [{"meta": {"n_ctx": 1024}}, {"max_model_len": 1024}])
def test_the_text_is_fitted_to_the_window_that_the_server_reports(server, fields):
    server.models = 200, {"data": [{"id": "tiny", **fields}]}
    summary = gistline.summarize(long_report(150), model=server.url)
    assert 200 < len(prompt(server.asked[0]).split()) < 1024 - server.asked[0]["max_tokens"]
    assert summary.share_seen < 0.5


@pytest.mark.parametrize(
    "overflow",
    [
        failure(400, "request exceeds the available context size"),
        completion("Gates.", usage={"prompt_tokens": 512}),
    ],
)
def test_a_text_that_is_refused_or_silently_cut_is_sent_again_shorter(server, overflow):
    server.replies.insert(0, overflow)
    assert gistline.summarize(long_report(150), model=server.url).text == "Marlow gets a ferry."
    first, second = map(prompt, server.asked)
    assert len(second) < 0.7 * len(first)


def test_a_passing_rate_limit_is_waited_out(server):
    server.replies[:0] = [failure(429, "slow down"), failure(503, "loading")]
    assert gistline.summarize(FERRY, model=server.url).text == "Marlow gets a ferry."


def test_a_model_that_refuses_max_tokens_is_asked_its_own_way(server):
    server.replies.insert(0, failure(400, "unsupported parameter", param="max_tokens"))
    gistline.summarize(FERRY, model=server.url)
    assert server.asked[1].keys() == {"model", "messages", "max_completion_tokens"}


def test_a_cut_reply_keeps_its_whole_sentences(server):
    server.replies = [completion("Marlow gets a ferry. It will open in", "length")]
    assert gistline.summarize(FERRY, model=server.url).text == "Marlow gets a ferry."


@pytest.mark.parametrize(
    ("reply", "message", "stops_all"),
    [
        (failure(401, f"Incorrect key: {KEY}"), "refused the key", True),
        (failure(429, "slow\ndown"), r"rate limit \(slow down\)", True),
        (failure(404, "no such model"), "404 .*--model-name", True),
        (failure(500, f"crashed on {KEY}"), r"500 \(crashed on \[key\]\)", False),
        (HANG, "timed out", False),
        (completion(""), "empty reply", False),
        (completion(None), "empty reply", False),
        (completion("Marlow gets a", "length"), "cut its reply", False),
        (completion("Marlow.", "content_filter"), "content filter", False),
        ((200, {"choices": []}), "no chat completion", False),
        ((200, "<html>"), "no chat completion", False),
    ],
)
def test_a_failure_is_one_line_without_the_key(server, reply, message, stops_all):
    server.replies = [reply]
    options = {
        "model": server.url,
        "settings": {"model.retries": 0, "model.timeout": 0.3 if reply is HANG else 30},
    }
    with pytest.raises(ModelError, match=message) as raised:
        gistline.summarize(FERRY, **options)
    assert "\n" not in str(raised.value)
    assert KEY not in "".join(traceback.format_exception(raised.value))

    results = gistline.summarize_many([FERRY, FERRY], on_error="return", **options)
    if stops_all:
        with pytest.raises(ModelError, match=message):
            next(results)
    else:
        assert list(map(type, results)) == [ModelError, ModelError]


def test_parallel_replies_reach_their_own_documents(server):
    server.replies = [lambda asked: completion(prompt(asked).splitlines()[1])]
    texts = [f"Ferry number {n} is new. {FERRY}" for n in range(9)]
    summaries = gistline.summarize_many(texts, model=server.url)
    assert [summary.text for summary in summaries] == [f"Ferry number {n} is new." for n in range(9)]


def test_a_server_that_is_down_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match=f"can't reach {url}; start the server"):
            gistline.summarize(FERRY, model=url, settings={"model.retries": 0})


@pytest.mark.parametrize(
    "form", ["http://me:secret@{}", "http://{}?key=secret", "http://127.0.0.1:secret", "http://"]
)
def test_a_url_that_is_malformed_or_holds_a_secret_is_refused_unrepeated(server, form):
    with pytest.raises(GistlineError, match="URL") as raised:
        gistline.summarize(FERRY, model=form.format(server.url.removeprefix("http://")))
    assert "secret" not in str(raised.value)

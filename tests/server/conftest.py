import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from canned_chat import canned_chat
from needs import needs_module

TOKEN = "a-token-for-the-tests"
SERVE = [
    sys.executable,
    "-c",
    "from gistline.cli.main import main; main()",
    "serve",
    "--port",
    "0",
    "--jobs",
    "1",
]


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    client: object
    token: str
    model: str | None = None


@contextmanager
def running(*flags, token=""):
    needs_module("fastapi")
    httpx = needs_module("httpx")
    environment = os.environ | {"GISTLINE_TOKEN": token}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*SERVE, *flags], env=environment, text=True, **pipes) as process:
        try:
            announcement = process.stdout.readline()
            assert announcement.startswith("Gistline is at http://127.0.0.1:"), announcement
            url = announcement.split()[3]
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
                yield Server(url, process, client, token)
        finally:
            process.terminate()


@pytest.fixture(scope="package")
def server():
    """`gistline serve` as it starts by default."""
    with running() as server:
        yield server


@pytest.fixture(scope="package")
def model_server():
    """A server with a token, two methods and a model."""
    needs_module("openai")
    flags = ["--method", "lead", "--method", "sfext", "--model-name", "canned"]
    with canned_chat() as url, running(*flags, "--model", url, token=TOKEN) as server:
        server.model = url
        yield server


@pytest.fixture
def own_server():
    """A server that the test may stop."""
    with running() as server:
        yield server

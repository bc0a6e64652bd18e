import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from needs import needs_module
from tiny_transformers import save_tiny

needs_module("ctranslate2")
needs_module("transformers")

from gistline.core.errors import ModelError
from gistline.generate.pretrained.cache import MANIFEST_FILE, Source, converted, place_of
from gistline.generate.pretrained.download import fetch


@pytest.fixture(autouse=True)
def own_caches(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)


def test_two_processes_after_a_killed_one_leave_one_whole_conversion(tmp_path):
    save_tiny(tmp_path / "model")
    source = Source(str(tmp_path / "model"))
    unfinished = place_of(source).with_name("unfinished")
    unfinished.mkdir(parents=True)
    (unfinished / "model.bin").write_bytes(b"half")
    with ThreadPoolExecutor(2) as pool:
        (folder,) = set(pool.map(converted, [source, source]))
    assert (folder / MANIFEST_FILE).is_file()
    assert (folder / "model.bin").stat().st_size > 1000
    assert [entry for entry in folder.parent.iterdir() if entry.is_dir()] == [folder]


def test_a_folder_that_changed_is_converted_anew(tmp_path):
    weights = tmp_path / "model.safetensors"
    weights.touch()
    before = place_of(Source(str(tmp_path)))
    os.utime(weights, (1, 1))
    after = place_of(Source(str(tmp_path)))
    assert (after == before, after.parent) == (False, before.parent)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (
            {"model_type": "bert", "architectures": ["BertForMaskedLM"]},
            "BertForMaskedLM, not a .* summarizer",
        ),
        ({"model_type": "bart", "architectures": ["BartForSequenceClassification"]}, "not a .* summarizer"),
        ({"model_type": "bart"}, "no safetensors weights"),
        ([], "no config.json that describes a model"),
    ],
)
def test_what_is_no_summarizer_in_safetensors_is_refused(tmp_path, config, message):
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(ModelError, match=message):
        fetch(Source(str(tmp_path)))


def test_no_network_is_named(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ModelError, match=r"^can't reach Hugging Face to download some/model; check"):
            converted(Source("some/model"))


class EmptyHub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


def test_an_unknown_model_is_named(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.005,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        try:
            with pytest.raises(ModelError, match=r"^unknown model 'some/model'"):
                converted(Source("some/model"))
        finally:
            hub.shutdown()

import os
import socket
import subprocess
import sys

import numpy as np
import pytest
from tiny_generators import TOY_SETTINGS, torch, write_toy_corpus

from gistline.core.errors import OptionError
from gistline.models.folder import load_model
from gistline.train.processes import Processes
from gistline.train.run import train


@pytest.fixture
def launch():
    """Start the command twice, as `torchrun` does, with a meeting point that listens on loopback alone."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    store = torch.distributed.TCPStore(
        "127.0.0.1", port, is_master=True, wait_for_workers=False, master_listen_fd=listener.detach()
    )
    environment = os.environ | {
        "MASTER_ADDR": store.host,
        "MASTER_PORT": str(port),
        "WORLD_SIZE": "2",
        "TORCHELASTIC_USE_AGENT_STORE": "True",
        "GLOO_SOCKET_IFNAME": next(name for _, name in socket.if_nameindex() if name.startswith("lo")),
        "OMP_NUM_THREADS": "1",
    }
    started = []

    def start(*arguments):
        command = [sys.executable, "-c", "from gistline.cli.main import main; main()", *map(str, arguments)]
        for rank in "01":
            own = environment | {"RANK": rank, "LOCAL_RANK": rank}
            started.append(subprocess.Popen(command, env=own, stdout=subprocess.PIPE, text=True))
        return started

    yield start
    for process in started:
        process.kill()


def test_two_processes_train_the_model_that_one_does(tmp_path, launch):
    corpus = write_toy_corpus(tmp_path / "toy.jsonl", rows=40)  # 36 to learn from: batches of 7, and one of 1
    settings = TOY_SETTINGS | {
        "training.steps": 12,
        "training.batch_size": 7,
        "training.device": "cpu",
        "training.optimizer": "adagrad",
        "classifier.optimizer": "adagrad",
        "classifier.learning_rate": 0.1,
        "classifier.column": "topic",
    }
    flags = [f"--set={name}={value}" for name, value in settings.items()]
    pair = launch("train", "lstm-coverage+small", "--data", corpus, "--out", tmp_path / "two", *flags)
    train("lstm-coverage+small", tmp_path / "one", data=corpus, settings=settings)
    said = [process.communicate(timeout=200)[0] for process in pair]
    assert [process.returncode for process in pair] == [0, 0]
    assert ["Wrote" in output for output in said] == [True, False]
    one, two = (load_model(tmp_path / name, "generator").arrays for name in ("one", "two"))
    assert any((one[name] != two[name]).any() for name in one), "sums in another order round differently"
    for name in one:
        np.testing.assert_allclose(two[name], one[name], atol=1e-5)


def test_cuda_is_refused_where_there_is_none(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(OptionError, match="no CUDA device"):
        Processes("cuda")

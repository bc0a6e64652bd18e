import shutil
import socket
import time
from pathlib import Path

import pytest
from dask_cluster import local_cluster
from needs import needs_module
from samples.reading import SAMPLES

from gistline.batch.encoding import OutputFormat
from gistline.batch.job import Job
from gistline.batch.run import run_batch
from gistline.core.errors import GistlineError
from gistline.core.options import Options

distributed = needs_module("distributed")

from gistline.batch import cluster as cluster_module

JOB = Job(Options.parse({"sentences": 2, "method": "sfext"}), OutputFormat("jsonl"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


def output(source, name, **how):
    run_batch([Path(source)], Path(name), JOB, **how)
    return Path(name).read_bytes()


def write_shards(write_corpus):
    for shard in range(4):
        write_corpus(f"in/{shard}.jsonl", 600, first=600 * shard)
    shutil.copy(SAMPLES / "latex-en.pdf", "in/paper.pdf")
    Path("in/torn.pdf").write_text("%PDF-1.4")


def test_one_file_is_streamed_through_the_cluster(cluster, write_corpus):
    write_corpus("in.jsonl", 400)
    assert output("in.jsonl", "a.jsonl", dask=cluster.address) == output("in.jsonl", "b.jsonl", jobs=1)


def test_workers_read_many_files_themselves_and_go_on_from_a_local_run(cluster, write_corpus, monkeypatch):
    def stop(status):
        if status.tally.rows > 700:
            raise KeyboardInterrupt

    write_shards(write_corpus)
    with pytest.raises(KeyboardInterrupt):
        output("in", "a.jsonl", jobs=1, on_progress=stop)
    monkeypatch.setattr(cluster_module, "make_chunks", None)  # the client's own way to read rows
    assert output("in", "a.jsonl", dask=cluster.address) == output("in", "b.jsonl", jobs=1)
    assert not Path(".a.jsonl.shards").exists()


def test_without_shared_storage_documents_are_sent_to_the_workers(cluster, write_corpus, monkeypatch):
    def hide_the_folder(client, work, chunks, ahead):
        chunks = list(chunks)
        Path("in").rename("elsewhere")
        return ordered_map(client, work, chunks, ahead)

    Path("in").mkdir()
    for name in ("latex-en.pdf", "libreoffice-zh.docx"):
        shutil.copy(SAMPLES / name, "in")
    expected, ordered_map = output("in", "b.jsonl", jobs=1), cluster_module.ordered_map
    monkeypatch.setattr(cluster_module, "_shares_storage", lambda *_: False)
    monkeypatch.setattr(cluster_module, "ordered_map", hide_the_folder)
    assert output("in", "a.jsonl", dask=cluster.address) == expected


@pytest.mark.parametrize("source", ["in", "in.jsonl"])
def test_a_worker_that_is_killed_midway_costs_no_row(cluster, write_corpus, source):
    def kill_the_busier_worker(status):
        if status.tally.rows and not killed:
            tasks = client.processing()
            killed.append(max(tasks, key=lambda worker: len(tasks[worker])))
            cluster.kill_worker(client.scheduler_info()["workers"][killed[0]]["name"])

    killed = []
    write_shards(write_corpus)
    write_corpus("in.jsonl", 2400)
    with distributed.Client(cluster.address, set_as_default=False) as client:
        cluster.replace_dead_workers()
        while len(client.nthreads()) != 2:
            time.sleep(0.05)
        written = output(source, "a.jsonl", dask=cluster.address, on_progress=kill_the_busier_worker)
        assert killed[0] not in client.nthreads()
    assert written == output(source, "b.jsonl", jobs=1)


def test_an_address_where_nothing_listens_is_named(write_corpus, monkeypatch):
    write_corpus("in.jsonl", 1)
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(GistlineError, match=r"no Dask scheduler answers at tcp://127\.0\.0\.1"):
            output("in.jsonl", "a.jsonl", dask=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert not Path("a.jsonl").exists()

"""A batch on a Dask cluster."""

import dataclasses
import functools
import itertools
import logging
import os
import uuid
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from gistline.batch.identity import local_paths
from gistline.batch.job import Chunk, Job, Part, Position, make_chunks
from gistline.batch.shards import make_shards, read_parts, summarize_shard
from gistline.batch.work import summarize_chunk
from gistline.core.errors import GistlineError, needs_extra
from gistline.core.parallel import ordered_map
from gistline.core.version import __version__
from gistline.read.limits import MAX_FILE_BYTES
from gistline.read.records import Record
from gistline.read.sources import Source

with needs_extra("dask", "--dask"):
    from distributed import Client, KilledWorker
    from distributed.comm.core import CommClosedError

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60
_TASKS_AHEAD = 8  # for each of the cluster's threads


class ClusterError(GistlineError):
    """A cluster can't be reached, or can't do the work."""


def cluster_parts(
    address: str, job: Job, sources: Iterator[Source], start: Position, workspace: Path
) -> Generator[Part, None, None]:
    """The job's parts from `start` on. Dask gives a dead worker's tasks to another."""
    paths = {name: str(path) for name, path in local_paths(job.options).items()}
    job = dataclasses.replace(job, options=msgspec.structs.replace(job.options, **paths))
    with _connected(address) as client, _made(workspace):
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        ahead = _TASKS_AHEAD * threads
        first = list(itertools.islice(sources, max(2, threads)))
        sources = itertools.chain(first, sources)
        is_shared = _shares_storage(client, first[0], workspace)
        if is_shared and len(first) == max(2, threads):
            shards = make_shards(sources, start, workspace)
            for path in ordered_map(_Tasks(client), functools.partial(summarize_shard, job), shards, ahead):
                yield from read_parts(path)
                path.unlink()
        else:
            chunks = make_chunks(job, enumerate(sources), start)
            travelling = chunks if is_shared else map(_with_documents, chunks)
            yield from ordered_map(_Tasks(client), functools.partial(summarize_chunk, job), travelling, ahead)


class _Tasks(Executor):
    """Submits in order of priority, and in a form that Dask neither searches for futures nor hashes."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._run = uuid.uuid4().hex
        self._numbers = itertools.count()

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        number = next(self._numbers)
        task = functools.partial(work, *arguments, **keywords)
        return self._client.submit(task, key=f"gistline-{self._run}-{number}", priority=-number)


@contextmanager
def _connected(address: str) -> Iterator[Client]:
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # its failures are raised here as well
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"no Dask scheduler answers at {address}; start one, or check the address"
        ) from error
    try:
        client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        _check_versions(client)
        yield client
    except TimeoutError as error:
        raise ClusterError(
            f"no worker answers at {address}; start some with `dask worker {address}`"
        ) from error
    except KilledWorker as error:
        raise ClusterError(
            "the same rows killed several workers; give them more memory, and run again"
        ) from error
    except (CancelledError, CommClosedError) as error:
        raise ClusterError(f"lost the scheduler at {address}; start it, and run again to go on") from error
    finally:
        client.close()  # type: ignore[no-untyped-call]


@contextmanager
def _made(workspace: Path) -> Iterator[None]:
    """The folder stays behind only if it holds work that a later run can use."""
    workspace.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            workspace.rmdir()
            workspace.parent.rmdir()


def _check_versions(client: Client) -> None:
    # A lambda travels whole, so it also runs where Gistline is missing.
    versions = client.run(
        lambda: __import__("gistline.core.version").core.version.__version__, on_error="return"
    )
    for worker, version in versions.items():
        if isinstance(version, ImportError) or (isinstance(version, str) and version != __version__):
            raise ClusterError(f"the worker at {worker} lacks Gistline {__version__}; install it there")


def _shares_storage(client: Client, source: Source, workspace: Path) -> bool:
    """Whether every worker sees the input, and can write beside the output."""
    answers = client.run(_sees, source.path, workspace, on_error="return")
    return all(answer is True for answer in answers.values() if not isinstance(answer, CommClosedError))


def _sees(source: str, workspace: Path) -> bool:
    return os.access(source, os.R_OK) and os.access(workspace, os.W_OK)


def _with_documents(chunk: Chunk) -> Chunk:
    return Chunk(list(map(_with_document, chunk.records)), chunk.end)


def _with_document(record: Record) -> Record:
    if record.cells is None:
        with suppress(OSError), Path(record.source.path).open("rb") as file:
            return record._replace(cells=file.read(MAX_FILE_BYTES + 1))
    return record

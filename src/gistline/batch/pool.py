"""A batch on this machine's cores."""

import functools
import itertools
import multiprocessing
import os
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor

from gistline.batch.job import Job, Part, Position, make_chunks
from gistline.batch.work import summarize_chunk
from gistline.core.errors import GistlineError
from gistline.core.parallel import follow_parent, ordered_map, worker_pool
from gistline.read.sources import Source

_THREADED = ("torch", "ctranslate2")  # a forked child would wait for ever on threads that it lacks
_CHUNKS_AHEAD = 3  # for each worker


def local_parts(
    job: Job, sources: Iterator[Source], start: Position, jobs: int | None
) -> Generator[Part, None, None]:
    """The job's parts from `start` on, made by no more workers than there are chunks."""
    work = functools.partial(summarize_chunk, job)
    chunks = make_chunks(job, enumerate(sources), start)
    first = list(itertools.islice(chunks, jobs or _default_jobs(job)))
    workers, chunks = len(first), itertools.chain(first, chunks)
    if workers <= 1:
        yield from map(work, chunks)
        return
    try:
        with _start(workers) as pool:
            yield from ordered_map(pool, work, chunks, ahead=_CHUNKS_AHEAD * workers)
    except BrokenExecutor as error:
        raise GistlineError(
            "a worker was killed, perhaps for want of memory; run it again with fewer --jobs to go on"
        ) from error


def _default_jobs(job: Job) -> int:
    if job.options.model is not None:  # a model uses every core itself, and a copy for each would fill memory
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(workers: int) -> Executor:
    # A forked worker needn't load Gistline again. Forking is safe on Linux, but for libraries with threads.
    if sys.platform != "linux" or any(library in sys.modules for library in _THREADED):
        return worker_pool(workers)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _prepare_worker, (os.getpid(),))


def _prepare_worker(parent: int) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    follow_parent(parent)

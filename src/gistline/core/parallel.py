"""Mapping over worker processes, in order and in bounded memory."""

import functools
import itertools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")


def ordered_map(
    executor: "Executor", work: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Iterator[Result]:
    """`map`, with at most `ahead` items in the executor's hands at once."""
    futures = (executor.submit(work, item) for item in items)
    pending = deque(itertools.islice(futures, ahead))
    try:
        while pending:
            result = pending.popleft().result()
            pending.extend(itertools.islice(futures, 1))
            yield result
    finally:
        for future in pending:
            future.cancel()


def worker_pool(jobs: int) -> "Executor":
    """Fresh processes that, unlike the standard library's, need no `__main__` guard in the caller."""
    from loky import ProcessPoolExecutor

    environment = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    environment["LOKY_MAX_MEMORY_LEAK_SIZE"] = "1e15"  # or it takes a book for a leak, and warns of it
    pool: Executor = ProcessPoolExecutor(
        jobs, env=environment, initializer=follow_parent, initargs=(os.getpid(),)
    )
    return pool


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Small matrix products are slower on several threads, which also spin on the other cores."""
    if not _limiting.acquire(blocking=False):  # another thread has set the limit, and will lift it
        yield
        return
    try:
        with _blas().limit(limits=1):
            yield
    finally:
        _limiting.release()


_limiting = threading.Lock()


@functools.cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()

"""A process that runs jobs, so that long work holds up no other request and a crash takes down no server."""

import asyncio
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gistline.server.jobs import Job, run_jobs
from gistline.server.replies import Reply

_LENGTH_BYTES = 8
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Worker:
    """The server's end of one process, which starts when it is first needed and again after `stop`."""

    def __init__(self, *, threaded: bool = False) -> None:
        self._environment = ({} if threaded else _ONE_THREAD) | dict(os.environ)
        self._process: asyncio.subprocess.Process | None = None

    async def run(self, jobs: Sequence[Job]) -> list[Reply]:
        """Raises `EOFError` or `ConnectionError` if the process dies."""
        if self._process is None or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", f"from {__name__} import work; work()"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=self._environment,
                start_new_session=True,  # Ctrl-C is for the server, which then stops its workers
            )
        to_process, from_process = self._process.stdin, self._process.stdout
        assert to_process is not None
        assert from_process is not None
        to_process.write(_framed(jobs))
        await to_process.drain()
        length = int.from_bytes(await from_process.readexactly(_LENGTH_BYTES))
        replies: list[Reply] = pickle.loads(await from_process.readexactly(length))
        return replies

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


def work() -> None:
    """The process's end: answer batches of jobs until the server closes the pipe."""
    with suppress(BrokenPipeError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as to_server:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints stays out of the pipe
        while length := int.from_bytes(sys.stdin.buffer.read(_LENGTH_BYTES)):
            to_server.write(_framed(run_jobs(pickle.loads(sys.stdin.buffer.read(length)))))
            to_server.flush()


def _framed(value: Any) -> bytes:
    pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(pickled).to_bytes(_LENGTH_BYTES) + pickled

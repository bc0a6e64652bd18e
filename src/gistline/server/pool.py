"""Shares jobs among workers, so that a short one never waits for a book or a model."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus

import msgspec

from gistline.core.errors import GistlineError, OptionError
from gistline.core.options import Options
from gistline.server.jobs import Job, Prepare, Summarize
from gistline.server.limits import Limits
from gistline.server.replies import Reply, busy
from gistline.server.worker import Worker

Waiting = tuple[Job, asyncio.Future[Reply]]


@dataclass
class Lane:
    """Jobs of one kind, in order of arrival."""

    capacity: int
    seconds: float  # that a batch may run
    waiting: deque[Waiting] = field(default_factory=deque)

    def take(self, room: int) -> list[Waiting]:
        """The first job, and those behind it that fit in `room` characters."""
        batch = [self.waiting.popleft()]
        room -= batch[0][0].size
        while self.waiting and (room := room - self.waiting[0][0].size) >= 0:
            batch.append(self.waiting.popleft())
        return batch


class Pool:
    """`workers` processes share the short jobs, and the first of them takes nothing else.

    One more takes only long jobs, so that a report need not wait for a book, and one holds the models.
    """

    def __init__(self, workers: int, limits: Limits) -> None:
        self._limits = limits
        self._short = Lane(limits.short_waiting, limits.job_seconds)
        self._long = Lane(limits.long_waiting, limits.job_seconds)
        self._model = Lane(limits.long_waiting, limits.model_seconds)
        self._extractors = {Worker(): [self._long], Worker(): [self._short]}
        self._extractors |= {Worker(): [self._long, self._short] for _ in range(workers - 1)}
        self._generator = Worker(threaded=True)
        self._arrival = asyncio.Event()

    @asynccontextmanager
    async def running(self, prepared: Sequence[Options]) -> AsyncIterator[None]:
        """Start the workers and have them load `prepared`, raising the library's error if they can't."""
        lanes = self._extractors | {self._generator: [self._model]}
        tasks = []
        try:
            await self._prepare(prepared)
            tasks = [asyncio.create_task(self._keep_busy(worker, lanes[worker])) for worker in lanes]
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.gather(*(worker.stop() for worker in lanes))

    async def run(self, job: Job) -> Reply:
        if isinstance(job, Summarize) and job.options.model:
            lane = self._model
        else:
            lane = self._short if job.size <= self._limits.short_size else self._long
        if len(lane.waiting) >= lane.capacity:
            raise busy()
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        lane.waiting.append((job, reply))
        self._arrival.set()
        return await reply

    async def _prepare(self, prepared: Sequence[Options]) -> None:
        methods = [Prepare(options) for options in prepared if not options.model]
        models = [Prepare(options) for options in prepared if options.model]
        loads = dict.fromkeys(self._extractors, methods) | {self._generator: models}
        runs = (_run_within(worker, jobs, seconds=None) for worker, jobs in loads.items() if jobs)
        for replies in await asyncio.gather(*runs):
            for reply in replies:
                if reply.status != HTTPStatus.OK:
                    error = OptionError if reply.status == HTTPStatus.BAD_REQUEST else GistlineError
                    raise error(msgspec.json.decode(reply.body)["error"])

    async def _keep_busy(self, worker: Worker, lanes: Sequence[Lane]) -> None:
        while True:
            lane = next((lane for lane in lanes if lane.waiting), None)
            if lane is None:
                self._arrival.clear()
                await self._arrival.wait()
                continue
            jobs, futures = zip(*lane.take(self._limits.short_size), strict=True)
            for future, reply in zip(futures, await _run_within(worker, jobs, lane.seconds), strict=True):
                if not future.done():
                    future.set_result(reply)


async def _run_within(worker: Worker, jobs: Sequence[Job], seconds: float | None) -> list[Reply]:
    try:
        async with asyncio.timeout(seconds):
            return await worker.run(jobs)
    except TimeoutError:
        message = f"the work was stopped after {seconds:g} seconds; send less, or use the command"
        status = HTTPStatus.UNPROCESSABLE_ENTITY
    except (EOFError, OSError):
        message = "a worker process died, perhaps for lack of memory; try again"
        status = HTTPStatus.INTERNAL_SERVER_ERROR
    await worker.stop()
    return [Reply.of({"error": message}, status)] * len(jobs)

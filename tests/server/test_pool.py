import asyncio
import json
import os
import time
from dataclasses import dataclass

import pytest

from gistline.core.errors import OptionError
from gistline.core.options import Options
from gistline.server.documents import Text
from gistline.server.jobs import Summarize
from gistline.server.limits import Limits
from gistline.server.pool import Pool
from gistline.server.replies import RefusalError

SHORT = Summarize([Text("Dogs travel free.")], Options(), "text")


@dataclass
class Fatal:
    """A long job that makes a call in the worker as it arrives there."""

    call: tuple
    size: int = 10**9

    def __reduce__(self):
        return self.call


def with_pool(scenario, prepared=(), **limits):
    async def run():
        pool = Pool(1, Limits(**limits))
        async with asyncio.timeout(60), pool.running(prepared):
            return await scenario(pool)

    return asyncio.run(run())


def test_long_jobs_hold_up_no_short_one_and_queue_only_so_far():
    async def scenario(pool):
        long_jobs = []
        for _ in range(3):  # one runs, and two wait
            long_jobs.append(asyncio.create_task(pool.run(Fatal((time.sleep, (60,))))))
            assert (await pool.run(SHORT)).body == b"Dogs travel free.\n"
        with pytest.raises(RefusalError) as refusal:
            await pool.run(Fatal((time.sleep, (60,))))
        assert refusal.value.status == 503
        assert not any(job.done() for job in long_jobs)

    with_pool(scenario, long_waiting=2)


def test_a_worker_that_dies_is_replaced():
    async def scenario(pool):
        return await pool.run(Fatal((os._exit, (1,)))), await pool.run(SHORT)

    died, next_one = with_pool(scenario, short_size=1)  # the same worker takes both
    assert (died.status, next_one.status) == (500, 200)


def test_endless_work_is_stopped():
    reply = with_pool(lambda pool: pool.run(Fatal((time.sleep, (60,)))), job_seconds=0.1)
    assert "stopped after 0.1 seconds" in json.loads(reply.body)["error"]


def test_a_mistake_in_what_is_offered_shows_at_start_up():
    with pytest.raises(OptionError, match="did you mean 'lead'"):
        with_pool(None, prepared=[Options(method="leed")])

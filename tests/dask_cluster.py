"""A real Dask scheduler and two workers, each a process of its own that listens only on 127.0.0.1."""

import itertools
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.address = None
        self.processes = {}
        self._folder = folder
        self._names = (f"worker-{number}" for number in itertools.count())

    def start(self):
        contact = self._folder / "scheduler.json"
        self._spawn("scheduler", "scheduler", "--port", "0", "--scheduler-file", contact)
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert self.processes["scheduler"].poll() is None, "the scheduler did not start"
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]
        self.replace_dead_workers()

    def replace_dead_workers(self):
        for name in itertools.islice(self._names, 3 - len(self.processes)):
            self._spawn(name, "worker", self.address, "--nthreads", "1", "--no-nanny", "--name", name)

    def kill_worker(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def _spawn(self, name, *arguments):
        self.processes[name] = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *LOOPBACK],
            cwd=self._folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )


@contextmanager
def local_cluster(folder):
    cluster = Cluster(folder)
    try:
        cluster.start()
        yield cluster
    finally:
        for name in list(cluster.processes):
            cluster.kill_worker(name)

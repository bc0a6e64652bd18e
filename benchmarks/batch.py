"""The speed and memory of `gistline batch`, on one core, on two, and on a Dask cluster."""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import GISTLINE, arguments, load, print_table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from dask_cluster import local_cluster

SHARDS = 40
LIBRARY = """
import gzip, json, sys, gistline
with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    for summary in gistline.summarize_many(json.loads(line)["text"] for line in lines):
        pass
"""


def measure(command):
    """A command's wall-clock seconds, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def batch(source, out, *options):
    return [GISTLINE, "batch", source, "--out", out, "--overwrite", *options]


def best_in_turns(commands, repeats):
    """Each command's shortest time. They take turns, so that a busy minute falls on all alike."""
    rounds = [[measure(command)[0] for command in commands] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def cores(corpus, folder, repeats):
    out = folder / "out.jsonl"
    commands = [[sys.executable, "-c", LIBRARY, corpus], *(batch(corpus, out, "--jobs", n) for n in "12")]
    library, one, two = best_in_turns(commands, repeats)
    rows = [
        ["`summarize_many`", f"{library:.2f}", ""],
        ["`batch --jobs 1`", f"{one:.2f}", f"{one / library - 1:+.1%} on `summarize_many`"],
        ["`batch --jobs 2`", f"{two:.2f}", f"{one / two:.2f} times as fast as `--jobs 1`"],
    ]
    print_table(["Run", "Seconds", "Comparison"], rows)


def memory(corpus, folder):
    tenth = folder / "tenth.jsonl.gz"
    with gzip.open(corpus, "rb") as lines:
        count = sum(1 for _ in lines)
        lines.seek(0)
        with gzip.open(tenth, "wb", compresslevel=1) as written:
            written.writelines(line for _, line in zip(range(count // 10), lines, strict=False))
    rows = []
    for out, jobs in (("out.jsonl", "1"), ("out.csv", "2"), ("out.parquet", "2")):
        small, large = (measure(batch(each, folder / out, "--jobs", jobs))[1] for each in (tenth, corpus))
        rows.append(
            [f"`{out}`, `--jobs {jobs}`", f"{small:.0f}", f"{large:.0f}", f"{large / small - 1:+.0%}"]
        )
    print_table(["Run", f"MB at {count // 10:,} rows", f"MB at {count:,} rows", "Growth"], rows)


def cluster(rows, corpus, folder, repeats):
    shards = folder / "shards"
    shards.mkdir()
    for shard in range(SHARDS):
        lines = "".join(json.dumps(row) + "\n" for row in rows[shard::SHARDS])
        (shards / f"{shard:02}.jsonl.gz").write_bytes(gzip.compress(lines.encode(), compresslevel=1))
    out, table = folder / "out.jsonl", []
    with local_cluster(folder) as started:
        measure(batch(shards, out, "--dask", started.address))  # the workers start, and load Gistline
        for name, source in (("One file", corpus), (f"{SHARDS} files", shards)):
            commands = [batch(source, out, "--jobs", "2"), batch(source, out, "--dask", started.address)]
            local, dask = best_in_turns(commands, repeats)
            table.append([name, f"{local:.2f}", f"{dask:.2f}", f"{local / dask:.0%}"])
    print_table(["Input", "`--jobs 2`, seconds", "Two Dask workers, seconds", "Share of the speed"], table)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["cores", "memory", "dask"])
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    corpus = args.data / "en" / "cnndm.test.jsonl.gz"
    with tempfile.TemporaryDirectory() as folder:
        # Memory goes first: a child's peak starts from its parent's, which loading the rows would raise.
        if args.only in (None, "memory"):
            memory(corpus, Path(folder))
        if args.only in (None, "cores"):
            cores(corpus, Path(folder), args.repeats)
        if args.only in (None, "dask"):
            cluster(load(args.data, "cnndm.test"), corpus, Path(folder), args.repeats)


if __name__ == "__main__":
    main()

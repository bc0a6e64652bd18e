"""What the benchmarks share: the data folder, timing and tables."""

import argparse
import gzip
import itertools
import json
import sys
import time
from pathlib import Path

GISTLINE = Path(sys.executable).with_name("gistline")


def arguments(description):
    """A parser that takes the data folder; add a benchmark's own options to it."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds en/, zh/ and discourse/")
    return parser


def load(data, name, limit=None):
    """The rows of a corpus such as "cnndm.test", as dictionaries."""
    with gzip.open(next(data.glob(f"*/{name}.jsonl.gz")), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in itertools.islice(lines, limit)]


def three_sizes(rows):
    """A paragraph, an article and a book, made from these rows' texts."""
    texts = [row["text"] for row in rows]
    return {"paragraph": texts[0][: len(texts[0]) // 5], "article": texts[0], "book": "\n\n".join(texts)}


def best_seconds(job, repeats=3):
    """The shortest wall-clock time of several runs of `job`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)

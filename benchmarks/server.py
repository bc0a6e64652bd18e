"""The server's rate, latency and memory, and the delay of the page's slider. Needs Chromium on PATH."""

import asyncio
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

import psutil
from common import arguments, best_seconds, load, print_table
from playwright.sync_api import sync_playwright

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the library is timed on one core

import gistline
from gistline.render.reading import Reading
from gistline.render.summaries import FORMATS, render_summary

CLIENTS = 16
ROUNDS = 3
SERVE = [sys.executable, "-c", "from gistline.cli.main import main; main()", "serve", "--port", "0"]

# From the slider's event until the frame with the new summary has been drawn.
MOVE_SLIDER = """async (value) => {
    const changed = new Promise((resolve) =>
        new MutationObserver(resolve).observe(document.getElementById("summary"), { childList: true }));
    const slider = document.getElementById("length"), start = performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
    await changed;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""


@contextmanager
def server():
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[3], psutil.Process(process.pid)
        finally:
            process.terminate()


def request_for(text):
    body = json.dumps({"text": text}).encode()
    head = f"POST /api/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
    return f"{head}Content-Type: application/json\r\n\r\n".encode() + body


async def client(url, requests):
    """Each request's status and seconds. An HTTP library would cost more than the server that it measures."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    results = []
    for request in requests:
        start = time.perf_counter()
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.lower().partition(b"content-length:")[2].split()[0]))
        results.append((int(head.split()[1]), time.perf_counter() - start))
    writer.close()
    return results


def load_with(url, requests, count, clients=CLIENTS):
    async def run():
        shared = itertools.islice(itertools.cycle(requests), count)
        return await asyncio.gather(*(client(url, shared) for _ in range(clients)))

    return list(itertools.chain.from_iterable(asyncio.run(run())))


def document_of(texts, words):
    """Articles as paragraphs, up to so many words."""
    paragraphs, supply = [], itertools.cycle(texts)
    while words:
        paragraph = next(supply).split()[:words]
        paragraphs.append(" ".join(paragraph))
        words -= len(paragraph)
    return "\n\n".join(paragraphs)


def milliseconds(seconds):
    return [f"{1000 * statistics.median(seconds):.0f}", f"{1000 * max(seconds):.0f}"]


def rate(texts):
    requests, results = [request_for(text) for text in texts], []
    with server() as (url, _):
        jobs = {
            "`summarize_many`, one core": lambda: list(gistline.summarize_many(texts * 3)),
            "`summarize`, one core": lambda: [gistline.summarize(text) for text in texts * 3],
            f"The server, {CLIENTS} clients": lambda: results.extend(
                load_with(url, requests, 3 * len(texts))
            ),
        }
        rates = {name: 3 * len(texts) / best_seconds(job, ROUNDS) for name, job in jobs.items()}
    base = next(iter(rates.values()))
    rows = [[name, f"{each:,.0f}", f"{each / base:.0%}"] for name, each in rates.items()]
    print_table(["", "Articles a second", "Of `summarize_many`"], rows)
    print(f"Statuses: {dict(Counter(status for status, _ in results))}\n")


def beside_books(texts):
    requests, book = [request_for(text) for text in texts], request_for(document_of(texts, 1_000_000))

    async def run(url, books):
        long = asyncio.gather(*(client(url, [book]) for _ in range(books)))
        short = await client(url, itertools.takewhile(lambda _: not long.done(), itertools.cycle(requests)))
        assert {status for status, _ in itertools.chain(short, *await long)} == {200}
        return [books, f"{len(short):,}", *milliseconds([seconds for _, seconds in short])]

    with server() as (url, _):
        rows = [asyncio.run(run(url, books)) for books in (1, 3)]
    print_table(["Books of 1,000,000 words", "Short requests meanwhile", "Median ms", "Slowest ms"], rows)


def overload(texts):
    with server() as (url, _):
        results = load_with(url, [request_for(document_of(texts, 100_000))], count=64, clients=64)
    times = {status: [each for other, each in results if other == status] for status, _ in sorted(results)}
    rows = [[status, len(seconds), *milliseconds(seconds)] for status, seconds in times.items()]
    print_table(["Status", "Of 64 requests of 100,000 words at once", "Median ms", "Slowest ms"], rows)


def slider(texts):
    rows = []
    with server() as (url, _), sync_playwright() as driver:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=[only_loopback]
        ).new_page()
        for words in (1000, 10_000, 100_000):
            page.goto(url)
            content = document_of(texts, words).encode()
            page.set_input_files("#files", {"name": "long.txt", "mimeType": "text/plain", "buffer": content})
            page.wait_for_selector(".sentence")
            times = [page.evaluate(MOVE_SLIDER, value) / 1000 for value in range(0, 61, 3)]
            rows.append([f"{words:,}", *milliseconds(times)])
    print_table(["Words", "Slider to drawn frame, median ms", "Slowest ms"], rows)


def memory(texts):
    rows = []
    with server() as (url, process):
        for sent in range(2500, 20_001, 2500):
            # Each text is new and ends in a word never seen, so that any cache would grow.
            marked = (f"{text} Item{number}." for number, text in enumerate(itertools.cycle(texts), sent))
            assert {status for status, _ in load_with(url, map(request_for, marked), 2500)} == {200}
            sizes = [each.memory_info().rss / 2**20 for each in (process, *process.children())]
            rows.append([f"{sent:,}", f"{sizes[0]:.0f}", f"{sum(sizes[1:]):.0f}"])
    print_table(["Requests", "Server, MB resident", "Workers, MB resident"], rows[:1] + rows[1::2])


def formats(texts):
    """Not the server, but the rendering that it shares with the command."""
    rows = []
    for words in (1000, 100_000, 1_000_000):
        document = gistline.Document(document_of(texts, words))
        reading = Reading(gistline.summarize(document, ratio=0.2), [document])
        seconds = [best_seconds(partial(render_summary, reading, form)) for form in FORMATS]
        rows.append([f"{words:,}", *(f"{1000 * each:.1f}" for each in seconds)])
    print_table(["Words", *(f"{form}, ms" for form in FORMATS)], rows)


PARTS = {part.__name__: part for part in (rate, beside_books, overload, slider, memory, formats)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    articles = [row["text"] for row in load(given.data, "cnndm_cased.test")]
    for name in given.only:
        PARTS[name](articles)

"""The default summary's time through the library, the server, the command and `batch`."""

import json
import subprocess
import tempfile
from pathlib import Path

import lede
from common import GISTLINE, arguments, best_seconds, load, print_table, three_sizes
from server import load_with, request_for, server

import gistline

CORPORA = {"English": "cnndm_cased.test", "Chinese": "headlines.test"}


def jobs_for(text, url, folder):
    file, corpus, request = folder / "text.txt", folder / "corpus.jsonl", request_for(text)
    file.write_text(text, encoding="utf-8")
    corpus.write_text(json.dumps({"text": text}) + "\n", encoding="utf-8")

    def ask():
        ((status, _),) = load_with(url, [request], 1, clients=1)
        assert status == 200

    def run(*command):
        subprocess.run([GISTLINE, *command], check=True, capture_output=True)

    return {
        "lede": lambda: lede.summarize(text),
        "Library": lambda: gistline.summarize(text),
        "Server": ask,
        "Command": lambda: run("summarize", file),
        "`batch`": lambda: run("batch", corpus, "--out", folder / "out.jsonl", "--overwrite"),
    }


def main(data):
    table = []
    with server() as (url, _), tempfile.TemporaryDirectory() as folder:
        for language, corpus in CORPORA.items():
            for size, text in three_sizes(load(data, corpus, 400)[240:]).items():
                jobs = jobs_for(text, url, Path(folder))
                times = (f"{1000 * best_seconds(job):.1f}" for job in jobs.values())
                table.append((f"{language} {size}", f"{len(text):,}", *times))
    print_table(("Text", "Characters", *(f"{name}, ms" for name in jobs)), table)


if __name__ == "__main__":
    main(arguments(__doc__).parse_args().data)

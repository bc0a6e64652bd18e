"""The time of the extractive methods beside their peers: on articles, on books, and from a cold start."""

import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import GISTLINE, arguments, best_seconds, load, print_table, three_sizes

import gistline


def articles(data):
    import lede
    from summa import summarizer as summa
    from sumy_peer import lexrank

    peers = {
        "lede": lambda text: lede.summarize(text).summary,
        "summa": lambda text: summa.summarize(text, words=80),
        "sumy LexRank": lexrank,
    }
    rows = load(data, "cnndm_cased.test")
    texts, references = [row["text"] for row in rows], [row["summary"] for row in rows]
    ours = {"salience": {}, "sfext": {"words": 80}, "textrank": {"words": 80}, "lead": {"sentences": 3}}
    jobs = {name: lambda peer=peer: [peer(text) for text in texts] for name, peer in peers.items()}
    for method, budget in ours.items():
        options = {"method": method, **budget}
        jobs[method] = lambda options=options: [
            summary.text for summary in gistline.summarize_many(texts, **options)
        ]
        jobs[f"{method}, one at a time"] = lambda options=options: [
            gistline.summarize(text, **options).text for text in texts
        ]
    scores = {name: gistline.rouge(job(), references)["rouge1"].f1 for name, job in jobs.items()}
    seconds = {name: best_seconds(job, 1 if name.startswith("sum") else 5) for name, job in jobs.items()}
    print_table(
        ("cnndm_cased.test", "ROUGE-1", "ms an article", "Speed beside lede's", "Beside summa's"),
        [
            (
                name,
                f"{100 * scores[name]:.2f}",
                f"{1000 * own / len(texts):.2f}",
                f"{seconds['lede'] / own:.2f}",
                f"{seconds['summa'] / own:.1f}",
            )
            for name, own in seconds.items()
        ],
    )
    return {name: (1000 * seconds[name] / len(texts), 100 * scores[name]) for name in jobs if "," not in name}


def time_first_pass(data, name):
    """Run in a process of its own, in which the modules are loaded and every word is new."""
    import lede

    job = {
        "lede": lambda texts: list(map(lede.summarize, texts)),
        "sfext": lambda texts: list(gistline.summarize_many(texts, method="sfext", words=80)),
    }[name]
    texts = [row["text"] for row in load(Path(data), "cnndm_cased.test")]
    job(["This loads the modules."])
    print(1000 * best_seconds(lambda: job(texts), 1) / len(texts))


def first(data):
    rounds = [run_alone("time_first_pass", data.resolve(), name) for name in ("lede", "sfext") * 5]
    (peer,), (own,) = min(rounds[::2]), min(rounds[1::2])
    header = ("lede, ms an article", "sfext", "Speed beside lede's")
    print_table(header, [(f"{peer:.2f}", f"{own:.2f}", f"{peer / own:.2f}")])


def draw(points, path):
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    for name, (milliseconds, score) in points.items():
        is_peer = name == "lede" or name.startswith("sum")
        axes.scatter(milliseconds, score, s=60, color="#888888" if is_peer else "#0b6e69")
        axes.annotate(name, (milliseconds, score), xytext=(7, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="Milliseconds an article, on one core (less is better)", ylabel="ROUGE-1")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.22, y=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def time_book(path, options):
    """Run in a process of its own, so that the peak memory is this job's."""
    text, options = Path(path).read_text(encoding="utf-8"), json.loads(options)
    gistline.summarize(text[:2000], **options)
    start = time.perf_counter()
    gistline.summarize(text, **options)
    seconds = time.perf_counter() - start
    # `getrusage` would give the parent's peak, where that is higher.
    print(seconds, int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)


def books(data):
    texts = [row["text"] for row in load(data, "cnndm_cased.train", 2500)]
    totals = list(itertools.accumulate(len(text.split()) for text in texts))
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for layout, words in itertools.product(("paragraphs", "one line"), (100_000, 1_000_000)):
            book = "\n\n".join(text for text, total in zip(texts, totals, strict=True) if total <= words)
            Path(folder, f"{layout}{words}").write_text(
                " ".join(book.split()) if layout == "one line" else book, encoding="utf-8"
            )
        for method, layout, budget in itertools.product(
            ("salience", "sfext"), ("paragraphs", "one line"), ({"words": 400}, {"ratio": 0.2})
        ):
            (short, _), (long, peak) = (
                run_alone(
                    "time_book", Path(folder, f"{layout}{words}"), json.dumps({"method": method} | budget)
                )
                for words in (100_000, 1_000_000)
            )
            table.append(
                (
                    method,
                    layout,
                    "{} {}".format(*next(iter(budget.items()))),
                    f"{short:.2f}",
                    f"{long:.2f}",
                    f"{long / short:.1f}",
                    f"{peak:.0f}",
                )
            )
    print_table(("Method", "Layout", "Budget", "100,000 words, s", "1,000,000, s", "Ratio", "Peak MB"), table)


def run_alone(function, *arguments):
    """The figures that a function of this file prints in a fresh process."""
    command = [sys.executable, "-c", f"import speed, sys; speed.{function}(*sys.argv[1:])", *arguments]
    return [float(figure) for figure in subprocess.check_output(command, cwd=Path(__file__).parent).split()]


def cold(data):
    with tempfile.TemporaryDirectory() as folder:
        english, chinese = Path(folder, "en.txt"), Path(folder, "zh.txt")
        english.write_text(load(data, "cnndm_cased.test", 1)[0]["text"], encoding="utf-8")
        chinese.write_text(load(data, "headlines.test", 1)[0]["text"], encoding="utf-8")
        commands = {
            "sumy lex-rank": [
                sys.executable,
                Path(__file__).with_name("sumy_peer.py"),
                "lex-rank",
                "--length=3",
                f"--file={english}",
            ],
            "gistline summarize": [GISTLINE, "summarize", english],
            "the same, --method sfext": [GISTLINE, "summarize", english, "--method", "sfext"],
            "the same, on Chinese": [GISTLINE, "summarize", chinese],
        }
        table = [
            (name, f"{best_seconds(lambda c=command: subprocess.check_output(c), 5):.2f}")
            for name, command in commands.items()
        ]
    print_table(("Cold command", "Seconds"), table)


def everything(data):
    """Each method and budget on a paragraph, an article and a book, in each language, through the library."""
    budgets = (
        {},
        {"sentences": 5},
        {"words": 200},
        {"chars": 600},
        {"ratio": 0.2},
        {"tokens": 500},
        {"focus": "police 警方"},
    )
    table = []
    for language, corpus, methods in (
        ("English", "cnndm_cased.test", ()),
        ("Chinese", "headlines.test", ("nuclearity",)),
    ):
        sizes = three_sizes(load(data, corpus, 160))
        for method, (size, text) in itertools.product(
            ("salience", "sfext", "textrank", "lead", *methods), sizes.items()
        ):
            repeats = 1 if size == "book" else 3
            times = (
                best_seconds(lambda t=text, m=method, b=budget: gistline.summarize(t, method=m, **b), repeats)
                for budget in budgets
            )
            table.append(
                (method, f"{language} {size}", f"{len(text):,}", *(f"{1000 * own:.1f}" for own in times))
            )
    print_table(
        ("Method", "Text", "Characters", *(next(iter(budget), "no budget") + ", ms" for budget in budgets)),
        table,
    )


PARTS = {part.__name__: part for part in (articles, first, books, cold, everything)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--chart", type=Path, help="draw quality against speed on articles into this file")
    options = parser.parse_args()
    for name in options.only:
        points = PARTS[name](options.data)
        if points and options.chart:
            draw(points, options.chart)

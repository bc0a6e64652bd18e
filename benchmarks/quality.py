"""ROUGE of the extractive methods, on the test sets and on genres left out of training."""

import random
import statistics
import tempfile
from pathlib import Path

import msgspec
from common import arguments, load, print_table

import gistline
from gistline.text.measure import count_words
from gistline.train.run import load_config, train
from gistline.train.salience import without_summary

METHODS = ("lead", "textrank", "sfext", "salience")
HEADER = ("System", "ROUGE-1", "ROUGE-2", "ROUGE-L", "Mean length")

# Each genre's corpora in the shipped mixture, and the validation sets that test it.
GENRES = {
    "news": (["raw-news"], ["cnndm"]),
    "papers": (["medicine", "physics", "linguistics"], ["pubmed", "arxiv", "scisummnet"]),
    "fiction": (["fiction"], ["squality"]),
}


def summaries(rows, **options):
    return [summary.text for summary in gistline.summarize_many([row["text"] for row in rows], **options)]


def score(texts, rows):
    return gistline.rouge(texts, [row["summary"] for row in rows])


def table_row(name, texts, rows, length=count_words):
    scores = score(texts, rows)
    figures = (f"{100 * scores[metric].f1:.2f}" for metric in ("rouge1", "rouge2", "rougeL"))
    return name, *figures, f"{statistics.mean(map(length, texts)):.0f}"


def print_margin(name, metric, texts, baseline, rows):
    test = score(texts, rows)[metric].compare(score(baseline, rows)[metric])
    low, high = test.interval
    print(f"{name}, {metric}: {100 * test.difference:+.2f} ({100 * low:+.2f} to {100 * high:+.2f})\n")


def news(data):
    for corpus in ("cnndm.test", "cnndm_cased.test"):
        rows = load(data, corpus)
        systems = {
            "lead, 3 sentences": summaries(rows, method="lead", sentences=3),
            "textrank, 80 words": summaries(rows, method="textrank", words=80),
            "sfext, 80 words": summaries(rows, method="sfext", words=80),
            "salience, no budget": summaries(rows),
        }
        print_table((corpus, *HEADER[1:]), [table_row(name, texts, rows) for name, texts in systems.items()])
        for metric in ("rouge1", "rouge2"):
            print_margin(
                "salience over lead",
                metric,
                systems["salience, no budget"],
                systems["lead, 3 sentences"],
                rows,
            )


def papers(data):
    for corpus in ("pubmed.test", "arxiv.test"):
        rows = load(data, corpus)
        table = [table_row(method, summaries(rows, method=method, words=200), rows) for method in METHODS]
        print_table((f"{corpus}, 200 words", *HEADER[1:]), table)


def headlines(data):
    rows = load(data, "headlines.test")
    for chars in (30, 60):
        systems = {f"first {chars} characters": [row["text"][:chars] for row in rows]}
        systems |= {method: summaries(rows, method=method, chars=chars) for method in METHODS[2:]}
        table = [table_row(name, texts, rows, len) for name, texts in systems.items()]
        print_table((f"headlines.test, {chars} characters", *HEADER[1:]), table)
        print_margin(
            "salience over the opening",
            "rouge2",
            systems["salience"],
            systems[f"first {chars} characters"],
            rows,
        )


def unseen_row(data, corpus, learned, metric="rouge1", unit="words"):
    """Each method's score at the references' mean length."""
    rows = load(data, f"{corpus}.val")
    if corpus == "scisummnet":
        rows = [row | {"text": without_summary(row["text"], row["summary"])} for row in rows]
    length = round(statistics.mean((count_words if unit == "words" else len)(row["summary"]) for row in rows))
    scores = (
        score(summaries(rows, method=method, **{unit: length}), rows)[metric]
        for method in ("lead", "sfext", learned)
    )
    return f"{corpus}.val", f"{length} {unit}", metric, *(f"{100 * found.f1:.2f}" for found in scores)


def train_without(genre, data, out):
    """The shipped recipe less one genre. Where the news stays, a quarter of it and one epoch save time."""
    kept = {
        name: msgspec.to_builtins(own)
        for name, own in load_config("salience-en").genres.items()
        if name not in [*GENRES[genre][0], "raw-news"]
    }
    if genre == "news":
        settings = {"data.train": "en/pubmed.train.jsonl.gz"}
        kept["medicine"]["repeat"] -= 1  # it is the main corpus too
    else:
        settings = {"data.train": "en/cnndm.train-0.jsonl.gz", "epochs": 1}
        kept = {name: own | {"repeat": 1} for name, own in kept.items()}
    train("salience", out, data=data, settings=settings | {"genres": kept})


def unseen(data):
    table = [unseen_row(data, corpus, "salience", "rouge2", "chars") for corpus in ("vcsum", "cail2022")]
    table.append(unseen_row(data, "sumpubmed", "salience"))
    for genre, (_, corpora) in GENRES.items():
        with tempfile.TemporaryDirectory() as folder:
            train_without(genre, data, folder)
            table += [unseen_row(data, corpus, Path(folder)) for corpus in corpora]
    print_table(("Never trained on", "Budget", "Metric", "lead", "sfext", "salience"), table)


def focus(data):
    """Ask for a reference's last point by three of its words: is its best source sentence chosen?"""
    rng, tasks = random.Random(0), []
    for row in load(data, "cnndm_cased.val"):
        point, document = row["summary"].splitlines()[-1], gistline.Document(row["text"])
        tokens = gistline.Document(point).tokens
        words = [
            point[start:end]
            for (start, end), is_content in zip(tokens, tokens.is_content, strict=True)
            if is_content
        ]
        sentences = [row["text"][start:end] for start, end in document.sentences]
        if len(words) >= 5:
            recalls = gistline.rouge(sentences, [point] * len(sentences), split=False)[
                "rouge1"
            ].documents.recall
            tasks.append(
                (document, " ".join(rng.sample(words, 3)), document.sentences.ends[recalls.argmax()])
            )

    def found(method, is_focused):
        hits = (
            any(
                passage.end == end
                for passage in gistline.summarize(
                    document, method=method, sentences=3, focus=question * is_focused
                ).passages
            )
            for document, question, end in tasks
        )
        return f"{statistics.mean(hits):.0%}"

    print_table(
        (f"Found, of {len(tasks)}", "Plain", "With a focus"),
        [(m, found(m, False), found(m, True)) for m in METHODS],
    )


def tokens(data):
    from tokenizers import Tokenizer

    names = ("FacebookAI/xlm-roberta-base", "google-bert/bert-base-multilingual-cased")
    tokenizers, table = [Tokenizer.from_pretrained(name) for name in names], []
    for corpus in ("cnndm.test", "cnndm_cased.test", "pubmed.test", "arxiv.test", "headlines.test"):
        rows, fills = load(data, corpus, 400), []
        for budget in (64, 128, 512):
            long_enough = [row for row in rows if count_words(row["text"]) > budget]
            texts = summaries(long_enough, tokens=budget)
            fills += [max(len(tokenizer.encode(text)) for tokenizer in tokenizers) / budget for text in texts]
        table.append(
            (corpus, f"{statistics.mean(fill > 1 for fill in fills):.2%}", f"{statistics.mean(fills):.0%}")
        )
    print_table(("64, 128 and 512 tokens", "Over budget", "Mean fill"), table)


PARTS = {part.__name__: part for part in (news, papers, headlines, unseen, focus, tokens)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for name in options.only:
        PARTS[name](options.data)

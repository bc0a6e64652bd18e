"""Our own generators: the scores of pgabs, and the speed of training and decoding."""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from common import arguments, best_seconds, load, print_table

import gistline
from gistline.generate.generator import Request
from gistline.generate.loading import load_generator
from gistline.generate.pointer import make_source, padded
from gistline.generate.transitional import Shortener
from gistline.generate.words import split_words
from gistline.metrics.rouge import rouge
from gistline.nn.pointer_generator import TINY, PointerGenerator
from gistline.nn.symbols import PAD, START
from gistline.text.document import Document
from gistline.train.batches import shuffled_batches
from gistline.train.examples import prepare_corpus
from gistline.train.job import Job
from gistline.train.pairs import open_pairs
from gistline.train.run import load_config

METRICS = ("rouge1", "rouge2", "rougeL")
DATELINE = 10  # words that may stand before an article's opening


def plain(text):
    """The words, without punctuation, each between spaces."""
    return " " + "".join(f"{word} " for word in split_words(text) if word[-1].isalnum())


def is_opening(summary, article):
    """Whether the summary is one unbroken stretch from the article's start, or from just after a dateline."""
    before, found, _ = plain(article).partition(plain(summary))
    return bool(summary and found) and len(before.split()) <= DATELINE


def summarize_all(texts, jobs, options):
    """A text that is refused gets an empty summary, which scores nothing."""
    results = gistline.summarize_many(texts, jobs=jobs, on_error="return", **options)
    return [getattr(result, "text", "") for result in results]


def quality(args):
    table = []
    for name in args.corpora:
        rows = load(args.data, name, args.limit)
        texts, references = [row["text"] for row in rows], [row["summary"] for row in rows]
        systems = {
            "Lead-3": {"method": "lead", "sentences": 3},
            "`salience` alone": {},
            "pgabs": {"model": args.model},
        }
        outputs = {system: summarize_all(texts, args.jobs, options) for system, options in systems.items()}
        if name == "cnndm.test":
            released = {row["id"]: row["summary"] for row in load(args.data, f"{name}.pointer-gen-cov")}
            outputs["See et al., with coverage"] = [released[row["id"]] for row in rows]
        for system, summaries in outputs.items():
            scores = rouge(summaries, references)
            low, high = scores["rouge1"].interval()
            copied = Counter(
                plain(line) in source
                for summary, source in zip(summaries, map(plain, texts), strict=True)
                for line in summary.splitlines()
            )
            table.append(
                [
                    name,
                    system,
                    " / ".join(f"{100 * scores[metric].f1:.2f}" for metric in METRICS),
                    f"{100 * low:.2f} to {100 * high:.2f}",
                    f"{sum(len(summary.split()) for summary in summaries) / len(rows):.0f}",
                    f"{sum(map(is_opening, summaries, texts)) / len(rows):.1%}",
                    f"{copied[False] / copied.total():.0%}",
                    summaries.count(""),
                ]
            )
    header = [
        "Corpus",
        "System",
        "ROUGE-1 / 2 / L",
        "ROUGE-1, 95%",
        "Words",
        "Just the opening",
        "New sentences",
        "Refused",
    ]
    print_table(header, table)


def all_at_once(network, source, targets, coverage):
    losses = network(source, targets)
    return (losses.likelihood + coverage * losses.coverage).sum()


def step_by_step(network, source, targets, coverage):
    """The same loss by the decoding path, which is how the papers' models are usually trained."""
    memory, loss = network.encode(source), 0
    state, previous = network.start(memory), torch.full((len(targets), 1), START)
    for target in targets.split(1, 1):
        covered = state["covered"]
        probabilities, state = network.step(memory, state, previous)
        likelihood = -(probabilities.gather(2, target[..., None])[..., 0] + TINY).log()
        overlap = torch.minimum(state["covered"] - covered, covered).sum(-1)
        loss, previous = loss + ((likelihood + coverage * overlap) * (target != PAD)).sum(), target
    return loss


def training_batches(args, config):
    """The same number of batches as the loop makes them, of like length, and as they fall at random."""
    job, size = Job(Path(), args.data), config.training.batch_size
    with ExitStack() as files:
        shortening = config.data, config.first_stage, config.context
        train = prepare_corpus(*open_pairs(job, config.data), *shortening, config.network, job, files).train

        def batch(indices):
            articles, summaries = zip(*(train.store[index] for index in indices), strict=True)
            return make_source(articles, "cpu"), padded(summaries, "cpu")

        orders = {"like length": train.lengths, "random": np.zeros_like(train.lengths)}
        return {
            name: list(map(batch, islice(shuffled_batches(lengths, size, [0]), args.batches)))
            for name, lengths in orders.items()
        }


def articles_a_second(config, batches, precision):
    """By each path in turn, a batch at a time, so that both meet the same machine."""
    network = PointerGenerator(config.network, config.network.vocabulary)
    optimizer = config.training.make_optimizer(list(network.parameters()))
    seconds = Counter()
    for number, batch in enumerate([batches[0], *batches]):
        for path in (step_by_step, all_at_once):
            start = time.perf_counter()
            optimizer.zero_grad()
            with torch.autocast("cpu", enabled=precision == "bfloat16"):
                loss = path(network, *batch, config.network.coverage)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), config.training.clip)
            optimizer.step()
            seconds[path] += (time.perf_counter() - start) * (number > 0)  # the first warms up
    return [sum(len(targets) for _, targets in batches) / spent for spent in seconds.values()]


def training_speed(args):
    config = load_config("lstm-coverage", {"data.train_limit": 2500, "data.val_limit": 1})
    batches, table = training_batches(args, config), []
    for order, precision in (("like length", "float32"), ("random", "float32"), ("like length", "bfloat16")):
        slow, fast = articles_a_second(config, batches[order], precision)
        table.append([order, precision, f"{slow:.1f}", f"{fast:.1f}", f"{fast / slow:.1f}"])
    print_table(["Batches", "Precision", "Step by step, articles/s", "Ours, articles/s", "Ratio"], table)


def decoding_speed(args):
    generator = load_generator(args.model, None, {})
    texts = [row["text"] for row in load(args.data, "cnndm_cased.test", 100)]
    shortener = Shortener(generator.first_stage, generator.context, generator.count)
    requests = [Request(shortener.shorten([Document(text)]).text, "en") for text in texts]
    singly, batched = [], []
    jobs = {
        "Decoding, one at a time": lambda: singly.extend(
            generator.generate([request])[0] for request in requests
        ),
        "Decoding, batched": lambda: batched.extend(generator.generate(requests)),
        "`summarize_many`, both stages and support": lambda: list(
            gistline.summarize_many(texts, model=args.model)
        ),
    }
    gistline.summarize(texts[0], model=args.model)  # loads what the first call would
    seconds = {name: best_seconds(job, 1) for name, job in jobs.items()}
    slowest = seconds["Decoding, one at a time"]
    table = [[name, f"{len(texts) / spent:.1f}", f"{slowest / spent:.1f}"] for name, spent in seconds.items()]
    print_table(["Beam 4", "Articles/s", "Ratio"], table)
    different = sum(one != other for one, other in zip(singly, batched, strict=True))
    print(f"Summaries that differ between the two: {different} of {len(texts)}\n")


PARTS = {"quality": quality, "training": training_speed, "decoding": decoding_speed}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--model", default="pgabs")
    parser.add_argument("--corpora", nargs="+", default=["cnndm.test", "cnndm_cased.test"])
    parser.add_argument("--limit", type=int, help="score only the first so many articles")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--batches", type=int, default=3, help="training steps to time")
    args = parser.parse_args()
    for name, part in PARTS.items():
        if args.only in (None, name):
            part(args)

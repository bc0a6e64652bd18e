"""A pretrained summarizer behind the first stage, beside Transformers' `generate` and beside truncation."""

import functools
import json
import time
from pathlib import Path

from common import arguments, load, print_table

import gistline
from gistline.metrics.rouge import rouge

BATCH = 4


@functools.cache
def transformers_model(name):
    import transformers

    return transformers.AutoTokenizer.from_pretrained(
        name
    ), transformers.AutoModelForSeq2SeqLM.from_pretrained(name)


def with_transformers(name, texts):
    """The model's own settings, on as much of each text as it can read."""
    tokenizer, model = transformers_model(name)
    inputs = tokenizer(texts, truncation=True, max_length=1024, padding=True, return_tensors="pt")
    return tokenizer.batch_decode(model.generate(**inputs), skip_special_tokens=True)


def with_gistline(name, texts, **options):
    return [summary.text for summary in gistline.summarize_many(texts, model=name, **options)]


def summaries(options, label, rows, system):
    """Each row's summary. They are kept in a file, from which a broken run goes on."""
    file = options.outputs / f"{Path(options.model).name}.{label}.jsonl"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch()
    done = {row["id"]: row["summary"] for row in map(json.loads, file.read_text().splitlines())}
    waiting = [row for row in rows if row["id"] not in done]
    for first in range(0, len(waiting), BATCH):
        batch = waiting[first : first + BATCH]
        written = system(options.model, [row["text"] for row in batch])
        with file.open("a") as lines:
            for row, summary in zip(batch, written, strict=True):
                done[row["id"]] = summary
                print(json.dumps({"id": row["id"], "summary": summary}), file=lines)
    return [done[row["id"]] for row in rows]


def compared(rows, systems):
    """A table row for each system's summaries; the first system is the baseline."""
    references = [row["summary"] for row in rows]
    scores = {name: rouge(texts, references) for name, texts in systems.items()}
    baseline = next(iter(scores.values()))["rouge1"]
    for name, score in scores.items():
        gain = score["rouge1"].compare(baseline)
        low, high = (f"{100 * end:+.2f}" for end in gain.interval)
        yield (
            name,
            " / ".join(f"{100 * score[metric].f1:.2f}" for metric in ("rouge1", "rouge2", "rougeL")),
            ""
            if score["rouge1"] is baseline
            else f"{100 * gain.difference:+.2f} ({low} to {high}), p = {gain.p_value:.3f}",
            f"{sum(len(text.split()) for text in systems[name]) / len(rows):.0f}",
        )


def long_articles(options):
    rows = load(options.data, f"cnndm_cased.{options.split}")
    return [row for row in rows if len(row["text"].split()) > 900][: options.count]


HEADER = ["System", "ROUGE-1 / 2 / L", "ROUGE-1 gain (95% interval)", "Words"]


def quality(options):
    rows = long_articles(options)
    systems = {
        "Transformers": summaries(options, "transformers", rows, with_transformers),
        "Gistline": summaries(options, "gistline", rows, with_gistline),
    }
    print_table(HEADER, compared(rows, systems))


def contexts(options):
    """How much BART needs to read: all that it can from the start, or less that the first stage chose."""
    rows = long_articles(options)
    systems = {}
    for routing, context in (("truncate", 1021), ("extract", 510), ("extract", 382)):
        system = functools.partial(
            with_gistline, settings={"model.routing": routing, "model.context": context}
        )
        systems[f"{routing}, {context} tokens"] = summaries(options, f"{routing}-{context}", rows, system)
    print_table(HEADER, compared(rows, systems))


def stages(options):
    """Both routings get the same number of passes, and so of tokens to read and words to write."""
    for corpus in options.corpora:
        rows = load(options.data, f"{corpus}.{options.split}", options.count)
        systems = {}
        for routing in ("truncate", "extract"):
            settings = {"model.routing": routing, "model.passes": options.passes}
            system = functools.partial(with_gistline, settings=settings)
            systems[f"{corpus}, {routing}"] = summaries(
                options, f"{corpus}.{routing}.{options.passes or 'auto'}", rows, system
            )
        print_table(HEADER, compared(rows, systems))


def speed(options):
    texts = [row["text"] for row in long_articles(options)[:BATCH]]
    batches = {"singly": [[text] for text in texts], f"in batches of {BATCH}": [texts]}
    for system in (with_transformers, with_gistline):
        system(options.model, [" ".join(texts[0].split()[:60])])  # loads the model
    rows = []
    for manner, groups in batches.items():
        seconds = []
        for system in (with_transformers, with_gistline):
            start = time.perf_counter()
            for group in groups:
                system(options.model, group)
            seconds.append((time.perf_counter() - start) / sum(map(len, groups)))
        rows.append((manner, *(f"{each:.2f}" for each in seconds), f"{seconds[0] / seconds[1]:.1f}"))
    print_table(["Articles", "Transformers, s an article", "Gistline, s an article", "Times as fast"], rows)


def budgets(options):
    texts = [row["text"] for row in long_articles(options)]
    rows = []
    for unit, amount, length in (
        ("words", 40, lambda text: len(text.split())),
        ("words", 150, lambda text: len(text.split())),
        ("chars", 500, len),
        ("sentences", 5, lambda text: len(text.splitlines())),
    ):
        lengths = [length(text) for text in with_gistline(options.model, texts, **{unit: amount})]
        rows.append((f"{amount} {unit}", f"{sum(lengths) / len(lengths) / amount:.0%}", max(lengths)))
    print_table(["Budget", "Mean share filled", "Longest"], rows)


def main():
    parts = {part.__name__: part for part in (quality, contexts, stages, speed, budgets)}
    parser = arguments(__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--model", default="facebook/bart-large-cnn")
    parser.add_argument(
        "--outputs", type=Path, default=Path("build/outputs"), help="where summaries are kept"
    )
    parser.add_argument("--split", default="test")
    parser.add_argument("--count", type=int, default=50, help="how many documents")
    parser.add_argument("--passes", type=int, help="by default, as many as the document's length calls for")
    parser.add_argument("--corpora", nargs="+", default=["pubmed", "arxiv"])
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()

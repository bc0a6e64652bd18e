"""The segmenter, the parser and the joint model, on the test sets."""

from collections import Counter
from itertools import accumulate
from pathlib import Path

import numpy as np
from common import arguments, best_seconds, load, print_table

import gistline
from gistline.discourse import Nuclearity, parse_discourse
from gistline.discourse.labels import label_shares
from gistline.discourse.parser import parse_units
from gistline.discourse.parseval import parseval, right_branching
from gistline.discourse.segmenter import segment
from gistline.discourse.treebank import load_tree, running_text
from gistline.discourse.weights import load_parser, load_segmenter
from gistline.discourse.words import tag_words
from gistline.extract.nuclearity_paper import PaperArticle
from gistline.read.treebank import read_clauses

METRICS = ("rouge1", "rouge2", "rougeL")


def percent(value):
    return f"{100 * value:.2f}"


def margin(score, baseline):
    difference, (low, high), _ = score["rouge2"].compare(baseline["rouge2"])
    return f"{100 * difference:+.2f} ({100 * low:+.2f} to {100 * high:+.2f})"


def gold_trees(data, treebank, split):
    return [load_tree(path) for path in sorted((data / "discourse" / treebank / split).glob("*.dis"))]


def commas(args):
    """Every comma inside a text counts, also one at which the text layer offers no cut."""
    corpora = {
        "cdtb-clauses.test": ("zh", "，", read_clauses(args.data / "discourse/cdtb-clauses.test.jsonl")),
        "GUM test": ("en", ",", [gold.units for gold in gold_trees(args.data, "gum", "test")]),
    }
    rows = []
    for name, (language, comma, texts) in corpora.items():
        verdicts = []
        for clauses in texts:
            document = running_text(clauses, language)
            gap = language == "en"
            gold = {
                end - gap for end in accumulate(len(running_text([c], language).text) + gap for c in clauses)
            }
            found = set(segment(document, load_segmenter(language)).spans.ends.tolist())
            ends = [end for end, mark in enumerate(document.text[:-1], 1) if mark == comma]
            verdicts += [(end in gold, end in found) for end in ends]
        wanted, given = np.array(verdicts).T
        rows.append([name, len(verdicts), percent(wanted.mean()), percent((wanted == given).mean())])
    print_table(["Corpus", "Commas", "Every comma", "Segmenter"], rows)


def parsing(args):
    rows = []
    for treebank, language in (("gcdt", "zh"), ("gum", "en")):
        labels = Counter(
            label for gold in gold_trees(args.data, treebank, "train") for label in gold.tree.labels
        )
        commonest, test = labels.most_common(1)[0][0], gold_trees(args.data, treebank, "test")
        systems = {
            f"Right-branching, {commonest.name.lower()}": [
                right_branching(t.size, commonest) for _, t in test
            ],
            "Parser": [
                parse_units(load_parser(language), [tag_words(unit, language) for unit in units])
                for units, _ in test
            ],
        }
        for name, trees in systems.items():
            pairs = list(zip(trees, (gold.tree for gold in test), strict=True))
            figures = (*parseval(pairs, "original"), *parseval(pairs, "rst"))
            rows.append([treebank.upper(), name, *(f"{100 * figure:.1f}" for figure in figures)])
    print_table(["Treebank", "System", "Span", "Nuclearity", "RST span", "RST nuclearity"], rows)


def score_table(outputs, test, baseline):
    references = [row["summary"] for row in test]
    scores = {name: gistline.rouge(texts, references) for name, texts in outputs.items()}
    rows = [
        [
            name,
            *(percent(score[metric].f1) for metric in METRICS),
            f"{np.mean(list(map(len, outputs[name]))):.1f}",
            "" if name == baseline else margin(score, scores[baseline]),
        ]
        for name, score in scores.items()
    ]
    print_table(["System", "ROUGE-1", "ROUGE-2", "ROUGE-L", "Characters", f"ROUGE-2 over {baseline}"], rows)
    return scores


def summaries(args):
    def by(test, method, **budget):
        return [
            s.text for s in gistline.summarize_many([row["text"] for row in test], method=method, **budget)
        ]

    test = load(args.data, "headlines.test")
    first = ["".join(row["text"].splitlines())[:60] for row in test]
    score_table({"the first 60": first, "nuclearity": by(test, "nuclearity", chars=60)}, test, "the first 60")
    for name, step in (("cnndm_cased.test", 1), ("cnndm.test", 5)):
        test = load(args.data, name)[::step]
        outputs = {method: by(test, method, sentences=3) for method in ("lead", "nuclearity")}
        print(f"{name}, {len(test):,} articles, three sentences\n")
        score_table(outputs, test, "lead")


def paper(args):
    """The paper's systems under its own rule of selection, and the labels' shares."""
    test = load(args.data, "headlines.test")
    articles = [PaperArticle(row["text"]) for row in test]
    systems = {"lead": ("lead", None), "pagerank": ("pagerank", None)}
    for kind, joint, lstm in (
        ("", "nuclearity", "nuclearity-lstm"),
        (", words only", "nuclearity-paper", "nuclearity-paper-lstm"),
    ):
        if args.models and (args.models / lstm).is_dir():
            for system, folder in (("lstm", lstm), ("lstm+nuclear", lstm), ("joint", joint)):
                systems[system + kind] = (system, args.models / folder)
    rankings = {name: [article.ranking(*system) for article in articles] for name, system in systems.items()}
    for filtered in (False, True):
        print(f"Filter {'on' if filtered else 'off'}\n")
        outputs = {
            name: [
                article.select(ranking, filtered=filtered)
                for article, ranking in zip(articles, own, strict=True)
            ]
            for name, own in rankings.items()
        }
        scores = score_table(outputs, test, "lead")
        for name in (name for name in scores if name.startswith("joint")):
            print(
                f"{name} over the LSTM alone: {margin(scores[name], scores[name.replace('joint', 'lstm')])}\n"
            )
    shares = label_shares(article.labels(row["summary"]) for article, row in zip(articles, test, strict=True))
    rows = [[name, *map(percent, own.values())] for name, own in zip(("All", "Summary"), shares, strict=True)]
    print_table(["Clauses", *(label.name.lower() for label in Nuclearity)], rows)


def speed(args):
    rows = []
    for name, budget in (("headlines.test", {"chars": 60}), ("cnndm_cased.test", {"sentences": 3})):
        texts = [row["text"] for row in load(args.data, name, 400)]

        def parse(texts=texts):
            return [parse_discourse(text) for text in texts]

        def summarize(texts=texts, budget=budget):
            return list(gistline.summarize_many(texts, method="nuclearity", **budget))

        parsing, summarizing = best_seconds(parse, 2), best_seconds(summarize, 2)
        rows.append([name, *(round(len(texts) / s) for s in (parsing, summarizing, parsing + summarizing))])
    print_table(["Articles a second, one core", "Parse", "Summarize", "Both"], rows)

    text = "\n\n".join(row["text"] for row in load(args.data, "headlines.test"))
    rows = []
    for size in (10_000, 100_000, 1_000_000):
        jobs = (parse_discourse, lambda part: gistline.summarize(part, method="nuclearity"))
        seconds = [best_seconds(lambda job=job, size=size: job(text[:size]), 1) for job in jobs]
        rows.append([f"{size:,}", *(f"{each:.2f}" for each in seconds)])
    print_table(["Characters in one document", "Parse, s", "Summarize, s"], rows)


PARTS = {part.__name__: part for part in (commas, parsing, summaries, paper, speed)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--models", type=Path, help="a folder of trained models, each under its config's name"
    )
    args = parser.parse_args()
    for name in args.only:
        PARTS[name](args)

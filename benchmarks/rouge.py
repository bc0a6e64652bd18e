"""ROUGE beside the published figures and rouge-score-rs, and with --perl beside ROUGE-1.5.5 itself."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import arguments, best_seconds, load, print_table
from rouge_score_rs import rouge_scorer, tokenizers

from gistline.metrics.rouge import METRICS, rouge

PUBLISHED = {"pointer-gen": "36.44 / 15.66 / 33.42", "pointer-gen-cov": "39.53 / 17.28 / 36.38"}
PEER_METRICS = ["rouge1", "rouge2", "rougeLsum"]


def outputs(data, system):
    references = {row["id"]: row["summary"] for row in load(data, "cnndm.test")}
    rows = load(data, f"cnndm.test.{system}")
    return [row["summary"] for row in rows], [references[row["id"]] for row in rows]


def published_scores(data):
    rows = []
    for system, published in PUBLISHED.items():
        scores = rouge(*outputs(data, system))
        ours = " / ".join(f"{100 * scores[metric].f1:.2f}" for metric in ("rouge1", "rouge2", "rougeL"))
        rows.append([f"`{system}`", published, ours])
    print_table(["Outputs", "Published", "Gistline"], rows)


def speed(data):
    english = rouge_scorer.RougeScorer(PEER_METRICS, use_stemmer=True)
    chinese = rouge_scorer.RougeScorer(PEER_METRICS, tokenizer=tokenizers.CharacterTokenizer())
    summaries, references = outputs(data, "pointer-gen-cov")
    papers, meetings, news = (load(data, name) for name in ("arxiv.test", "vcsum.val", "headlines.test"))
    jobs = {
        "`pointer-gen-cov`": (english, summaries, references),
        "Its first pair": (english, summaries[:1], references[:1]),
        "`arxiv.test`, whole papers": (english, *_columns(papers, None)),
        "`headlines.test`, first 60 characters": (chinese, *_columns(news, 60)),
        "`vcsum.val`, whole meetings": (chinese, *_columns(meetings, None)),
    }
    rows = []
    for name, (peer, texts, gold) in jobs.items():
        ours, theirs = _time_both(peer, texts, gold)
        rows.append(
            [name, f"{len(texts):,}", f"{1000 * ours:.2f}", f"{1000 * theirs:.2f}", f"{ours / theirs:.2f}"]
        )
    print_table(
        ["Summaries", "Pairs", "Gistline, five metrics, ms", "rouge-score-rs, three, ms", "Ratio"], rows
    )


def _columns(rows, characters):
    return [row["text"][:characters] for row in rows], [row["summary"] for row in rows]


def _time_both(peer, summaries, references):
    """The peer finds no sentences, so neither do we."""
    ours = best_seconds(lambda: rouge(summaries, references, split=False), 7)
    return ours, best_seconds(lambda: peer.score_batch(references, summaries), 7)


def perl_parity(data):
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from metrics.perl_rouge import perl_rouge

    summaries, references = outputs(data, "pointer-gen-cov")
    with tempfile.TemporaryDirectory() as folder:
        expected = perl_rouge(summaries, [[text] for text in references], Path(folder))
    scores = rouge(summaries, references)
    rows = []
    for metric in METRICS:
        documents = scores[metric].documents
        gaps = np.abs(
            np.stack([documents.precision, documents.recall, documents.f1], axis=1) - expected[metric]
        )
        equal = (gaps[:, :2] < 0.501e-5).all(axis=1)  # Perl prints five decimals
        rows.append([metric, f"{equal.sum():,} of {len(equal):,}", f"{gaps[:, 2].max():.6f}"])
    print_table(["Metric", "Pairs with Perl's precision and recall", "Largest gap in F1"], rows)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--threads", default="1", help="rouge-score-rs's threads; Gistline uses one")
    parser.add_argument(
        "--perl", action="store_true", help="compare every pair with Perl, which takes minutes"
    )
    options = parser.parse_args()
    os.environ["RAYON_NUM_THREADS"] = options.threads
    if options.perl:
        perl_parity(options.data)
    else:
        published_scores(options.data)
        speed(options.data)

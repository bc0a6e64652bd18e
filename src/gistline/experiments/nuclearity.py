"""Zhang, Wang and Wang (2019): learning discourse nuclearity together with extraction."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from gistline.discourse.labels import label_shares
from gistline.discourse.tree import Nuclearity
from gistline.experiments.claims import Claim, Estimate, measure, quotient
from gistline.experiments.paper import Findings, Paper, Setup, Trial
from gistline.experiments.results import Results
from gistline.extract.nuclearity_paper import SYSTEMS, PaperArticle
from gistline.metrics.arrays import Floats
from gistline.models.folder import read_header
from gistline.read.corpus import Row
from gistline.render.charts import LineChart
from gistline.render.scores import Figure
from gistline.render.tables import Table
from gistline.text.document import Document

FILTERED = "+filter"

_JOINT, _LSTM = "nuclearity-paper", "nuclearity-paper-lstm"
_SEEDS = ("joint", "joint.seed-1", "joint.seed-2")
_BASELINES = {system: system for system in SYSTEMS if system != "joint"}
_REPORTED_SHARES = {Nuclearity.LEFT: 14, Nuclearity.RIGHT: 33, Nuclearity.BOTH: 50}
_REPORTED_FILTER_GAINS = {"pagerank": 2, "lstm": 2, "joint": 0.2}


def select_clauses(systems: Mapping[str, str], articles: Sequence[str], model: Path) -> dict[str, list[str]]:
    """`systems` gives each name's method. Each runs with and without the redundancy filter."""
    language = read_header(model).info["language"]
    outputs: dict[str, list[str]] = {name + end: [] for name in systems for end in ("", FILTERED)}
    for text in articles:
        article = PaperArticle(text, language)
        for name, system in systems.items():
            ranking = article.ranking(system, model)
            for filtered in (False, True):
                outputs[name + FILTERED * filtered].append(article.select(ranking, filtered=filtered))
    return outputs


def analyse(results: Results) -> Findings:
    counts = measure([_label_counts(row) for row in results.test]).reshape(-1, 2, len(Nuclearity))
    shares = 100 * quotient(counts, counts.sum(axis=2, keepdims=True))
    return Findings(
        [*_rouge_claims(results), *_label_claims(shares)],
        [_filter_chart(results), *_label_figures(shares[0])],
    )


def _label_counts(row: Row) -> Floats:
    """Each label's count among all clauses, then among the summary clauses."""
    labels = PaperArticle(row.text, Document(row.text).language).labels(row.summary)
    totals = len(labels.nuclearity), labels.in_summary[:-1].sum() + labels.in_summary[1:].sum()
    shares = label_shares([labels])
    return np.array(
        [total * own[label] for total, own in zip(totals, shares, strict=True) for label in Nuclearity]
    )


def _rouge_claims(results: Results) -> list[Claim]:
    rouge2 = results.f1("rouge2")

    def above(system: str, baseline: str, reported: float | None = None, *, retrained: bool = True) -> Claim:
        gain = results.gain(rouge2, (system, baseline), retrained=retrained)
        return Claim(f"ROUGE-2 of {system} is above {baseline}", gain, reported)

    return [
        above("joint", "lead", 6),
        above("joint", "lstm", 2.3),
        above("pagerank", "lead", retrained=False),
        above("lstm", "lead"),
        above("lstm+nuclear", "lead"),
        above("lstm+nuclear", "lstm", retrained=False),
        *(
            above(system + FILTERED, system, gain, retrained=False)
            for system, gain in _REPORTED_FILTER_GAINS.items()
        ),
    ]


def _label_claims(shares: Floats) -> list[Claim]:
    everywhere, in_summary = shares[:, 0].T, shares[:, 1].T
    claims = [
        Claim(
            f"Label {_name(label)} among all clauses, %",
            Estimate(everywhere[label - 1]),
            reported,
            tolerance=5,
        )
        for label, reported in _REPORTED_SHARES.items()
    ]
    return claims + [
        Claim(
            f"Label {_name(label)} is commoner among summary clauses, points",
            Estimate(in_summary[label - 1] - everywhere[label - 1]),
        )
        for label in (Nuclearity.LEFT, Nuclearity.RIGHT)
    ]


def _name(label: Nuclearity) -> str:
    return f"{label.value} ({label.name.lower()})"


def _filter_chart(results: Results) -> LineChart:
    systems = results.evaluation.systems
    series = {
        name: [100 * systems[name + end].rouge["rouge2"].f1 for end in ("", FILTERED)] for name in SYSTEMS
    }
    return LineChart("The redundancy filter", "Filter", "ROUGE-2", ["off", "on"], series)


def _label_figures(shares: Floats) -> list[Figure]:
    rows = [
        [name, *(f"{share:.1f}" for share in own)]
        for name, own in zip(("all", "summary"), shares, strict=True)
    ]
    note = "The labels are model-labelled: they come from the shipped parser, on the test articles."
    return [Table("Nuclearity labels, %", ["Clauses", *map(_name, Nuclearity)], rows, note)]


PAPER = Paper(
    "Extractive summarization with discourse nuclearity",
    Setup(_JOINT, "zh/headlines.test.jsonl.gz", "nuclearity-brief", small_test_limit=2000),
    [
        Trial("lstm", partial(select_clauses, _BASELINES), _LSTM),
        *(
            Trial(name, partial(select_clauses, {name: "joint"}), _JOINT, {"seed": seed} if seed else {})
            for seed, name in enumerate(_SEEDS)
        ),
    ],
    ("rouge1", "rouge2", "rougeL"),
    _SEEDS,
    analyse,
)

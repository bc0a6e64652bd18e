"""SFExt-PGAbs (Zhou, Lan, Xu and Zhu 2021): submodular extraction, alone and in front of a generator."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistline.api import summarize_many
from gistline.experiments.claims import Claim, Estimate, measure
from gistline.experiments.generators import CELLS, SEED_TRIALS, SEEDS, SETUP, generator_trial, shared_claims
from gistline.experiments.paper import Findings, Paper, Trial
from gistline.experiments.results import Results, Statistic
from gistline.experiments.transitional import sentences_by_zone, zone_figures
from gistline.metrics.rouge import METRICS
from gistline.render.charts import LineChart
from gistline.render.scores import Figure
from gistline.render.tables import Table
from gistline.text.measure import count_words
from gistline.text.spans import Bools, Ints
from gistline.train.config import read_config

SUMMARY_WORDS = 120
TWO_STAGE = "+two-stage"
LENGTHS = {"800–1,000": (800, 1000), "1,000–1,500": (1000, 1500), "over 1,500": (1500, np.inf)}

_BARE_GREEDY = {"readable": False, "fill": False}
_SFEXT_VARIANTS = {
    "sfext": {"position": 0, "keywords": 0},
    "sfext+position": {"keywords": 0},
    "sfext+keywords": {"position": 0},
    "sfext+position+keywords": {},
}
_POINTERS = [
    f"{cell}-{kind}{end}" for end in ("", TWO_STAGE) for cell in CELLS for kind in ("copy", "coverage")
]
_GENERATORS = [*_POINTERS, "transformer", "transformer-coverage"]
_BEST_PAIR = ("lstm-coverage" + TWO_STAGE, "lstm-coverage")


def extract(articles: Sequence[str], _model: Path) -> dict[str, list[str]]:
    results = {
        "lead-3": summarize_many(articles, method="lead", sentences=3),
        "textrank": summarize_many(articles, method="textrank", words=SUMMARY_WORDS, settings=_BARE_GREEDY),
    }
    for name, variant in _SFEXT_VARIANTS.items():
        settings = _BARE_GREEDY | variant
        results[name] = summarize_many(articles, method="sfext", words=SUMMARY_WORDS, settings=settings)
    return {name: [summary.text for summary in summaries] for name, summaries in results.items()}


def analyse(results: Results) -> Findings:
    words = np.array([count_words(row.text) for row in results.test])
    zones = sentences_by_zone(results)
    return Findings(_claims(results, words, zones), [*_length_figures(results, words), *zone_figures(zones)])


def _claims(results: Results, words: Ints, zones: dict[str, Ints]) -> list[Claim]:
    rouge1 = results.f1("rouge1")
    short, middle, long = (results.f1("rouge1", among) for among in _by_length(words).values())
    late = zones["transitional"][:, 3:].sum(axis=1) - zones["truncated"][:, 3:].sum(axis=1)

    def sfext_gain(variant: str) -> Estimate:
        return results.gain(rouge1, (f"sfext+{variant}", "sfext"), retrained=False)

    def fall(shorter: Statistic, longer: Statistic) -> Estimate:
        return results.gain(lambda system: shorter(system) - longer(system), _BEST_PAIR)

    return [
        Claim("Position adds ROUGE-1 to SFExt", sfext_gain("position"), 2.96),
        Claim("Keywords add ROUGE-1 to SFExt", sfext_gain("keywords"), 0.2),
        Claim("Articles of over 500 words, %", Estimate(measure(100 * (words > 500))), 72, tolerance=5),
        Claim("Two stages add ROUGE-1 (LSTM, coverage)", results.gain(rouge1, _BEST_PAIR), 0.57),
        Claim("That gain is larger at 800–1,000 words than at 1,000–1,500", fall(short, middle)),
        Claim("That gain is larger at 1,000–1,500 words than above", fall(middle, long)),
        Claim(
            "From 800 words on, the Transformer's ROUGE-1 is above the plain pointer-generator's",
            results.gain(results.f1("rouge1", words >= 800), ("transformer", "lstm-copy")),
        ),
        Claim(
            "Transitional documents hold more sentences from the last three sixths, per article",
            Estimate(measure(late)),
        ),
        *shared_claims(results, ["", TWO_STAGE]),
    ]


def _length_figures(results: Results, words: Ints) -> list[Figure]:
    groups = {name: among for name, among in _by_length(words).items() if among.any()}
    if not groups:
        return []

    def mean(system: str, metric: str, among: Bools) -> float:
        return 100 * float(results.evaluation.systems[system].rouge[metric].documents.f1[among].mean())

    def scores(system: str, among: Bools) -> str:
        return " / ".join(f"{mean(system, metric, among):.2f}" for metric in ("rouge1", "rouge2", "rougeL"))

    header = ["System", *(f"{name} words (n = {among.sum():,})" for name, among in groups.items())]
    rows = [[system, *(scores(system, among) for among in groups.values())] for system in _GENERATORS]
    series = {system: [mean(system, "rouge1", among) for among in groups.values()] for system in _GENERATORS}
    return [
        Table("ROUGE-1 / 2 / L by the article's length", header, rows),
        LineChart("ROUGE-1 by length", "Words in the article", "ROUGE-1", list(groups), series),
    ]


def _by_length(words: Ints) -> dict[str, Bools]:
    return {name: (least <= words) & (words < most) for name, (least, most) in LENGTHS.items()}


PAPER = Paper(
    "SFExt-PGAbs",
    SETUP,
    [
        Trial("extractive", extract),
        *map(generator_trial, _POINTERS),
        generator_trial(
            "transformer", {"transformer-coverage": read_config("transformer-coverage")["search"]}
        ),
        *SEED_TRIALS,
    ],
    METRICS,
    SEEDS,
    analyse,
)

"""The multi-task paper (2021): a classifier on the generator's encoder, and the position distribution."""

import numpy as np

from gistline.experiments.claims import Claim, Estimate, measure, quotient
from gistline.experiments.generators import CELLS, SEED_TRIALS, SEEDS, SETUP, generator_trial, shared_claims
from gistline.experiments.paper import Findings, Paper
from gistline.experiments.results import Results
from gistline.metrics.arrays import Floats
from gistline.metrics.positions import cosines
from gistline.metrics.profile import Profile
from gistline.render.scores import metric_name, ngram_tables, position_figures

_SINGLE_TASK = [f"{cell}-{kind}" for cell in CELLS for kind in ("attention", "copy", "coverage")]
_CLUSTERS = (2, 10, 20)
_REPORTED_GAINS = {"rouge1": 0.23, "rouge2": 0.17, "rougeL": 0.31}
_REPORTED_MATCHES = round(43_656 / 11_489, 2)  # reference sentences, for each test article


def _multi_task(cell: str, clusters: int) -> str:
    return f"{cell}-coverage+clusters-{clusters}"


def analyse(results: Results) -> Findings:
    figures = [*ngram_tables(results.evaluation), *position_figures(results.evaluation)]
    return Findings([*_rouge_claims(results), *_position_claims(results)], figures)


def _rouge_claims(results: Results) -> list[Claim]:
    rouge1 = results.f1("rouge1")

    def repeated_trigrams(system: str) -> Floats:
        return measure(100 * results.profile(system).repeated[:, 2])

    return [
        Claim(
            "Copying adds ROUGE-1",
            results.gain(rouge1, *((f"{cell}-copy", f"{cell}-attention") for cell in CELLS)),
        ),
        *shared_claims(results, [""]),
        Claim(
            "Coverage removes repeated trigrams, % of all",
            results.gain(repeated_trigrams, *((f"{cell}-copy", f"{cell}-coverage") for cell in CELLS)),
        ),
        *(
            Claim(
                f"10 clusters add {metric_name(metric)} (GRU)",
                results.gain(results.f1(metric), (_multi_task("gru", 10), "gru-coverage")),
                reported,
            )
            for metric, reported in _REPORTED_GAINS.items()
        ),
        *(
            Claim(
                f"10 clusters give more ROUGE-1 than {clusters}",
                results.gain(
                    rouge1, *((_multi_task(cell, 10), _multi_task(cell, clusters)) for cell in CELLS)
                ),
            )
            for clusters in (2, 20)
        ),
    ]


def _position_claims(results: Results) -> list[Claim]:
    def zones(profile: Profile) -> Floats:
        assert profile.positions is not None
        return measure(profile.positions.documents)

    def shares(counts: Floats) -> Floats:
        return 100 * quotient(counts, counts.sum(axis=1, keepdims=True))

    def first_zone(system: str) -> Floats:
        return shares(zones(results.profile(system)))[:, 0] - shares(wanted)[:, 0]

    def cosine(system: str) -> Floats:
        return 100 * cosines(zones(results.profile(system)), wanted)

    wanted = zones(results.evaluation.references)
    best, rivals = _multi_task("lstm", 10), ("lstm-copy", "lstm-coverage")
    leaning = np.mean([first_zone(system) for system in (best, *rivals)], axis=0)
    return [
        Claim(
            "Reference sentences that find a match, per article",
            Estimate(wanted.sum(axis=1)),
            _REPORTED_MATCHES,
            0.2,
        ),
        Claim(
            "Their share falls from the first zone to the second, points",
            Estimate(shares(wanted)[:, 0] - shares(wanted)[:, 1]),
        ),
        Claim(
            "It falls from each zone to the next: the least fall, points",
            Estimate(-np.diff(shares(wanted)).max(axis=1)),
        ),
        Claim(
            "Generators draw more on the first zone than people do, points",
            Estimate(leaning, results.seed_gap(first_zone)),
        ),
        *(
            Claim(
                f"The LSTM with 10 clusters is nearer the references than {rival}: cosine × 100",
                results.gain(cosine, (best, rival)),
            )
            for rival in rivals
        ),
    ]


PAPER = Paper(
    "Multi-task summarization with text classification",
    SETUP,
    [
        *map(generator_trial, _SINGLE_TASK),
        *(generator_trial(_multi_task(cell, clusters)) for cell in CELLS for clusters in _CLUSTERS),
        *SEED_TRIALS,
    ],
    tuple(_REPORTED_GAINS),
    SEEDS,
    analyse,
)

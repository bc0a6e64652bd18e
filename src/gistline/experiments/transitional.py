"""Which part of an article a generator gets to read, with truncation and with two stages."""

from typing import Any, cast

import numpy as np

from gistline.experiments.results import Results
from gistline.generate.transitional import Shortener
from gistline.generate.words import count_tokens
from gistline.metrics.positions import ZONES
from gistline.render.charts import LineChart
from gistline.render.scores import Figure
from gistline.render.tables import Table
from gistline.text.document import Document
from gistline.text.spans import Ints

_TRIALS = {"truncated": "lstm-coverage", "transitional": "lstm-coverage+two-stage"}


def sentences_by_zone(results: Results) -> dict[str, Ints]:
    """For each way of shortening, the sentences kept, by test article and sixth of it."""
    configs = {name: cast(Any, results.configs[trial]) for name, trial in _TRIALS.items()}
    shorteners = {
        name: Shortener(config.first_stage, config.context, count_tokens) for name, config in configs.items()
    }
    counts = {name: np.zeros((len(results.test), ZONES), np.int64) for name in shorteners}
    for index, row in enumerate(results.test):
        document = Document(row.text)
        for name, shortener in shorteners.items():
            starts = [passage.start for passage in shortener.shorten([document]).passages]
            sentences = np.unique(document.sentences.starts.searchsorted(starts, "right") - 1)
            counts[name][index] = np.bincount(sentences * ZONES // len(document.sentences), minlength=ZONES)
    return counts


def zone_figures(counts: dict[str, Ints]) -> list[Figure]:
    sixths = [str(zone) for zone in range(1, ZONES + 1)]
    rows = [
        [name, *(f"{count:,}" for count in by_article.sum(axis=0)), f"{by_article.sum():,}"]
        for name, by_article in counts.items()
    ]
    means = {name: by_article.mean(axis=0).tolist() for name, by_article in counts.items()}
    return [
        Table("Sentences that the generator reads, by sixth of the source", ["Input", *sixths, "All"], rows),
        LineChart("Sentences read", "Sixth of the source", "Sentences per article", sixths, means),
    ]

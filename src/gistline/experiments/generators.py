"""What the two papers on generators share: their corpus, their decoding, and the claims that both make."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gistline.core.errors import needs_extra
from gistline.experiments.claims import Claim
from gistline.experiments.paper import Setup, Trial
from gistline.experiments.results import Results
from gistline.generate.generator import Request
from gistline.generate.transitional import Shortener
from gistline.text.document import Document

SETUP = Setup("lstm-coverage", "en/cnndm.test.jsonl.gz", "brief", small_test_limit=2000)
CELLS = ("lstm", "gru")
SEEDS = ("lstm-coverage", "lstm-coverage.seed-1", "lstm-coverage.seed-2")


def generator_trial(config: str, searches: Mapping[str, Mapping[str, Any]] | None = None) -> Trial:
    """One training. `searches` names further systems that differ from it only in decoding."""
    return Trial(config, partial(generate, {config: {}, **(searches or {})}), config)


def generate(
    searches: Mapping[str, Mapping[str, Any]], articles: Sequence[str], model: Path
) -> dict[str, list[str]]:
    """The model's own output, with no trigram blocking and none of the product's mending."""
    with needs_extra("neural", "this paper"):
        from gistline.generate.pointer import PointerGenerator

    generators = {
        name: PointerGenerator(model, {**search, "no_repeat": 0}) for name, search in searches.items()
    }
    first = next(iter(generators.values()))
    shortener = Shortener(first.first_stage, first.context, first.count)
    inputs = (shortener.shorten([Document(article)]) for article in articles)
    requests = [Request(shortened.text, shortened.language) for shortened in inputs]
    return {
        name: [draft.text for draft in generator.generate(requests)] for name, generator in generators.items()
    }


def shared_claims(results: Results, suffixes: Sequence[str]) -> list[Claim]:
    """Coverage and the cell, over the LSTM and GRU systems whose names end in these ways."""
    rouge1 = results.f1("rouge1")
    coverage = [(f"{cell}-coverage{end}", f"{cell}-copy{end}") for cell in CELLS for end in suffixes]
    cells = [(f"lstm-{kind}{end}", f"gru-{kind}{end}") for kind in ("copy", "coverage") for end in suffixes]
    return [
        Claim("Coverage adds ROUGE-1", results.gain(rouge1, *coverage)),
        Claim(
            "The cell matters little: LSTM less GRU, ROUGE-1", results.gain(rouge1, *cells), 0, tolerance=1
        ),
    ]


SEED_TRIALS = [
    Trial(name, partial(generate, {name: {}}), SEEDS[0], {"seed": seed})
    for seed, name in enumerate(SEEDS)
    if seed
]

"""A trained salience model, and its folder."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from gistline.core.errors import ModelError
from gistline.extract.batch import Batch
from gistline.extract.salience import network
from gistline.extract.salience.features import KnownTerms, describe
from gistline.extract.salience.windows import cut_windows
from gistline.models.folder import MODEL_FILE, load_model, save_model
from gistline.text.spans import Floats

KIND = "salience"


class Info(msgspec.Struct, frozen=True):
    language: Literal["en", "zh", "other"]
    sets_length: bool  # whether the summaries that it learned from have a length to imitate
    long_text: int  # tokens; few of the texts that it learned from were longer
    version: Literal[1] = 1  # of the features and the network


@dataclass(frozen=True)
class SalienceModel:
    info: Info
    known: KnownTerms
    weights: network.Weights

    def odds(self, batch: Batch) -> Floats:
        """(tokens, OUTPUTS). The odds of a word or a pair are the sum over its occurrences."""
        # One window at a time: a matrix product's rounding may depend on its size, and so would on the batch.
        logits = [
            network.forward(self.weights, inputs)
            for windows in cut_windows(batch)
            for inputs in describe(windows, self.known)
        ]
        return to_odds(np.concatenate(logits))

    def save(self, folder: Path) -> None:
        arrays = {name: array.astype(np.float16) for name, array in self.weights.items()}
        arrays["rarity"] = self.known.rarity.astype(np.float16)
        save_model(folder, KIND, msgspec.to_builtins(self.info), {**arrays, "terms": self.known.terms})


def to_odds(logits: Floats) -> Floats:
    odds: Floats = np.exp(np.clip(logits, -30, 30))
    return odds


def load(folder: Path) -> SalienceModel:
    """The model in `folder`, read again only if its file has changed."""
    return _load(folder.absolute(), (folder / MODEL_FILE).stat().st_mtime_ns)


@functools.lru_cache(maxsize=8)
def _load(folder: Path, modified: int) -> SalienceModel:
    stored = load_model(folder, KIND)
    try:
        info = msgspec.convert(stored.info, Info)
        terms, rarity = stored.arrays.pop("terms"), stored.arrays.pop("rarity")
        sizes = (len(terms), stored.arrays["embeddings"].shape[-1], *stored.arrays["bias"].shape[::-1])
        if {name: array.shape for name, array in stored.arrays.items()} != network.shapes(*sizes):
            raise ValueError("its arrays have other shapes")
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{folder} is not a salience model that this version reads; train it again"
        ) from error
    weights = {name: array.astype(np.float32) for name, array in stored.arrays.items()}
    return SalienceModel(info, KnownTerms(terms, rarity.astype(np.float32)), weights)

"""Fitting the classifier of a segmenter or a parser to labelled decisions."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Annotated, NamedTuple

import numpy as np
import torch
from msgspec import Meta

from gistline.core.settings import NonNegative
from gistline.discourse.classifier import Bag, Classifier
from gistline.models.folder import save_model
from gistline.nn.bag_classifier import BagClassifier, BagShape
from gistline.nn.weights import to_arrays
from gistline.text.language import Language
from gistline.text.spans import Ints, bounds
from gistline.train.config import TaskConfig
from gistline.train.job import Job
from gistline.train.loop import Figures, Objective, Task, Training, fit, seeded
from gistline.train.splits import Data


class DecisionsTraining(Training, frozen=True):
    learning_rate: Annotated[float, Meta(gt=0)] = 0.003
    weight_decay: NonNegative = 0.2
    decay: bool = True


class DecisionsConfig(TaskConfig, frozen=True):
    language: Language | None = None  # detected by default
    data: Data = Data()
    model: BagShape = BagShape()
    training: DecisionsTraining = DecisionsTraining()


class Decisions(NamedTuple):
    """The decisions of one sentence or document, which share their bags."""

    bags: list[Bag]
    slots: list[list[int]]  # for each decision, indices into `bags`
    labels: list[int]


class _Encoded(NamedTuple):
    features: Ints
    sizes: Ints  # of the bags
    slots: Ints
    labels: Ints


def fit_decisions(
    examples: Sequence[Decisions],
    classes: int,
    validate: Callable[[Classifier], Figures],
    language: Language,
    config: DecisionsConfig,
    job: Job,
    repeats: int = 1,
) -> Figures:
    """Train and save the classifier. `repeats` says how often `examples` go over the same text."""
    counts = Counter(chain.from_iterable(bag for example in examples for bag in example.bags))
    features = [feature for feature, count in counts.items() if count >= config.model.min_count * repeats]
    rows = {feature: row for row, feature in enumerate(features, 1)}
    encoded = [_encode(example, rows) for example in examples]
    lengths = np.array([len(example.labels) for example in examples])
    with seeded(config.seed):
        network = BagClassifier(config.model, len(features), len(examples[0].slots[0]), classes)

    def loss(indices: Ints, _share_done: float) -> torch.Tensor:
        device = network.output.weight.device
        *inputs, labels = (torch.from_numpy(part).to(device) for part in _join([encoded[i] for i in indices]))
        # Each decision weighs the same, whether its document is short or long.
        total = torch.nn.functional.cross_entropy(network(*inputs), labels, reduction="sum")
        return total / (len(indices) * float(lengths.mean()))

    info = {"language": language, "features": features}
    task = Task(
        network,
        [Objective(config.task, lengths, loss, list(network.parameters()), config.training)],
        validate=lambda: validate(Classifier(features, to_arrays(network, np.float16))),
        save=lambda: save_model(job.out, config.task, info, to_arrays(network, np.float16)),
    )
    return fit(task, config.training, config, job)


def _encode(example: Decisions, rows: dict[str, int]) -> _Encoded:
    bags = [list(filter(None, map(rows.get, bag))) for bag in example.bags]
    return _Encoded(
        np.fromiter(chain.from_iterable(bags), np.int64),
        np.array(list(map(len, bags))),
        np.array(example.slots),
        np.array(example.labels, np.int64),
    )


def _join(batch: list[_Encoded]) -> tuple[Ints, Ints, Ints, Ints]:
    """The network's three inputs, and the labels."""
    first_bags = bounds([len(example.sizes) for example in batch])[:-1]
    return (
        np.concatenate([example.features for example in batch]),
        bounds(np.concatenate([example.sizes for example in batch]))[:-1],
        np.concatenate([example.slots + first for example, first in zip(batch, first_bags, strict=True)]),
        np.concatenate([example.labels for example in batch]),
    )

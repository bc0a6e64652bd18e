"""The `nuclearity` task: the joint model, or the LSTM alone, from texts with their summaries."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from gistline.core.settings import Count, NonNegative
from gistline.discourse.joint import KIND, adjacent_pairs
from gistline.discourse.joint_inputs import CLAUSE_TRAITS, WORD_TRAITS, JointInputs, tag_entry, word_rows
from gistline.models.folder import save_model
from gistline.nn.joint import ClauseBatch, JointNetwork, JointShape
from gistline.nn.weights import to_arrays
from gistline.text.language import Language
from gistline.text.spans import Ints, bounds
from gistline.train.batches import sorted_batches
from gistline.train.clause_corpus import Article, Labelling, Lexicon, label_corpus
from gistline.train.config import TaskConfig
from gistline.train.job import Job
from gistline.train.loop import Figures, Objective, Task, Training, fit, seeded
from gistline.train.pairs import PairData, open_pairs

_NO_LABEL = -1  # a lone clause has no nuclearity


class JointTraining(Training, frozen=True):
    optimizer: Literal["adam", "adagrad"] = "adagrad"
    learning_rate: Annotated[float, Meta(gt=0)] = 0.03
    accumulator: NonNegative = 1e-6
    weight_decay: NonNegative = 1e-6
    epochs: Count = 2
    batch_size: Count = 16  # articles


class Config(TaskConfig, frozen=True):
    language: Language | None = None  # by default, that of most of the first texts
    data: PairData = PairData()
    labels: Labelling = Labelling()
    model: JointShape = JointShape()
    training: JointTraining = JointTraining()
    nuclearity_weight: NonNegative = 1.0
    # A summary clause weighs its closeness to the reference to this power; in the paper, all weigh the same.
    emphasis: NonNegative = 0.0


def train(config: Config, job: Job) -> Figures:
    language, lexicon, (articles, val) = label_corpus(
        open_pairs(job, config.data), config.language, config.labels, job
    )
    vocabulary, rows = _choose_vocabulary(lexicon, articles, config.model.vocabulary)
    with seeded(config.seed):
        network = JointNetwork(config.model, len(vocabulary), WORD_TRAITS, CLAUSE_TRAITS)
    positives = np.concatenate([labels.closeness[labels.in_summary] for _, labels in articles])
    mean_weight = max(float(np.mean(positives**config.emphasis)), 1e-9)

    def losses(batch: Sequence[Article]) -> tuple[Tensor, Tensor]:
        """The cross-entropies of the summary labels and of the nuclearity labels."""
        device = network.summary.weight.device
        clauses = make_batch([article.inputs for article in batch], rows, device)
        in_summary = np.concatenate([labels.in_summary for _, labels in batch])
        closeness = np.concatenate([labels.closeness for _, labels in batch])
        weights = np.where(in_summary, closeness**config.emphasis / mean_weight, 1)
        wanted, weighed = torch.tensor(np.array([in_summary, weights], np.float32), device=device)[
            :, clauses.pairs
        ]
        odds, nuclearity_odds = network(clauses)
        summary_loss = binary_cross_entropy_with_logits(odds, wanted, weighed)
        if nuclearity_odds is None:
            return summary_loss, torch.zeros_like(summary_loss)
        classes = np.concatenate(
            [labels.nuclearity - 1 if len(labels.nuclearity) else [_NO_LABEL] for _, labels in batch]
        )
        total = cross_entropy(
            nuclearity_odds, torch.tensor(classes, device=device), ignore_index=_NO_LABEL, reduction="sum"
        )
        return summary_loss, total / len(classes)

    def loss(indices: Ints, _share_done: float) -> Tensor:
        summary_loss, nuclearity_loss = losses([articles[index] for index in indices])
        return summary_loss + config.nuclearity_weight * nuclearity_loss

    def validate() -> Figures:
        batches = sorted_batches(_sizes(val), config.training.batch_size)
        each = [[float(part) for part in losses([val[index] for index in batch])] for batch in batches]
        summary_loss, nuclearity_loss = np.average(each, 0, list(map(len, batches))).tolist()
        return {"loss": summary_loss} | ({"nuclearity_loss": nuclearity_loss} if config.model.joint else {})

    info = {"language": language, "vocabulary": vocabulary, "characters": config.labels.characters}
    objective = Objective(KIND, _sizes(articles), loss, list(network.parameters()), config.training)
    task = Task(
        network,
        [objective],
        validate,
        lambda: save_model(job.out, KIND, info, to_arrays(network, np.float16)),
    )
    return fit(task, config.training, config, job)


def make_batch(articles: Sequence[JointInputs], rows: Ints, device: torch.device) -> ClauseBatch:
    """`rows` gives each entry of the lexicon its row of the embedding."""
    parts = zip(*articles, strict=True)
    entries, word_traits, lengths, clause_traits = map(np.concatenate, parts)
    sizes = [len(article.lengths) for article in articles]
    pairs = np.concatenate(
        [adjacent_pairs(size) + first for size, first in zip(sizes, bounds(sizes), strict=False)]
    )

    def move(array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(device)

    return ClauseBatch(
        move(rows[entries]), move(word_traits), torch.tensor(lengths), move(clause_traits), move(pairs)
    )


def _sizes(articles: Sequence[Article]) -> Ints:
    return np.array([len(article.inputs.lengths) for article in articles])


def _choose_vocabulary(lexicon: Lexicon, articles: Sequence[Article], size: int) -> tuple[list[str], Ints]:
    """The commonest words and the tags of the rest, and the row of each entry of the lexicon."""
    uses = np.bincount(np.concatenate([article.inputs.words for article in articles]), minlength=len(lexicon))
    counts: Counter[str] = Counter()
    for (form, _), count in zip(lexicon, uses.tolist(), strict=True):
        counts[form] += count
    rows = {form: row for row, (form, count) in enumerate(counts.most_common(size), 1) if count > 1}
    for (form, tag), count in zip(lexicon, uses.tolist(), strict=True):
        if count and form not in rows:
            rows.setdefault(tag_entry(tag), len(rows) + 1)
    return list(rows), word_rows(lexicon, rows)

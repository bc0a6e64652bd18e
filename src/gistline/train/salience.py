"""Fitting the salience model to pairs of text and summary."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, TypeVar

import numpy as np
from msgspec import Meta

from gistline.core.errors import InputError, TrainingError
from gistline.core.parallel import one_blas_thread
from gistline.core.settings import Count, NonNegative, Settings, Share
from gistline.extract.salience import network
from gistline.extract.salience.model import Info, SalienceModel
from gistline.read.corpus import Row
from gistline.text.spans import Floats
from gistline.train.config import TaskConfig
from gistline.train.job import Job
from gistline.train.pairs import PairData, Pairs, open_pairs
from gistline.train.salience_examples import Example, make_examples, survey
from gistline.train.salience_gradients import Adam, backward, initial_weights, loss_of
from gistline.train.splits import find_files

Item = TypeVar("Item")

_FEWEST_STEPS = 300  # a small corpus is gone through more often
_WARM_UP = 0.03
_MOST = 0.97
_HELD = 0.8  # of a paragraph's words


class Genre(Settings, frozen=True):
    """A further corpus for the mixture."""

    train: str
    repeat: Count = 1  # how often it is gone through in an epoch; more for a small one
    limit: Count | None = None
    strip_summary: bool = False  # its texts hold their own summaries, as a paper does its abstract


class Config(TaskConfig, frozen=True):
    data: PairData = PairData(train_limit=100_000, val_limit=1000)
    genres: dict[str, Genre] = {}  # noqa: RUF012 (msgspec copies an empty default)
    sets_length: bool = True
    vocabulary: Count = 16_000
    fewest_documents: Count = 8  # that must hold a term for it to be in the vocabulary
    embedding: Count = 16
    width: Count = 48
    layers: Count = 3
    epochs: Count = 3
    batch_size: Count = 16
    learning_rate: Annotated[float, Meta(gt=0)] = 0.005
    weight_decay: NonNegative = 0.1
    word_dropout: Share = 0.3


def train(config: Config, job: Job) -> dict[str, float]:
    pairs, val_pairs = open_pairs(job, config.data)
    corpora = [(pairs, 1), *((_open_genre(job, genre), genre.repeat) for genre in config.genres.values())]
    rows = itertools.chain.from_iterable(corpus for corpus, _ in corpora)
    known, language = survey(_counted(rows, job, "Reading"), config.vocabulary, config.fewest_documents)
    examples = [
        example
        for corpus, repeat in corpora
        for example in list(make_examples(_counted(corpus, job, "Preparing"), known)) * repeat
    ]
    held_out = list(make_examples(val_pairs, known))
    if not held_out or not any(example.words.in_summary.any() for example in examples):
        raise InputError(f"no summary in {pairs} shares a word with its text; check which columns hold them")

    random = np.random.default_rng(config.seed)
    weights = initial_weights(
        network.shapes(len(known.terms), config.embedding, config.width, config.layers), random
    )
    with one_blas_thread():
        fit(weights, examples, config, random, job)
    long_text = int(np.quantile([len(example.inputs.rows) for example in examples], _MOST))
    SalienceModel(Info(language, config.sets_length, long_text), known, weights).save(job.out)
    return {"loss": mean_loss(weights, held_out)}


def fit(
    weights: dict[str, Floats],
    examples: Sequence[Example],
    config: Config,
    random: np.random.Generator,
    job: Job,
) -> None:
    steps = max(math.ceil(config.epochs * len(examples) / config.batch_size), _FEWEST_STEPS)
    order = itertools.chain.from_iterable(random.permutation(len(examples)) for _ in itertools.count())
    optimizer = Adam(weights, config.weight_decay)
    for step in range(steps):
        gradients = {name: np.zeros_like(array) for name, array in weights.items()}
        loss = 0.0
        for index in itertools.islice(order, config.batch_size):
            example = examples[index]
            tape: list[Floats] = []
            # Hiding words teaches it to judge by how a text uses a word, which carries over to other genres.
            is_kept = random.random(len(example.words.in_text))[example.words.ids] >= config.word_dropout
            inputs = dataclasses.replace(example.inputs, rows=example.inputs.rows * is_kept)
            own_loss, error = loss_of(network.forward(weights, inputs, tape), example)
            backward(weights, inputs, tape, error, gradients)
            loss += own_loss / config.batch_size
        if not math.isfinite(loss):
            raise TrainingError(f"the loss is not finite at step {step + 1}; lower the learning_rate")
        done = (step + 1) / steps
        optimizer.step(gradients, config.learning_rate * min(done / _WARM_UP, 1.01 - done))
        job.report("Training", step + 1, steps, loss=loss)


def mean_loss(weights: network.Weights, examples: Sequence[Example]) -> float:
    losses = [loss_of(network.forward(weights, example.inputs), example)[0] for example in examples]
    return sum(losses) / len(losses)


def _open_genre(job: Job, genre: Genre) -> Iterable[Row]:
    pairs = Pairs(find_files(job.data, genre.train), PairData(skip_empty=True), genre.limit)
    if not genre.strip_summary:
        return pairs
    return [dataclasses.replace(row, text=without_summary(row.text, row.summary)) for row in pairs]


def without_summary(text: str, summary: str) -> str:
    """`text` less the paragraphs that the summary holds."""
    summary_words = set(summary.split())

    def is_held(paragraph: str) -> bool:
        words = set(paragraph.split())
        return len(words & summary_words) > _HELD * len(words)

    return "\n".join(itertools.filterfalse(is_held, text.splitlines()))


def _counted(items: Iterable[Item], job: Job, stage: str) -> Iterator[Item]:
    for count, item in enumerate(items, 1):
        job.report(stage, count)
        yield item

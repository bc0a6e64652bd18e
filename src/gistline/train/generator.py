"""The task `generator`: a pointer-generator or a Transformer, alone or with a classifier on its encoder."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
import torch
from torch import Tensor, nn

from gistline.core.settings import Count, NonNegative, Settings, Share
from gistline.generate.beam import Search
from gistline.generate.generator import FirstStage
from gistline.generate.pointer import KIND, Description, make_source, padded
from gistline.models.folder import holds_model, save_model
from gistline.nn.architecture import Architecture
from gistline.nn.classifier import Classifier
from gistline.nn.memory import Source
from gistline.nn.pointer_generator import Losses, PointerGenerator
from gistline.nn.symbols import PAD
from gistline.nn.weights import to_arrays
from gistline.train.batches import Indices, sorted_batches
from gistline.train.config import TaskConfig
from gistline.train.examples import Corpus, Examples, prepare_corpus
from gistline.train.job import Job
from gistline.train.labels import Classification, find_labels
from gistline.train.loop import Figures, Objective, Task, Training, fit, seeded
from gistline.train.pairs import open_pairs
from gistline.train.shortening import GeneratorData


class Loss(Settings, frozen=True):
    coverage: NonNegative = 1.0  # λ, where the network has coverage
    coverage_from: Share = 0.0  # the share of the run that goes before that term counts
    smoothing: Share = 0.0


class Config(TaskConfig, frozen=True):
    context: Count = 400  # the most tokens that the model reads
    weights: Literal["float32", "float16"] = "float32"  # as they are saved
    data: GeneratorData = GeneratorData()
    first_stage: FirstStage = FirstStage()
    network: Architecture = Architecture()
    loss: Loss = Loss()
    training: Training = Training()
    classifier: Classification = Classification()
    search: Search = Search()


def train(config: Config, job: Job) -> Figures:
    train_pairs, val_pairs = open_pairs(job, config.data)
    with ExitStack() as files:
        corpus = prepare_corpus(
            train_pairs,
            val_pairs,
            config.data,
            config.first_stage,
            config.context,
            config.network,
            job,
            files,
        )
        labels = find_labels(
            train_pairs, val_pairs, len(corpus.train.lengths), config.classifier, config.seed
        )
        with seeded(config.seed):
            learner = Learner(config, corpus, labels)
        task = Task(learner, learner.objectives(), learner.validate, lambda: learner.save(job.out))
        return fit(task, config.training, config, job)


class Learner(nn.Module):
    """The generator, with what only its training needs."""

    def __init__(self, config: Config, corpus: Corpus, labels: tuple[Indices, Indices] | None) -> None:
        super().__init__()
        self.config, self.corpus = config, corpus
        self.generator = PointerGenerator(config.network, len(corpus.vocabulary))
        self.classifier = None
        if labels is not None:
            self.train_labels, self.val_labels = labels
            self.classifier = Classifier(self.generator.core.source_width, int(self.train_labels.max()) + 1)

    def objectives(self) -> list[Objective]:
        lengths, shared = self.corpus.train.lengths, list(self.generator.parameters())
        objectives = [Objective("loss", lengths, self.summary_loss, shared, self.config.training)]
        if self.classifier is not None:
            parameters = [*shared, *self.classifier.parameters()]
            objectives.append(
                Objective("classifier", lengths, self.class_loss, parameters, self.config.classifier)
            )
        return objectives

    def summary_loss(self, indices: Indices, done: float) -> Tensor:
        source, targets = self._batch(self.corpus.train, indices)
        weights = self.config.loss
        losses: Losses = self.generator(source, targets, weights.smoothing)
        total = losses.likelihood
        if self.config.network.coverage and done >= weights.coverage_from:
            total = total + weights.coverage * losses.coverage
        return (total.sum(1) / (targets != PAD).sum(1)).mean()

    def class_loss(self, indices: Indices, done: float) -> Tensor:
        classes = self._classify(self._batch(self.corpus.train, indices)[0])
        return nn.functional.nll_loss(
            classes, torch.from_numpy(self.train_labels[indices]).to(classes.device)
        )

    def validate(self) -> Figures:
        """The loss is -ln P a token, with no other term, so that variants compare."""
        sums = dict.fromkeys(("loss", "coverage", *(["accuracy"] if self.classifier else [])), 0.0)
        examples = self.corpus.val
        for indices in sorted_batches(examples.lengths, self.config.training.batch_size):
            source, targets = self._batch(examples, indices)
            losses: Losses = self.generator(source, targets)
            tokens = (targets != PAD).sum(1)
            sums["loss"] += float((losses.likelihood.sum(1) / tokens).sum())
            sums["coverage"] += float((losses.coverage.sum(1) / tokens).sum())
            if self.classifier is not None:
                sums["accuracy"] += int(
                    (self._classify(source).argmax(1).cpu().numpy() == self.val_labels[indices]).sum()
                )
        return {name: total / len(examples.lengths) for name, total in sums.items()}

    def save(self, folder: Path) -> None:
        config, stage = self.config, self.config.first_stage
        if stage.method is not None and holds_model(Path(stage.method)):  # to be found from any directory
            stage = msgspec.structs.replace(stage, method=str(Path(stage.method).resolve()))
        spellings = list(self.corpus.vocabulary.spellings)
        description = Description(
            config.network, config.search, stage, config.context, self.corpus.languages, spellings
        )
        save_model(
            folder,
            KIND,
            msgspec.to_builtins(description),
            to_arrays(self.generator, np.dtype(config.weights)),
        )

    def _batch(self, examples: Examples, indices: Sequence[int] | Indices) -> tuple[Source, Tensor]:
        device = self.generator.word_biases.device
        articles, summaries = zip(*(examples.store[index] for index in indices), strict=True)
        return make_source(articles, device), padded(summaries, device)

    def _classify(self, source: Source) -> Tensor:
        assert self.classifier is not None
        classes: Tensor = self.classifier(self.generator.encode(source))
        return classes

"""The `segmenter` task: which commas end a clause, from lists of clauses or from a treebank."""

from collections.abc import Iterator
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from gistline.core.errors import InputError
from gistline.core.settings import Count, Share
from gistline.discourse.classifier import Classifier
from gistline.discourse.comma_features import comma_bags
from gistline.discourse.segmenter import SLOTS, ends_clause, find_pieces
from gistline.discourse.treebank import running_text
from gistline.nn.bag_classifier import BagShape
from gistline.read.treebank import TREE_SUFFIXES, one_for_each_text, read_clauses, read_tree
from gistline.text.language import Language
from gistline.train.decisions import Decisions, DecisionsConfig, DecisionsTraining, fit_decisions
from gistline.train.job import Job
from gistline.train.loop import Figures
from gistline.train.treebanks import language_of, read_splits


class SegmenterShape(BagShape, frozen=True):
    embedding: Count = 16
    hidden: Count = 64
    feature_dropout: Share = 0.3
    dropout: Share = 0.3


class SegmenterTraining(DecisionsTraining, frozen=True):
    learning_rate: Annotated[float, Meta(gt=0)] = 0.001


class Config(DecisionsConfig, frozen=True):
    model: SegmenterShape = SegmenterShape()
    training: SegmenterTraining = SegmenterTraining()


def train(config: Config, job: Job) -> Figures:
    train_texts, val_texts = read_splits(job, config.data, (".jsonl", *TREE_SUFFIXES), _read_texts)
    language = config.language or language_of(train_texts)
    examples, val = (
        [sentence for clauses in texts for sentence in _sentences(clauses, language)]
        for texts in (train_texts, val_texts)
    )
    if not examples or not val:
        raise InputError(f"{job.data} has too few commas to learn from and validate on; give more text")
    val_labels = np.concatenate([sentence.labels for sentence in val])

    def validate(classifier: Classifier) -> Figures:
        found = ends_clause(classifier, chain.from_iterable(sentence.bags for sentence in val))
        accuracy = float(np.mean(found == val_labels))
        return {"loss": 1 - accuracy, "accuracy": accuracy}

    return fit_decisions(examples, 2, validate, language, config, job)


def _read_texts(paths: list[Path]) -> Iterator[list[str]]:
    for path in one_for_each_text(paths):
        yield from [read_tree(path).units] if path.suffix.lower() in TREE_SUFFIXES else read_clauses(path)


def _sentences(clauses: list[str], language: Language) -> Iterator[Decisions]:
    """The decisions of each sentence that has any. Places are counted in letters, which no spacing shifts."""
    document = running_text(clauses, language)
    pieces = find_pieces(document)
    gold_ends = set(accumulate(map(_count_letters, clauses)))
    stretches = pairwise([0, *pieces.spans.ends.tolist()])
    piece_ends = accumulate(_count_letters(document.text[start:end]) for start, end in stretches)
    for sentence in pieces.by_sentence():
        labels = [int(next(piece_ends) in gold_ends) for _ in sentence][:-1]
        if labels:
            bags = list(chain.from_iterable(comma_bags(sentence)))
            yield Decisions(bags, np.arange(len(bags)).reshape(-1, SLOTS).tolist(), labels)


def _count_letters(text: str) -> int:
    return sum(map(str.isalnum, text))

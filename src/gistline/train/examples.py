"""From pairs of text and summary to what a generator learns from: a vocabulary, and ids."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gistline.generate.generator import FirstStage
from gistline.generate.vocabulary import Article, Vocabulary
from gistline.generate.words import LINE_END, plain_form, split_spellings, split_words
from gistline.nn.architecture import Architecture
from gistline.nn.symbols import SYMBOLS
from gistline.train.batches import Indices
from gistline.train.job import Job
from gistline.train.pairs import Pairs
from gistline.train.shortening import GeneratorData, Shortened, shorten_pairs
from gistline.train.store import Store

MOST_COUNTED = 2_000_000  # spellings; past it the rarer half is forgotten
LEAST_SHARE = 0.05  # of the training texts, for a language to count as known
LIKE_LENGTH = 32  # source tokens


class Example(NamedTuple):
    article: Article
    summary: list[int]


@dataclass(frozen=True)
class Examples:
    store: Store[Example]
    lengths: Indices  # orders them by the article's rough length, then by the summary's


@dataclass(frozen=True)
class Corpus:
    train: Examples
    val: Examples
    vocabulary: Vocabulary
    languages: tuple[str, ...]


def prepare_corpus(
    train: Pairs,
    val: Pairs,
    data: GeneratorData,
    stage: FirstStage,
    context: int,
    sizes: Architecture,
    job: Job,
    files: ExitStack,
) -> Corpus:
    """Read the pairs once, and keep them as ids in files that last until `files` closes."""
    with Store(Shortened, job.scratch) as train_texts, Store(Shortened, job.scratch) as val_texts:
        for name, pairs, texts in (("validation", val, val_texts), ("training", train, train_texts)):
            for shortened in shorten_pairs(pairs, data, stage, context):
                texts.append(shortened)
                job.report(f"Reading the {name} pairs", len(texts))
        vocabulary = Vocabulary(commonest_spellings(train_texts, sizes.vocabulary), sizes.written)
        languages = Counter(pair.language for pair in train_texts)
        train_examples, val_examples = (
            _encode(texts, vocabulary, data.summary_tokens, files.enter_context(Store(Example, job.scratch)))
            for texts in (train_texts, val_texts)
        )
    known = sorted(name for name, count in languages.items() if count >= LEAST_SHARE * languages.total())
    return Corpus(train_examples, val_examples, vocabulary, tuple(known))


def commonest_spellings(pairs: Iterable[Shortened], size: int) -> list[str]:
    """The symbols, then the usual spelling of the commonest words, `size` in all."""
    counts: Counter[str] = Counter()
    for pair in pairs:
        counts.update(split_spellings(f"{pair.text}\n{pair.summary}"))
        if len(counts) > MOST_COUNTED:
            counts = Counter(dict(counts.most_common(MOST_COUNTED // 2)))
    del counts[LINE_END]
    words: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for spelling, count in counts.most_common():
        words[plain_form(spelling)] += count
        usual.setdefault(plain_form(spelling), spelling)
    return [*SYMBOLS, *(usual[word] for word, _ in words.most_common(size - len(SYMBOLS)))]


def _encode(
    pairs: Store[Shortened], vocabulary: Vocabulary, summary_tokens: int, store: Store[Example]
) -> Examples:
    lengths = np.empty(len(pairs), np.int64)
    for index, pair in enumerate(pairs):
        source = split_words(pair.text)
        summary = vocabulary.encode_summary(split_words(pair.summary), source)[:summary_tokens]
        store.append(Example(vocabulary.encode_article(source), summary))
        lengths[index] = len(source) // LIKE_LENGTH * (summary_tokens + 1) + len(summary)
    return Examples(store, lengths)

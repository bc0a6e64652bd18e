"""A corpus of texts and summaries, cut into clauses and labelled for the joint model."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from gistline.core.errors import InputError
from gistline.core.settings import Count, Settings
from gistline.discourse.joint_inputs import JointInputs, joint_inputs, tagged_words
from gistline.discourse.labels import POSITIVE_SHARE, Labels, label_clauses
from gistline.discourse.segmenter import segment
from gistline.discourse.weights import load_parser, load_segmenter
from gistline.read.corpus import Row
from gistline.text.document import Document
from gistline.text.language import Language
from gistline.train.job import Job
from gistline.train.pairs import Pairs

Lexicon = dict[tuple[str, str], int]  # numbers each word and tag, in the order in which they were met

_TELLING_ROWS = 50


class Labelling(Settings, frozen=True):
    """A `nuclearity` config's `[labels]`."""

    characters: Count = 3000  # of each text; the rest is not learnt from
    share: Annotated[float, Meta(gt=0, lt=1)] = POSITIVE_SHARE
    parser: str | None = None  # a folder; by default, the shipped parser


class Article(NamedTuple):
    inputs: JointInputs  # its words are entries of the lexicon, since the vocabulary is not yet chosen
    labels: Labels


def label_corpus(
    splits: Sequence[Pairs], language: Language | None, labelling: Labelling, job: Job
) -> tuple[Language, Lexicon, list[list[Article]]]:
    if language is None:
        found = Counter(Document(row.text).language for row in islice(splits[0], _TELLING_ROWS))
        language = found.most_common(1)[0][0]
    lexicon: Lexicon = {}
    labelled: list[list[Article]] = []
    for pairs in splits:
        labelled.append([])
        for row in pairs:
            labelled[-1].append(label_article(row, language, labelling, lexicon))
            job.report("Parsing", sum(map(len, labelled)))
    return language, lexicon, labelled


def label_article(row: Row, language: Language, labelling: Labelling, lexicon: Lexicon) -> Article:
    document = Document(row.text.lstrip()[: labelling.characters], language=language)
    clauses = segment(document, load_segmenter(language))
    if not clauses.words:
        raise InputError(f"{row.place}: the text has no sentence; mend or remove the row")
    entries = np.array([lexicon.setdefault(word, len(lexicon)) for word in tagged_words(clauses)], np.int64)
    parser = load_parser(language, labelling.parser)
    labels = label_clauses(document, clauses, row.summary, parser, labelling.share)
    return Article(joint_inputs(document, clauses, entries), labels)

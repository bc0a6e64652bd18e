"""What the segmenter's and the parser's training share: splits of a treebank, and its language."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from gistline.core.errors import InputError
from gistline.text.document import Document
from gistline.text.language import Language
from gistline.train.job import Job
from gistline.train.pairs import HOLD_OUT_EVERY
from gistline.train.splits import Data, find_splits

Example = TypeVar("Example")

_TELLING_UNITS = 2000


def read_splits(
    job: Job, data: Data, suffixes: Collection[str], read: Callable[[list[Path]], Iterable[Example]]
) -> tuple[list[Example], list[Example]]:
    """The training and the validation examples. With no validation files, every tenth is held out."""
    train_paths, val_paths = find_splits(job, data, suffixes)
    train, val = list(read(train_paths)), list(read(val_paths))
    if not val:
        val = train[::-HOLD_OUT_EVERY]
        del train[::-HOLD_OUT_EVERY]
    if not train:
        raise InputError(f"{job.data} has too few examples; give at least two, one of them to validate on")
    return train[: data.train_limit], val[: data.val_limit]


def language_of(texts: Iterable[Sequence[str]]) -> Language:
    """The language of texts that are each a list of units."""
    return Document(" ".join(islice(chain.from_iterable(texts), _TELLING_UNITS))).language

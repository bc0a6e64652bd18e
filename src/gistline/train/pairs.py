"""A corpus of texts with their summaries, streamed from disk each time it is read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gistline.core.errors import InputError
from gistline.read.corpus import Columns, Row, read_corpus
from gistline.train.job import Job
from gistline.train.splits import Data, find_splits

PAIR_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".txt")
HOLD_OUT_EVERY = 10
MOST_HELD_OUT = 1000


class PairData(Data, frozen=True):
    text_column: str | None = None
    summary_column: str | None = None
    skip_empty: bool = False  # leave out a row whose text or summary is empty, instead of refusing it


@dataclass(frozen=True)
class Pairs:
    """Rows that each have a text and a summary."""

    paths: Sequence[Path]
    data: PairData
    limit: int | None = None
    keeps: Callable[[int], bool] | None = None  # which rows belong here, by their index

    def __iter__(self) -> Iterator[Row]:
        kept = (row for index, row in enumerate(self._rows()) if self.keeps is None or self.keeps(index))
        return islice(kept, self.limit)

    def __str__(self) -> str:
        return ", ".join(map(str, self.paths))

    def _rows(self) -> Iterator[Row]:
        columns = Columns(text=self.data.text_column, summary=self.data.summary_column)
        for row in read_corpus(self.paths, needs=("text", "summary"), columns=columns):
            if row.text.strip() and row.summary.strip():
                yield row
            elif not self.data.skip_empty:
                empty = "summary" if row.text.strip() else "text"
                raise InputError(
                    f"{row.place}: the {empty} is empty; mend the row, or set data.skip_empty=true"
                )


def open_pairs(job: Job, data: PairData) -> tuple[Pairs, Pairs]:
    """The training and the validation pairs. With no validation files, every tenth row is held out."""
    train_paths, val_paths = find_splits(job, data, PAIR_SUFFIXES)
    if val_paths:
        train, val = Pairs(train_paths, data, data.train_limit), Pairs(val_paths, data, data.val_limit)
    else:
        train = Pairs(train_paths, data, data.train_limit, lambda index: not _is_held_out(index))
        val = Pairs(train_paths, data, min(data.val_limit or MOST_HELD_OUT, MOST_HELD_OUT), _is_held_out)
    for pairs in (train, val):
        if next(iter(pairs), None) is None:
            least = 1 if val_paths else HOLD_OUT_EVERY
            raise InputError(
                f"{pairs} has too few rows; give at least {least}, each with a text and a summary"
            )
    return train, val


def _is_held_out(index: int) -> bool:
    return index % HOLD_OUT_EVERY == HOLD_OUT_EVERY - 1 and index < HOLD_OUT_EVERY * MOST_HELD_OUT

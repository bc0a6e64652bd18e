"""The corpus of an experiment: three splits, copied into its folder so that every system reads the same."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from gistline.core.errors import InputError
from gistline.core.files import replacing
from gistline.read.corpus import Row, read_corpus
from gistline.read.formats import suffix_of
from gistline.read.sources import find_sources
from gistline.train.job import Job
from gistline.train.pairs import PAIR_SUFFIXES, PairData, Pairs
from gistline.train.splits import find_splits

SPLITS = ("train", "val", "test")

# Where a corpus has no file for a split, every tenth training row goes to it.
_HELD_OUT_EVERY = 10
_HELD_OUT_PLACES = {"val": 9, "test": 8}

Splits = dict[str, Iterable[Row]]


@dataclass(frozen=True, slots=True)
class Corpus:
    folder: Path

    def path(self, split: str) -> Path:
        return self.folder / f"{split}.jsonl"

    def rows(self, split: str) -> Iterable[Row]:
        return read_corpus(self.path(split), needs=("text", "summary"))

    def write(self, splits: Splits) -> None:
        for split, rows in splits.items():
            with replacing(self.path(split)) as scratch, scratch.open("wb") as file:
                file.writelines(map(_line, rows))

    @property
    def training_settings(self) -> dict[str, str | None]:
        """What points a config at these files."""
        files = {f"data.{split}": self.path(split).name for split in ("train", "val")}
        return {**files, "data.text_column": None, "data.summary_column": None}


def open_splits(root: Path, data: PairData, test_file: str, test_limit: int | None) -> Splits:
    """The splits under `root`: the paper's own files, or the user's, as `gistline train` finds them."""
    train_paths, val_paths = find_splits(Job(root, root), data, PAIR_SUFFIXES)
    paths = {"val": val_paths, "test": _test_paths(root, test_file)}
    held_out = {place for split, place in _HELD_OUT_PLACES.items() if not paths[split]}

    def pairs(split: str, limit: int | None) -> Pairs:
        if split == "train":
            return Pairs(train_paths, data, limit, lambda index: index % _HELD_OUT_EVERY not in held_out)
        if paths[split]:
            return Pairs(paths[split], data, limit)
        return Pairs(
            train_paths, data, limit, lambda index: index % _HELD_OUT_EVERY == _HELD_OUT_PLACES[split]
        )

    splits = {
        "train": pairs("train", data.train_limit),
        "val": pairs("val", data.val_limit),
        "test": pairs("test", None),
    }
    for rows in splits.values():
        if next(iter(rows), None) is None:
            raise InputError(f"{rows} has too few rows to hold some out; give at least {_HELD_OUT_EVERY}")
    return {**splits, "test": _evenly_spaced(splits["test"], test_limit)}


def checksum(splits: Splits) -> int:
    total = 0
    for split, rows in splits.items():
        total = zlib.crc32(split.encode(), total)
        for row in rows:
            total = zlib.crc32(_line(row), total)
    return total


def _test_paths(root: Path, test_file: str) -> list[Path]:
    if root.is_file():
        return []
    if (root / test_file).is_file():
        return [root / test_file]
    return [
        Path(source.path)
        for source in find_sources(root)
        if suffix_of(source.name) in PAIR_SUFFIXES and "test" in re.findall("[a-z]+", source.name.lower())
    ]


def _evenly_spaced(rows: Pairs, limit: int | None) -> list[Row]:
    """A test set is often sorted by publisher or date, so its first rows would be no sample."""
    if limit is None:
        return list(rows)
    total = sum(1 for _ in rows)
    chosen = {place * total // limit for place in range(limit)}
    return [row for index, row in enumerate(rows) if index in chosen]


def _line(row: Row) -> bytes:
    summary = row.summary if len(row.summaries) == 1 else row.summaries
    return msgspec.json.encode({"id": row.id, "text": row.text, "summary": summary}) + b"\n"

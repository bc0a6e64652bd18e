"""Which files a run learns from, and which it is validated on."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from gistline.core.errors import InputError
from gistline.core.settings import Count, Settings
from gistline.read.formats import suffix_of
from gistline.read.sources import find_sources
from gistline.train.job import Job

Patterns = str | tuple[str, ...]


class Data(Settings, frozen=True):
    """A config's `[data]`. Paths start from the data folder, and may hold wildcards."""

    train: Patterns = ()
    val: Patterns = ()  # without any, some of the training examples are held out
    train_limit: Count | None = None
    val_limit: Count | None = None


def find_splits(job: Job, data: Data, suffixes: Collection[str]) -> tuple[list[Path], list[Path]]:
    """The training files and the validation files, of which there may be none.

    Where `job.data` holds none of the config's paths, it is the user's own file or folder of examples.
    There, `train`, `val`, `dev` or `test` in a file's path says which split it is.
    """
    root = job.data
    if not root.exists():
        raise InputError(f"{root} does not exist; give a file or folder of examples as the data")
    if root.is_file():
        return [root], []
    train, val = _as_tuple(data.train), _as_tuple(data.val)
    if any(_matches(root, pattern) for pattern in train + val):
        return find_files(root, train), find_files(root, val)
    if not job.data_is_named:  # what merely lies around need not be meant
        raise InputError(_nothing_found(root, train))
    files = [Path(source.path) for source in find_sources(root) if suffix_of(source.name) in suffixes]
    own_val = [
        path for path in files if _is_named(path.relative_to(root), "val", "valid", "validation", "dev")
    ]
    own_train = [path for path in files if _is_named(path.relative_to(root), "train", "training")] or files
    own_train = [
        path for path in own_train if path not in own_val and not _is_named(path.relative_to(root), "test")
    ]
    if not own_train:
        raise InputError(_nothing_found(root, train))
    return own_train, own_val


def find_files(root: Path, patterns: Patterns) -> list[Path]:
    """The files that the patterns match, in order. Each must match some."""
    files: list[Path] = []
    for pattern in _as_tuple(patterns):
        if not (matches := _matches(root, pattern)):
            raise InputError(_nothing_found(root, [pattern]))
        files += matches
    return list(dict.fromkeys(files))


def _as_tuple(patterns: Patterns) -> tuple[str, ...]:
    return (patterns,) if isinstance(patterns, str) else patterns


def _matches(root: Path, pattern: str) -> list[Path]:
    if (root / pattern).is_file():
        return [root / pattern]
    path = Path(pattern)
    if not path.name:
        return []
    found = (root / path.anchor).glob(str(path.relative_to(path.anchor)))
    return sorted(match for match in found if match.is_file())


def _is_named(path: Path, *words: str) -> bool:
    return not set(words).isdisjoint(re.findall("[a-z]+", str(path).lower()))


def _nothing_found(root: Path, patterns: Sequence[str]) -> str:
    wanted = patterns[0] if patterns else "training file"
    return (
        f"found no {wanted} in {root.absolute()}; give the folder that holds it, or your own file, as --data"
    )

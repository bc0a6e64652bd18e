"""The files that make up a corpus."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from gistline.read.documents import naming

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# What systems and editors leave beside documents, and file managers hide.
_HIDDEN_PREFIXES = (".", "~$")
_HIDDEN_NAMES = frozenset({"thumbs.db", "desktop.ini", "__macosx"})


@dataclass(frozen=True, slots=True)
class Source:
    """One file of a corpus."""

    path: str  # absolute, so that it holds on another machine that shares the storage
    name: str  # for ids and messages: the path as given, or within the one folder that was given
    alone: bool  # it is the whole corpus, so that row numbers are ids enough

    @property
    def size(self) -> int:
        """In bytes; 0 for a file that can't be reached, which is reported when it is read."""
        try:
            return Path(self.path).stat().st_size
        except OSError:
            return 0


def find_sources(paths: Paths) -> Iterator[Source]:
    """The given files, and those anywhere under the given folders in the order of their names."""
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    for path in given:
        with naming(str(path)):
            path.stat()
    for path in given:
        if not path.is_dir():
            yield Source(str(path.absolute()), _printable(path), alone=len(given) == 1)
            continue
        for file in _walk(path, frozenset()):
            name = file.relative_to(path) if len(given) == 1 else file
            yield Source(str(file.absolute()), _printable(name), alone=False)


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    real = folder.resolve()
    if real in above:  # a link back to a folder that is already being read
        return
    with naming(str(folder)):
        names = sorted(entry.name for entry in folder.iterdir())
    for name in names:
        if name.startswith(_HIDDEN_PREFIXES) or name.casefold() in _HIDDEN_NAMES:
            continue
        path = folder / name
        if path.is_dir():
            yield from _walk(path, above | {real})
        elif path.is_file() or path.is_symlink():  # a broken link is reported; a pipe would wait for ever
            yield path


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")

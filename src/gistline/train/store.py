"""A list that is kept on disk, so that a corpus may be larger than memory."""

import tempfile
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, Self, TypeVar

import msgspec

from gistline.core.errors import OutputError

T = TypeVar("T")


class Store(Generic[T]):
    """Memory holds only where each item starts. The file has no name, so not even a kill leaves it behind."""

    def __init__(self, item: type[T], folder: Path) -> None:
        self._folder = folder
        self._file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115 (closed by __exit__)
        self._starts = array("q", [0])
        self._decoder = msgspec.msgpack.Decoder(item)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> T:
        start, end = self._starts[index : index + 2]
        self._file.seek(start)
        return self._decoder.decode(self._file.read(end - start))

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))

    def append(self, item: T) -> None:
        unwritten = memoryview(msgspec.msgpack.encode(item))
        self._file.seek(self._starts[-1])
        try:
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            raise OutputError(f"can't keep the corpus in {self._folder}: {error.strerror}") from error
        self._starts.append(self._file.tell())

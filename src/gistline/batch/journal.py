"""The hidden file beside an output that says which run wrote it, and how far it got.

It is JSON Lines: the run's Identity, a Step before each chunk is appended, and a Finish. Nothing in it is
trusted until the output's own bytes agree.
"""

import errno
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from gistline.batch.identity import Identity
from gistline.batch.job import Position, Tally
from gistline.core.errors import OutputError


class Step(msgspec.Struct, frozen=True, array_like=True, tag="step"):
    size: int  # of the chunk's bytes
    crc: int
    head: bytes  # its first few, by which even a part of it is known
    tally: Tally
    end: Position


class Finish(msgspec.Struct, frozen=True, array_like=True, tag="finish"):
    crc: int  # of the whole output
    tally: Tally


class Journal:
    """Open, it is locked against other runs."""

    def __init__(self, output: Path) -> None:
        self.path = output.with_name(f".{output.name}.gistline")
        self._file = self.path.open("a+b")
        try:
            _lock(self._file.fileno())
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):  # otherwise the file system has no locks
                self._file.close()
                raise OutputError(f"another batch is writing {output}; wait for it, or stop it") from None

    def identity(self) -> Identity | None:
        self._file.seek(0)
        try:
            return msgspec.json.decode(self._file.readline(), type=Identity)
        except msgspec.DecodeError:
            return None

    def entries(self) -> Iterator[tuple[Step | Finish, int]]:
        """Each whole entry, with the journal's length up to its end."""
        decoder = msgspec.json.Decoder(Step | Finish)
        self._file.seek(0)
        length = len(self._file.readline())
        for line in self._file:
            length += len(line)
            try:
                entry = decoder.decode(line)
            except msgspec.DecodeError:
                return
            if line.endswith(b"\n"):
                yield entry, length

    def append(self, entry: Identity | Step | Finish) -> None:
        write_all(self._file.fileno(), msgspec.json.encode(entry) + b"\n")

    def cut(self, length: int) -> None:
        self._file.truncate(length)

    def close(self) -> None:
        is_empty = not os.fstat(self._file.fileno()).st_size
        self._file.close()
        if is_empty:
            self.path.unlink(missing_ok=True)


def write_all(descriptor: int, content: bytes) -> None:
    """Write past any buffer, so that a kill loses nothing and a full disk is known at once."""
    unwritten = memoryview(content)
    while unwritten:
        unwritten = unwritten[os.write(descriptor, unwritten) :]


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, 0, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        # Unlike flock, this is not handed to forked workers, which may outlive a kill for a moment.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

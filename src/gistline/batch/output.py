"""A batch's output: appended to chunk by chunk, and taken up again wherever a run stopped."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from gistline.batch.identity import Identity, checksum
from gistline.batch.job import Job, Part, Position, Tally
from gistline.batch.journal import Finish, Journal, Step, write_all
from gistline.batch.work import column_names
from gistline.core.errors import OutputError
from gistline.core.files import replacing

_HEAD_BYTES = 24


class Output:
    """Nothing on disk changes until the first part is appended."""

    def __init__(self, path: Path, job: Job, identity: Identity, journal: Journal, overwrite: bool) -> None:
        self.tally = Tally()
        self.position = Position()
        self.is_finished = False
        self._path = path
        self._workspaces = path.absolute().with_name(f".{path.name}.shards")
        self.workspace = self._workspaces / identity.digest  # where a cluster's workers write
        self._identity = identity
        self._journal = journal
        self._header = job.format.header(column_names(job))
        self._spool = path.with_name(f".{path.name}.arrows") if job.format.kind == "parquet" else path
        self._spool_length = 0
        self._journal_length: int | None = (
            0  # how much of an earlier journal holds; None once it is cut to that
        )
        self._take_up(overwrite)

    def append(self, part: Part) -> None:
        content = part.content if self._spool_length else self._header + part.content
        with self._spool.open("ab", buffering=0) as spool:
            self._drop_unverified()
            self._journal.append(
                Step(len(content), zlib.crc32(content), content[:_HEAD_BYTES], part.tally, part.end)
            )
            try:
                write_all(spool.fileno(), content)
            except BaseException:
                with suppress(OSError):
                    spool.truncate(self._spool_length)  # leave whole rows only
                raise
        self._spool_length += len(content)
        self.tally += part.tally
        self.position = part.end

    def finish(self) -> None:
        self._drop_unverified()
        shutil.rmtree(self._workspaces, ignore_errors=True)
        if self._spool == self._path:
            with self._path.open("rb+") as written:
                os.fsync(written.fileno())
            self._journal.append(Finish(checksum(self._path), self.tally))
            return
        from gistline.batch.parquet import write_parquet

        with replacing(self._path) as scratch:
            write_parquet(self._spool, scratch)
            self._journal.append(Finish(checksum(scratch), self.tally))
        self._spool.unlink()

    def _drop_unverified(self) -> None:
        if self._journal_length is None:
            return
        os.truncate(self._spool, self._spool_length)
        self._journal.cut(self._journal_length)
        if not self._journal_length:
            self._journal.append(self._identity)
        self._journal_length = None

    def _take_up(self, overwrite: bool) -> None:
        """Find how much an earlier run of this job left, and refuse to write over anything else."""
        earlier = self._journal.identity()
        difference = earlier and self._identity.difference(earlier)
        finish = next((entry for entry, _ in self._journal.entries() if isinstance(entry, Finish)), None)
        has_output, has_spool = _has_content(self._path), _has_content(self._spool)
        if overwrite and (earlier is None or difference or finish):
            return
        if difference and (has_output or has_spool):
            self._refuse(f"was started {difference}")
        if finish and has_output and checksum(self._path) == finish.crc:
            self.tally, self.is_finished = finish.tally, True
            if self._spool != self._path:
                self._spool.unlink(missing_ok=True)
            return
        is_ours = has_spool and self._verify(may_be_damaged=finish is None)
        if has_output and not overwrite and not (is_ours and self._spool == self._path):
            self._refuse("already exists")

    def _verify(self, may_be_damaged: bool) -> bool:
        """Count the chunks that are whole on disk, and tell whether what follows them is ours to drop."""
        with self._spool.open("rb") as spool:
            for step, journal_length in self._journal.entries():
                if isinstance(step, Finish):
                    break
                content = spool.read(step.size)
                if len(content) < step.size and step.head.startswith(content[:_HEAD_BYTES]):
                    return True
                if zlib.crc32(content) != step.crc:
                    break
                self._spool_length += step.size
                self._journal_length = journal_length
                self.tally += step.tally
                self.position = step.end
        return may_be_damaged and self._spool_length > 0

    def _refuse(self, reason: str) -> NoReturn:
        raise OutputError(f"{self._path} {reason}; choose another --out, or replace it with --overwrite")


@contextmanager
def open_output(path: Path, job: Job, identity: Identity, overwrite: bool) -> Iterator[Output]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(Journal(path)) as journal:
            yield Output(path, job, identity, journal, overwrite)
    except OSError as error:
        raise OutputError(
            f"can't write {path}: {error.strerror or error}; mend that and run the same command to go on"
        ) from error


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0

"""Mistakes in the command, caught before they become an error in every row."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gistline.batch.job import Job
from gistline.core.errors import InputError, OutputError
from gistline.read.columns import MissingColumnError, find_column
from gistline.read.corpus import make_row
from gistline.read.records import Record
from gistline.read.sources import Source

_SAMPLE_ROWS = 1000


def check_paths(inputs: Sequence[Path], output: Path) -> None:
    if output.is_dir():
        raise OutputError(f"{output} is a folder; name a file to write")
    for path in inputs:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device, which can't be read twice; save it to a file")
        if path.exists() and output.exists() and path.samefile(output):
            raise OutputError(f"{output} is also the input; choose another --out")


def check_text_column(job: Job, sources: Iterable[Source]) -> None:
    """Refuse an input in whose first rows there is no text to be found."""
    first = None
    for record in itertools.islice(_records(job, sources), _SAMPLE_ROWS):
        if (complaint := _complaint(job, record)) is None:
            return
        first = first or complaint
    raise first or InputError("the folder has no files; give one with documents")


def check_kept_columns(job: Job, sources: Iterable[Source]) -> None:
    """Refuse to keep a column that no row has. It may be a sparse one, so the search goes on to the end."""
    unseen = list(job.keep)
    present = job.columns.names("text")[:1]  # a document's only column
    for record in _records(job, sources):
        if isinstance(record.cells, dict):
            present = tuple(record.cells)
        unseen = [name for name in unseen if find_column((name,), present) is None]
        if not unseen:
            return
    raise MissingColumnError.among(present, (unseen[0],), "--keep as it is spelled there")


def _records(job: Job, sources: Iterable[Source]) -> Iterator[Record]:
    return itertools.chain.from_iterable(map(job.records, sources))


def _complaint(job: Job, record: Record) -> InputError | None:
    """A record's error, if it may be the command's fault and not the row's."""
    if record.cells is None:
        return None
    error = make_row(record, job.columns, ("text",)).error
    is_whole_input = record.source.alone and not record.number
    return error if isinstance(error, MissingColumnError) or is_whole_input else None

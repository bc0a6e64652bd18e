"""Mistakes in the command, caught before they become an error in every row."""

import itertools
from collections.abc import Iterable, Sequence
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


def check_columns(job: Job, sources: Iterable[Source]) -> None:
    """Read on until one row has shown the text's column, and every kept column has been seen."""
    records = itertools.chain.from_iterable(map(job.records, sources))
    unseen, present = list(job.keep), {}
    complaints: list[InputError] | None = []  # None once a row has passed
    for record in records:
        if complaints is not None:
            complaint = _complaint(job, record)
            complaints = None if complaint is None else [*complaints[:_SAMPLE_ROWS], complaint]
        if isinstance(record.cells, dict):
            present = record.cells
        names = tuple(present) if record.cells is not None else job.columns.names("text")[:1]
        unseen = [name for name in unseen if find_column((name,), names) is None]
        if len(complaints) > _SAMPLE_ROWS if complaints else not unseen:
            break
    if complaints is not None:
        raise complaints[0] if complaints else InputError("the folder has no files; give one with documents")
    if unseen:
        raise MissingColumnError.among(present, (unseen[0],), "--keep as it is spelled there")


def _complaint(job: Job, record: Record) -> InputError | None:
    """A record's error, if it may be the command's fault and not the row's."""
    if record.cells is None:
        return None
    error = make_row(record, job.columns, ("text",)).error
    is_whole_input = record.source.alone and not record.number
    return error if isinstance(error, MissingColumnError) or is_whole_input else None

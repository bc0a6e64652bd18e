"""The work itself, which is the same in this process, in a pool and on a cluster."""

import threading
from typing import Any

from gistline.api import Summarizer
from gistline.batch.job import Chunk, Job, Part, Tally
from gistline.core.errors import GistlineError, InputError
from gistline.core.options import Options
from gistline.core.summary import Summary
from gistline.read.columns import find_column
from gistline.read.corpus import Row, make_row
from gistline.read.records import Record

_OWN_COLUMNS = ("id", "summary", "error")

_ONE_THREAD = threading.Lock()  # a Dask worker may run several, and a Summarizer serves one at a time
_loaded: list[tuple[Options, Summarizer]] = []


def _load_summarizer(options: Options) -> Summarizer:
    """The summarizer for `options`, loaded once in each process."""
    if not _loaded or _loaded[0][0] != options:
        _loaded[:] = [(options, Summarizer(options))]
    return _loaded[0][1]


def column_names(job: Job) -> list[str]:
    kept = (f"input_{name}" if name.casefold() in _OWN_COLUMNS else name for name in job.keep)
    return ["id", "summary", *kept, "error"]


def summarize_chunk(job: Job, chunk: Chunk) -> Part:
    rows = [_read(job, record) for record in chunk.records]
    with _ONE_THREAD:
        sources = [row.document or row.text for row in rows if row.error is None]
        results = iter(_load_summarizer(job.options).summarize_each(sources))
    table = [_output_row(job, row, row.error or next(results)) for row in rows]
    errors = [row[-1] for row in table if row[-1]]
    warnings = [row.document.warnings[0] for row in rows if row.document and row.document.warnings]
    tally = Tally(
        len(rows),
        len(errors),
        sum(record.size for record in chunk.records),
        next(iter(errors), None),
        len(warnings),
        next(iter(warnings), None),
    )
    return Part(job.format.encode(column_names(job), table), tally, chunk.end)


def _read(job: Job, record: Record) -> Row:
    try:
        return make_row(record, job.columns, ("text",), job.options.language)
    except Exception as error:  # one strange file among millions must not stop the run at every try
        failure = InputError(f"{record.source.name}: reading it failed with {error!r}; save it again")
        return make_row(record._replace(number=0, cells=failure), job.columns, ("text",))


def _output_row(job: Job, row: Row, result: Summary | GistlineError) -> list[Any]:
    present = tuple(row.columns) if job.keep else ()
    kept = [row.columns.get(find_column((name,), present) or name) for name in job.keep]
    if isinstance(result, Summary):
        return [row.id, result.text, *kept, None]
    message = str(result)
    return [row.id, None, *kept, message if message.startswith(row.place) else f"{row.place}: {message}"]

"""Running a batch."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from gistline.batch.checks import check_kept_columns, check_paths, check_text_column
from gistline.batch.identity import identify
from gistline.batch.job import Job, Tally
from gistline.batch.output import open_output
from gistline.batch.pool import local_parts
from gistline.read.sources import Source, find_sources


@dataclass(frozen=True, slots=True)
class Status:
    """How far a batch has come."""

    tally: Tally  # of all the rows in the output
    earlier_rows: int  # those that earlier runs wrote
    input_bytes: int

    @property
    def expected_rows(self) -> int | None:
        """An estimate from the share of the input that has been read; counting would read it twice."""
        rows, read = self.tally.rows, self.tally.input_bytes
        return max(rows, round(rows * self.input_bytes / read)) if read else None


def run_batch(
    inputs: Sequence[Path],
    out: Path,
    job: Job,
    *,
    jobs: int | None = None,
    dask: str | None = None,
    overwrite: bool = False,
    on_progress: Callable[[Status], None] = lambda status: None,
) -> Status:
    """Write a row to `out` for each row or document of `inputs`, going on where an earlier run stopped."""

    def sources() -> Iterator[Source]:
        own = out.parent.resolve() / out.name  # it may lie in the folder that is read
        for source in find_sources(inputs):
            if not (source.path.endswith(out.name) and Path(source.path).resolve() == own):
                yield source

    check_paths(inputs, out)
    check_text_column(job, sources())
    check_kept_columns(job, sources())
    identity = identify(job, sources())
    with open_output(out, job, identity, overwrite) as output:
        status = functools.partial(Status, earlier_rows=output.tally.rows, input_bytes=identity.input_bytes)
        if output.is_finished:
            return status(output.tally)
        on_progress(status(output.tally))
        if dask is None:
            parts = local_parts(job, sources(), output.position, jobs)
        else:
            from gistline.batch.cluster import cluster_parts

            parts = cluster_parts(dask, job, sources(), output.position, output.workspace)
        with closing(parts):
            for part in parts:
                output.append(part)
                on_progress(status(output.tally))
        output.finish()
        return status(output.tally)

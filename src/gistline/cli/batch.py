"""`gistline batch`."""

from collections.abc import Sequence
from pathlib import Path

import click

from gistline.batch.encoding import OutputFormat
from gistline.batch.job import Job
from gistline.batch.run import Status, run_batch
from gistline.cli.options import summary_options
from gistline.cli.output import report
from gistline.cli.progress import Progress
from gistline.core.errors import OptionError
from gistline.core.options import Options
from gistline.read.columns import Columns

PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, help="The .jsonl, .csv, .tsv or .parquet file to write.")
@summary_options
@click.option(
    "--keep", metavar="COLUMN", multiple=True, help="Copy this column to the output; may be repeated."
)
@click.option(
    "--text-column", metavar="NAME", help="The text's column, if not text, article, document or content."
)
@click.option("--id-column", metavar="NAME", help="The id's column, if not id.")
@click.option("--lines", is_flag=True, help="Take each line of a plain text file as a document.")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    help="Processes; by default one a core, or 1 with --model.",
)
@click.option("--dask", metavar="ADDRESS", help="Run on the Dask cluster whose scheduler is at this address.")
@click.option(
    "--overwrite", is_flag=True, help="Replace an output that this job didn't write, or has finished."
)
def command(
    inputs: Sequence[Path],
    out: Path,
    options: Options,
    keep: Sequence[str],
    text_column: str | None,
    id_column: str | None,
    lines: bool,
    jobs: int | None,
    dask: str | None,
    overwrite: bool,
) -> int:
    """Summarize every row of a corpus, or every document in a folder.

    An INPUT is a JSON Lines, CSV, TSV or Parquet file, gzipped or not, a document, or a folder of any of
    these. The output has one row for each, in order, with its id and its summary or an error. If a run is
    stopped, the same command goes on where it was.

    \b
    Examples:
      gistline batch articles.jsonl --out summaries.jsonl
      gistline batch reports/ --out reports.csv --words 150
      gistline batch tickets.csv --out short.csv --text-column Body --keep Customer
      gistline batch /data/crawl/ --out /data/crawl.parquet --dask tcp://127.0.0.1:8786
    """
    if jobs is not None and dask is not None:
        raise OptionError("--jobs and --dask each say where the work runs; give only one")
    columns = Columns(id=id_column, text=text_column)
    kept = tuple(name for name in dict.fromkeys(keep) if name.casefold() != "id" or id_column)
    job = Job(options, OutputFormat.of(out), columns, kept, lines)
    with Progress("Summarizing", unit="row") as progress:

        def show(status: Status) -> None:
            progress.done, progress.total = status.tally.rows, status.expected_rows
            progress.note = f"{status.tally.failed:,} failed" if status.tally.failed else ""

        status = run_batch(inputs, out, job, jobs=jobs, dask=dask, overwrite=overwrite, on_progress=show)
    if status.tally.partly_read:
        report(f"{status.tally.partly_read:,} read only in part. The first: {status.tally.first_warning}")
    report(_closing_count(status, out))
    return int(status.tally.failed > 0)


def _closing_count(status: Status, out: Path) -> str:
    tally = status.tally
    line = f"{tally.rows:,} {'row' if tally.rows == 1 else 'rows'} in {out}"
    if status.earlier_rows:
        line += f" ({status.earlier_rows:,} from an earlier run)"
    line += f": {tally.rows - tally.failed:,} summarized, {tally.failed:,} failed"
    return f"{line}. The first error: {tally.first_error}" if tally.failed else line

"""`gistline evaluate`: score files of summaries against references."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import click

from gistline.cli.options import format_option
from gistline.cli.output import write
from gistline.cli.progress import Progress
from gistline.core.errors import InputError, OptionError
from gistline.metrics.alignment import CorpusFile, align
from gistline.metrics.evaluation import MAX_ZONES, evaluate
from gistline.metrics.positions import ZONES
from gistline.read.columns import Columns, MissingColumnError
from gistline.render.scores import FORMATS


@click.command()
@click.argument("summaries", nargs=-1, required=True)
@click.option(
    "--references", metavar="FILE", multiple=True, required=True, help="Repeat it for several references."
)
@click.option("--sources", metavar="FILE", help="The documents, for positions and novel n-grams.")
@format_option(list(FORMATS), "Tables, JSON, or one HTML page with the position chart.")
@click.option(
    "--tokenizer",
    type=click.Choice(["auto", "perl", "char", "word"]),
    default="auto",
    help="ROUGE-1.5.5's ASCII words, or Chinese by character or word. Default: perl, or char if needed.",
)
@click.option("--stem/--no-stem", default=True, help="Stem English words, as ROUGE-1.5.5 -m does (default).")
@click.option(
    "--level",
    type=click.Choice(["summary", "sentence"]),
    default="summary",
    help="ROUGE-L as papers report it (default), or with each text as one sequence.",
)
@click.option(
    "--combine",
    type=click.Choice(["pooled", "best"]),
    default="pooled",
    help="Pool several references (default), or take the one with the best recall.",
)
@click.option(
    "--split/--no-split",
    default=True,
    help="Find the sentences of a file whose texts have no newline (default).",
)
@click.option(
    "--zones",
    type=click.IntRange(1, MAX_ZONES),
    metavar="N",
    default=ZONES,
    help="Zones of a source.",
    show_default=True,
)
@click.option("--summary-column", metavar="NAME", help="The column of SUMMARIES to score.")
@click.option("--reference-column", metavar="NAME", help="The column that holds the references.")
@click.option("--text-column", metavar="NAME", help="The column that holds the sources.")
@click.option("--id-column", metavar="NAME", help="The column that joins the files.")
def command(
    summaries: tuple[str, ...],
    references: tuple[str, ...],
    sources: str | None,
    form: str,
    summary_column: str | None,
    reference_column: str | None,
    text_column: str | None,
    id_column: str | None,
    **options: Any,
) -> None:
    """Score summaries by ROUGE, length, repetition and position.

    Each of SUMMARIES is one system's output: JSON Lines, CSV or Parquet with an id and a summary, or text
    with one summary a line. Every later system is tested against the first.

    \b
    Examples:
      gistline evaluate summaries.jsonl --references articles.jsonl
      gistline evaluate lead.txt ours.txt --references gold.txt
      gistline evaluate ours.jsonl --references test.jsonl.gz --format html > report.html
    """
    names = _system_names(summaries)
    columns = Columns(id=id_column, text=text_column, summary=summary_column)
    with Progress("Scoring") as progress:
        files = [_read_references(path, replace(columns, summary=reference_column)) for path in references]
        files += [CorpusFile.read(path, "summary", columns) for path in summaries]
        files += [CorpusFile.read(sources, "text", columns)] if sources else []
        aligned = align(files)
        reference_rows, system_rows = aligned[: len(references)], aligned[len(references) :]

        source_rows = system_rows.pop() if sources else reference_rows[0]
        # A report should have its chart, so it takes the sources from the references' file if they are there.
        has_sources = sources or (form == "html" and any(row.text for row in source_rows))
        progress.total = len(source_rows)
        evaluation = evaluate(
            {
                name: ["\n".join(row.summaries) for row in rows]
                for name, rows in zip(names, system_rows, strict=True)
            },
            [[text for row in rows for text in row.summaries] for rows in zip(*reference_rows, strict=True)],
            [row.text for row in source_rows] if has_sources else None,
            on_progress=progress.advance,
            **options,
        )
        report = FORMATS[form](evaluation)
    write(report)


def _read_references(path: str, columns: Columns) -> CorpusFile:
    try:
        return CorpusFile.read(path, "summary", columns)
    except MissingColumnError as error:
        raise InputError(str(error).replace("--summary-column", "--reference-column")) from None


def _system_names(paths: Sequence[str]) -> Sequence[str]:
    """The files' names, with their folders only if that is what tells them apart."""
    if len(set(paths)) < len(paths):
        raise OptionError(f"{max(paths, key=paths.count)} is given twice; name each system once")
    names = [PurePath(path).name for path in paths]
    return names if all(names) and len(set(names)) == len(names) else paths

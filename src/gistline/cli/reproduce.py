"""`gistline reproduce`: repeat a paper's experiments."""

from pathlib import Path
from typing import Any

import click

from gistline.cli.options import set_option
from gistline.cli.output import write
from gistline.cli.progress import Progress
from gistline.experiments.report import PAGE
from gistline.experiments.reproduce import reproduce
from gistline.render.terminal import printable_line


@click.command()
@click.argument("papers", metavar="PAPER...", nargs=-1, required=True)
@click.option(
    "--data", required=True, metavar="PATH", type=Path, help="The corpus: a file, or a folder of splits."
)
@click.option(
    "--out", required=True, metavar="FOLDER", type=Path, help="Keep models, summaries and reports here."
)
@click.option(
    "--size",
    type=click.Choice(["small", "paper"]),
    default="small",
    help="A few minutes a system on a processor (default), or the paper's own settings.",
)
@set_option("Change a key of every training config, as in training.steps=5000.")
@click.option(
    "--test-limit", metavar="N", type=click.IntRange(1), help="Score this many evenly spaced test articles."
)
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1), default=1, help="Train this many systems at once."
)
def command(papers: tuple[str, ...], data: Path, out: Path, **options: Any) -> None:
    """Repeat a paper's experiments, and weigh its claims.

    PAPER is sfext-pgabs, multi-task or nuclearity. The first two share the systems that they have in common.
    A run that was stopped goes on when the same command is given again.

    \b
    Examples:
      gistline reproduce sfext-pgabs multi-task --data corpora --out runs/english --jobs 2
      gistline reproduce nuclearity --data nlpcc/ --out runs/nlpcc --size paper
    """
    with Progress("Reproducing", unit="trial") as progress:

        def show(done: int, total: int, note: str) -> None:
            progress.done, progress.total, progress.note = done, total, note

        claims = reproduce(papers, data, out, on_progress=show, **options)
    write(
        "\n\n".join(
            f"{table.to_text()}\n{printable_line(f'Wrote {out / name / PAGE}')}"
            for name, table in claims.items()
        )
    )

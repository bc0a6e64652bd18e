"""`gistline train`."""

import os
import textwrap
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import click

from gistline.cli.options import set_option
from gistline.cli.output import write
from gistline.cli.progress import Progress
from gistline.render.terminal import printable_line
from gistline.train.config import shipped_configs
from gistline.train.job import Status
from gistline.train.run import train


class StageBars(ExitStack):
    """Shows one progress bar a stage."""

    _stage: str | None = None
    _bar: Progress

    def show(self, status: Status) -> None:
        if status.stage != self._stage:
            self.close()
            self._stage = status.stage
            self._bar = self.enter_context(Progress(status.stage, status.total, "it", status.done))
        self._bar.done = status.done
        self._bar.note = _listed(status.figures)


@click.command(
    epilog="\b\n" + textwrap.fill(f"Shipped configs: {', '.join(shipped_configs())}", break_on_hyphens=False)
)
@click.argument("config", metavar="CONFIG|NAME")
@click.option("--out", required=True, metavar="FOLDER", type=Path, help="Write the model into this folder.")
@click.option(
    "--data",
    metavar="PATH",
    type=Path,
    help="Your own file or folder of examples, or the folder that the config's paths start from.",
)
@set_option("Change a key of the config, as in training.epochs=5.")
@click.option("--text-column", metavar="NAME", help="The column of the texts, where it has no usual name.")
@click.option("--summary-column", metavar="NAME", help="The column of the summaries, likewise.")
@click.option("--overwrite", is_flag=True, help="Replace a model or an unfinished run that is in the folder.")
def command(
    config: str,
    out: Path,
    data: Path | None,
    settings: dict[str, str],
    overwrite: bool,
    **columns: str | None,
) -> None:
    """Train a model from a TOML config, or from a shipped one by name.

    A run that was stopped goes on when the same command is given again.

    \b
    Examples:
      gistline train laptop --data pairs.jsonl --out my-model --set training.epochs=5
      gistline train gru-coverage+two-stage+small --data corpora --out variant
    """
    settings |= {f"data.{key}": name for key, name in columns.items() if name is not None}
    speaks = os.environ.get("RANK", "0") == "0"  # of several processes, only the first
    with StageBars() as bars:
        on_progress = bars.show if speaks else None
        figures = train(
            config, out, data=data, settings=settings, overwrite=overwrite, on_progress=on_progress
        )
    if speaks:
        write(printable_line(f"Wrote {out}: {_listed(figures)}".removesuffix(": ")))


def _listed(figures: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.6g}" for name, value in figures.items())

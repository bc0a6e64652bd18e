"""`reproduce`: from a corpus to the papers' reports."""

import importlib
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from typing import Any, cast, get_args

import msgspec

from gistline.core.errors import OptionError, OutputError
from gistline.core.files import replacing
from gistline.core.parallel import worker_pool
from gistline.core.settings import unknown_name
from gistline.experiments.corpus import Corpus, checksum, open_splits
from gistline.experiments.paper import Paper, Size, Trial
from gistline.experiments.report import write_report
from gistline.experiments.results import Results
from gistline.experiments.trials import Record, TrialRun
from gistline.metrics.evaluation import evaluate
from gistline.render.tables import Table
from gistline.train.checkpoint import FREE_TO_CHANGE
from gistline.train.job import Status
from gistline.train.run import load_config

PAPERS = ("sfext-pgabs", "multi-task", "nuclearity")  # each is a module of this package, with a `PAPER`
FORMAT_VERSION = 1

_PLAN_FILE = "experiment.json"

OnProgress = Callable[[int, int, str], None]  # trials done, trials in all, and what is going on


class Plan(msgspec.Struct, frozen=True):
    """What everything in an experiment's folder was made from."""

    version: int
    size: str
    settings: dict[str, str]
    corpus: int  # a checksum


def reproduce(
    papers: Sequence[str],
    data: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    size: Size = "small",
    settings: Mapping[str, Any] | None = None,
    test_limit: int | None = None,
    jobs: int = 1,
    on_progress: OnProgress = lambda done, total, note: None,
) -> dict[str, Table]:
    """Run the papers' experiments, write each report into `out`/NAME, and return each table of claims.

    `settings` change every training config. Whatever `out` already holds of the same experiment is kept.
    """
    if size not in get_args(Size):
        raise unknown_name("size", size, get_args(Size))
    chosen = {name: _load_paper(name) for name in papers}
    if len({paper.setup for paper in chosen.values()}) != 1:
        raise OptionError(
            "give one paper, or sfext-pgabs and multi-task together; nuclearity needs its own run"
        )
    setup, folder, given = chosen[papers[0]].setup, Path(out), dict(settings or {})
    corpus = Corpus(folder / "corpus")
    overlay = f"+{setup.small_overlay}" if size == "small" else ""

    def plan_trial(trial: Trial) -> TrialRun:
        config = trial.config and trial.config + overlay
        return TrialRun(
            trial, folder, corpus, config, {**given, **corpus.training_settings, **trial.settings}
        )

    runs = {trial.name: plan_trial(trial) for paper in chosen.values() for trial in paper.trials}
    configs = {name: load_config(run.config, run.settings) for name, run in runs.items() if run.config}

    on_progress(0, len(runs), "reading the corpus")
    pair_data = cast(Any, load_config(setup.config + overlay, given)).data
    limit = test_limit or (setup.small_test_limit if size == "small" else None)
    splits = open_splits(Path(data), pair_data, setup.test_file, limit)
    fixed = {key: str(value) for key, value in given.items() if key not in FREE_TO_CHANGE}
    plan = Plan(FORMAT_VERSION, size, fixed, checksum(splits))
    _claim_folder(folder, plan)
    if not corpus.path("test").exists():  # it is written last
        corpus.write(splits)

    _finish_all(list(runs.values()), jobs, on_progress)

    on_progress(len(runs), len(runs), "scoring")
    test = list(corpus.rows("test"))
    claims = {}
    for name, paper in chosen.items():
        own = [runs[trial.name] for trial in paper.trials]
        summaries = {system: texts for run in own for system, texts in run.summaries().items()}
        evaluation = evaluate(summaries, [row.summaries for row in test], [row.text for row in test])
        validation = {run.trial.name: (run.record or Record()).validation for run in own}
        results = Results(corpus, test, evaluation, configs, paper.seeds)
        claims[name] = write_report(folder / name, paper, results, summaries, validation, size)
    return claims


def _load_paper(name: str) -> Paper:
    if name not in PAPERS:
        raise unknown_name("paper", name, PAPERS)
    paper: Paper = importlib.import_module(f"{__package__}.{name.replace('-', '_')}").PAPER
    return paper


def _claim_folder(folder: Path, plan: Plan) -> None:
    """Refuse a folder whose files would be overwritten, or mixed with another experiment's."""
    path = folder / _PLAN_FILE
    if not path.exists():
        if folder.is_file() or (
            folder.is_dir() and any(not file.name.startswith(".") for file in folder.iterdir())
        ):
            raise OutputError(f"{folder} already holds other files; choose a new folder")
        with replacing(path) as scratch:
            scratch.write_bytes(msgspec.json.encode(plan))
        return
    try:
        earlier = msgspec.json.decode(path.read_bytes(), type=Plan)
    except msgspec.DecodeError as error:
        raise OutputError(f"{path} is damaged, or from another version; choose a new folder") from error
    differences = {
        "version": "from another version of Gistline",
        "size": f"at the size {earlier.size}",
        "settings": f"with the settings {earlier.settings or 'unchanged'}",
        "corpus": "on other data, or with another test limit",
    }
    for field, difference in differences.items():
        if getattr(earlier, field) != getattr(plan, field):
            raise OutputError(
                f"{folder} holds an experiment {difference}; repeat its command, or choose a new folder"
            )


def _finish_all(runs: list[TrialRun], jobs: int, on_progress: OnProgress) -> None:
    waiting = [run for run in runs if not run.is_done]
    finished = len(runs) - len(waiting)
    if jobs == 1:
        for done, run in enumerate(waiting, finished):
            _finish_here(run, done, len(runs), on_progress)
        return
    on_progress(finished, len(runs), "")
    pool = worker_pool(jobs)
    try:
        for done, future in enumerate(
            as_completed([pool.submit(run.finish) for run in waiting]), finished + 1
        ):
            future.result()
            on_progress(done, len(runs), "")
    finally:
        # After an error or Ctrl-C the others stop too; their checkpoints keep what they learnt.
        cast(Any, pool).shutdown(kill_workers=True)


def _finish_here(run: TrialRun, done: int, total: int, on_progress: OnProgress) -> None:
    def report(status: Status) -> None:
        of_total = f"/{status.total}" if status.total else ""
        on_progress(done, total, f"{run.trial.name}: {status.stage} {status.done}{of_total}")

    on_progress(done, total, run.trial.name)
    run.finish(report)

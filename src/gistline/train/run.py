"""`train`: from a config to a model folder."""

import importlib
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from gistline.core.errors import OptionError, OutputError, needs_extra
from gistline.core.settings import parse_settings, unknown_name
from gistline.models.folder import holds_model
from gistline.train.checkpoint import check_same_config, is_unfinished, remove_checkpoint
from gistline.train.config import SHIPPED_CONFIGS, TaskConfig, find_configs, read_config
from gistline.train.job import CONFIG_FILE, Job, OnProgress

# Each is a module of this package, with a `Config` and `train(config, job) -> figures`.
TASKS = ("salience", "generator", "segmenter", "parser", "nuclearity", "common_words")


def train(
    config: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    data: str | os.PathLike[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    overwrite: bool = False,
    on_progress: OnProgress | None = None,
) -> dict[str, float]:
    """Train the model that `config` describes, write it into `out`, and return its validation figures.

    `config` is a TOML file or a shipped config's name, or several joined by +, each laid over the last.
    `settings` changes its keys by dotted name.
    `data` is the folder that its paths start from, or a file or folder of your own examples.
    An unfinished run in `out` goes on where it stopped. Any other is replaced only with `overwrite`.
    """
    checked = load_config(config, settings)
    beside_config = next(
        (path.parent for path in find_configs(config) if path.parent != SHIPPED_CONFIGS), Path()
    )
    job = Job(Path(out), Path(data or beside_config), on_progress, overwrite, data_is_named=bool(data))
    _check_folder(job, checked)
    figures: dict[str, float] = _task_module(checked.task).train(checked, job)
    job.save_config(checked)
    remove_checkpoint(job.out)
    return figures


def load_config(config: str | os.PathLike[str], settings: Mapping[str, Any] | None = None) -> TaskConfig:
    """Read a config and check it against its task."""
    table = read_config(config, settings)
    if "task" not in table:
        raise OptionError(
            f"{config} names no task; join it to a config with +, or set task to one of {', '.join(TASKS)}"
        )
    checked: TaskConfig = parse_settings(_task_module(table["task"]).Config, table, "config key")
    return checked


def _task_module(task: object) -> ModuleType:
    if task not in TASKS:
        raise unknown_name("task", str(task), TASKS)
    with needs_extra("neural", f"training a {task} model"):
        return importlib.import_module(f"gistline.train.{task}")


def _check_folder(job: Job, config: TaskConfig) -> None:
    """Refuse now what would otherwise destroy a model, or fail only after the training."""
    if not job.overwrite and is_unfinished(job.out):
        check_same_config(job.out, config)
    elif not job.overwrite:
        mend = "choose another folder, or pass --overwrite to replace it"
        if holds_model(job.out):
            raise OutputError(f"{job.out} already holds a model; {mend}")
        if (job.out / CONFIG_FILE).exists():
            raise OutputError(f"{job.out} already holds a {CONFIG_FILE}; {mend}")
    try:
        tempfile.TemporaryFile(dir=job.scratch).close()
    except OSError as error:
        raise OutputError(f"can't write into {job.out}: {error.strerror}; choose another folder") from error

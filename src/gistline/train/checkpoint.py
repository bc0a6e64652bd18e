"""An unfinished run: everything that it needs to go on, in the model format, beside its best model."""

import shutil
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from numpy.typing import NDArray

from gistline.core.errors import OutputError
from gistline.models.folder import holds_model, load_model, read_header, save_model
from gistline.train.config import Table, TaskConfig, config_text

CHECKPOINT_FOLDER = "checkpoint"

_KIND = "checkpoint"
FREE_TO_CHANGE = {"training.device", "training.checkpoint_seconds", "data.jobs"}


@dataclass
class Position:
    """Where a run stands."""

    config: str
    examples: int  # a checksum of the data
    step: int = 0
    best: dict[str, float] = field(default_factory=dict)  # the figures of the model that is kept
    stale: int = 0  # validations since then


def save_checkpoint(out: Path, position: Position, arrays: dict[str, NDArray[Any]]) -> None:
    save_model(out / CHECKPOINT_FOLDER, _KIND, msgspec.to_builtins(position), arrays)


def load_checkpoint(out: Path) -> tuple[Position, dict[str, NDArray[Any]]]:
    model = load_model(out / CHECKPOINT_FOLDER, _KIND)
    return msgspec.convert(model.info, Position), model.arrays


def remove_checkpoint(out: Path) -> None:
    if is_unfinished(out):
        shutil.rmtree(out / CHECKPOINT_FOLDER)


def is_unfinished(out: Path) -> bool:
    return holds_model(out / CHECKPOINT_FOLDER)


def check_same_config(out: Path, config: TaskConfig) -> None:
    """Refuse to go on with the run in `out` under a config that would train it differently."""
    before = _flattened(tomllib.loads(read_header(out / CHECKPOINT_FOLDER).info["config"]))
    now = _flattened(tomllib.loads(config_text(config)))
    for key in {**before, **now}:
        if key not in FREE_TO_CHANGE and before.get(key) != now.get(key):
            raise another_run(out, f"with {key} = {before.get(key, 'unset')}")


def another_run(out: Path, difference: str) -> OutputError:
    return OutputError(
        f"{out} holds an unfinished run {difference}; repeat its command to go on, "
        "or pass --overwrite to start afresh"
    )


def _flattened(table: Table, prefix: str = "") -> Table:
    flat: Table = {}
    for key, value in table.items():
        flat |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat

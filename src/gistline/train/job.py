"""What a task is handed besides its config: where the data is, where to write, and whom to tell."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gistline.core.files import replacing
from gistline.train.config import TaskConfig, config_text

CONFIG_FILE = "config.toml"


@dataclass(frozen=True, slots=True)
class Status:
    """How far one stage of a run has come."""

    stage: str
    done: int
    total: int | None = None
    figures: Mapping[str, float] = field(default_factory=dict)


OnProgress = Callable[[Status], None]


@dataclass(frozen=True, slots=True)
class Job:
    out: Path
    data: Path  # what the config's paths start from, or the user's own file or folder of examples
    on_progress: OnProgress | None = None
    overwrite: bool = False
    data_is_named: bool = True

    @property
    def scratch(self) -> Path:
        """A folder on the disk of `out`, for files with no name. The system's own may be in memory."""
        return next(folder for folder in (self.out, *self.out.absolute().parents) if folder.exists())

    def report(self, stage: str, done: int, total: int | None = None, **figures: float) -> None:
        if self.on_progress is not None:
            self.on_progress(Status(stage, done, total, figures))

    def save_config(self, config: TaskConfig) -> None:
        with replacing(self.out / CONFIG_FILE) as scratch:
            scratch.write_text(config_text(config), encoding="utf-8")

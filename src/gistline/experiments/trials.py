"""Running one trial in an experiment's folder, from wherever it stopped."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from gistline.core.files import replacing
from gistline.experiments.corpus import Corpus
from gistline.experiments.paper import Trial
from gistline.read.corpus import read_corpus
from gistline.train.checkpoint import is_unfinished
from gistline.train.job import OnProgress
from gistline.train.run import train


class Record(msgspec.Struct, frozen=True):
    """What a trial has finished."""

    validation: dict[str, float] = {}
    systems: tuple[str, ...] = ()  # whose summaries are written


@dataclass(frozen=True, slots=True)
class TrialRun:
    trial: Trial
    out: Path
    corpus: Corpus
    config: str | None  # the trial's, at the experiment's size
    settings: Mapping[str, Any]

    @property
    def record(self) -> Record | None:
        return (
            msgspec.json.decode(self._record_path.read_bytes(), type=Record)
            if self._record_path.exists()
            else None
        )

    @property
    def is_done(self) -> bool:
        record = self.record
        return bool(record and record.systems and all(self._path(name).exists() for name in record.systems))

    def finish(self, on_progress: OnProgress | None = None) -> None:
        model = self.out / "models" / self.trial.name
        record = self.record
        if record is None:
            record = Record(self._train(model, on_progress))
            self._save(record)
        test = list(self.corpus.rows("test"))
        systems = self.trial.summarize([row.text for row in test], model)
        for name, summaries in systems.items():
            rows = [{"id": row.id, "summary": summary} for row, summary in zip(test, summaries, strict=True)]
            with replacing(self._path(name)) as scratch:
                scratch.write_bytes(msgspec.json.Encoder().encode_lines(rows))
        self._save(Record(record.validation, tuple(systems)))

    def summaries(self) -> dict[str, list[str]]:
        names = (self.record or Record()).systems
        return {
            name: [row.summary for row in read_corpus(self._path(name), needs=("summary",))] for name in names
        }

    def _train(self, model: Path, on_progress: OnProgress | None) -> dict[str, float]:
        if self.config is None:
            return {}
        # A model with no checkpoint and no record was killed between the two, or belongs to no trial.
        afresh = not is_unfinished(model)
        return train(
            self.config,
            model,
            data=self.corpus.folder,
            settings=self.settings,
            overwrite=afresh,
            on_progress=on_progress,
        )

    def _path(self, system: str) -> Path:
        return self.out / "summaries" / f"{system}.jsonl"

    @property
    def _record_path(self) -> Path:
        return self.out / "trials" / f"{self.trial.name}.json"

    def _save(self, record: Record) -> None:
        with replacing(self._record_path) as scratch:
            scratch.write_bytes(msgspec.json.encode(record))

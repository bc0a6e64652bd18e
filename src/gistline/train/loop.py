"""The one training loop, for every PyTorch task."""

import math
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from gistline.core.errors import GistlineError, TrainingError
from gistline.core.settings import Count, NonNegative
from gistline.nn.weights import load_arrays, to_arrays
from gistline.train import checkpoint
from gistline.train.batches import Indices, batches_per_epoch, shuffled_batches
from gistline.train.config import TaskConfig, config_text
from gistline.train.job import Job
from gistline.train.optimizer import Optimization
from gistline.train.processes import Device, Processes

LOG_FOLDER = "log"

Figures = dict[str, float]


class Training(Optimization, frozen=True):
    """A config's `[training]`."""

    epochs: Count = 10
    steps: Count | None = None  # the run's length in batches, instead of in epochs
    batch_size: Count = 16  # shared out among the processes
    validate_every: Count | None = None  # steps; by default, once an epoch
    patience: Count | None = None  # stop after so many validations without a better model
    checkpoint_seconds: NonNegative = 60.0
    device: Device = "auto"
    precision: Literal["float32", "bfloat16"] = "float32"


@dataclass(frozen=True)
class Objective:
    """One thing to learn. Several take a batch each in turn, each with its own optimizer."""

    name: str
    lengths: Indices  # one for each example; those of like length share a batch
    loss: Callable[[Indices, float], Tensor]  # the mean over these examples, given the share of the run done
    parameters: Sequence[nn.Parameter]
    optimization: Optimization


@dataclass(frozen=True)
class Task:
    network: nn.Module  # holds every objective's parameters; the loop moves it to the device
    objectives: Sequence[Objective]  # an epoch is one pass over the first's examples
    validate: Callable[[], Figures]  # the model with the lowest "loss" is kept
    save: Callable[[], None]  # writes the network, as it now is, into the job's folder


@contextmanager
def seeded(*seed: int, on_cuda: bool = False) -> Iterator[None]:
    """Make PyTorch's random numbers within the block depend on `seed` alone. Build a network inside one."""
    with torch.random.fork_rng([torch.cuda.current_device()] if on_cuda else []):
        number = int(np.random.SeedSequence(seed).generate_state(1)[0])
        torch.default_generator.manual_seed(number)
        if on_cuda:
            torch.cuda.manual_seed(number)
        yield


def fit(task: Task, training: Training, config: TaskConfig, job: Job) -> Figures:
    """Train, or go on with the run in the job's folder, and return the figures of the model that is kept."""
    return _Run(task, training, config, job).finish()


class _Run:
    """Batches, dropout and the learning rate follow from the step's number, so a resumed run repeats them."""

    def __init__(self, task: Task, training: Training, config: TaskConfig, job: Job) -> None:
        self.task, self.training, self.config, self.job = task, training, config, job
        self.processes = Processes(training.device)
        task.network.to(self.processes.device)
        self.optimizers = [each.optimization.make_optimizer(each.parameters) for each in task.objectives]
        epoch = batches_per_epoch(len(task.objectives[0].lengths), training.batch_size)
        self.steps = training.steps or training.epochs * epoch
        self.validate_every = training.validate_every or epoch
        sizes = [each.lengths for each in task.objectives] + [[p.numel() for p in task.network.parameters()]]
        self.position = checkpoint.Position(config_text(config), zlib.crc32(np.concatenate(sizes).data))
        if saved := self.processes.on_first(self._find_checkpoint):
            self._restore(*saved)

    def finish(self) -> Figures:
        position, training = self.position, self.training
        orders = [
            shuffled_batches(
                objective.lengths, training.batch_size, [self.config.seed, number], position.step
            )
            for number, objective in enumerate(self.task.objectives)
        ]
        self._save_checkpoint()
        with self._open_log() as log:
            while position.step < self.steps and position.stale != training.patience:
                losses = self._step([next(order) for order in orders])
                position.step += 1
                log("train", losses)
                is_due = position.step % self.validate_every == 0 or position.step == self.steps
                if is_due:
                    log("val", self._validate())
                if is_due or time.monotonic() - self.saved_at >= training.checkpoint_seconds:
                    self._save_checkpoint()
                best = {"val": position.best["loss"]} if position.best else {}
                self.job.report("Training", position.step, self.steps, **losses, **best)
        self.processes.on_first(lambda: checkpoint.remove_checkpoint(self.job.out))
        return position.best

    def _step(self, batches: Sequence[Indices]) -> Figures:
        turns = zip(self.task.objectives, self.optimizers, batches, strict=True)
        seed = self.config.seed, self.position.step, self.processes.rank
        with seeded(*seed, on_cuda=self.processes.device.type == "cuda"):
            return {each.name: self._learn(each, optimizer, batch) for each, optimizer, batch in turns}

    def _learn(self, objective: Objective, optimizer: torch.optim.Optimizer, batch: Indices) -> float:
        self.task.network.train()
        optimizer.zero_grad()
        device, step = self.processes.device, self.position.step
        loss = torch.zeros((), device=device)
        if len(share := self.processes.share_of(batch)):
            with torch.autocast(device.type, torch.bfloat16, self.training.precision == "bfloat16"):
                loss = objective.loss(share, step / self.steps) * (len(share) / len(batch))
            torch.autograd.backward(loss)
        loss = self.processes.add_up(loss.detach(), objective.parameters)
        norm = nn.utils.clip_grad_norm_(objective.parameters, objective.optimization.clip, foreach=True)
        self._check_finite(float(loss + norm), f"the {objective.name} loss or its gradient")
        optimizer.param_groups[0]["lr"] = objective.optimization.rate_at(step, self.steps)
        optimizer.step()
        return float(loss)

    def _validate(self) -> Figures:
        self.task.network.eval()
        with torch.no_grad():
            figures = self.processes.on_first(self.task.validate)
        self._check_finite(figures["loss"], "the validation loss")
        self.position.stale += 1
        if figures["loss"] < self.position.best.get("loss", math.inf):
            self.position.best, self.position.stale = {**figures, "step": self.position.step}, 0
            self.processes.on_first(self._save_model)
        return figures

    def _check_finite(self, value: float, what: str) -> None:
        if not math.isfinite(value):
            raise TrainingError(
                f"{what} is not finite after {self.position.step} steps, and {self.job.out} keeps the "
                "last good checkpoint; train again with a lower training.learning_rate"
            )

    def _save_model(self) -> None:
        self.task.save()
        self.job.save_config(self.config)

    def _save_checkpoint(self) -> None:
        self.saved_at = time.monotonic()
        if self.processes.rank:
            return
        arrays = {f"network/{name}": array for name, array in to_arrays(self.task.network).items()}
        for number, optimizer in enumerate(self.optimizers):
            for index, state in optimizer.state_dict()["state"].items():
                arrays |= {f"{number}/{index}/{name}": value.cpu().numpy() for name, value in state.items()}
        if all(np.isfinite(array).all() for array in arrays.values()):  # else the next step stops the run
            checkpoint.save_checkpoint(self.job.out, self.position, arrays)

    def _find_checkpoint(self) -> tuple[checkpoint.Position, dict[str, NDArray[Any]]] | None:
        if not checkpoint.is_unfinished(self.job.out):
            return None
        try:
            checkpoint.check_same_config(self.job.out, self.config)
            position, arrays = checkpoint.load_checkpoint(self.job.out)
            if position.examples != self.position.examples:
                raise checkpoint.another_run(self.job.out, "on other data")
        except GistlineError:
            if self.job.overwrite:
                return None
            raise
        return position, arrays

    def _restore(self, position: checkpoint.Position, arrays: dict[str, NDArray[Any]]) -> None:
        def under(prefix: str) -> dict[str, NDArray[Any]]:
            return {
                name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)
            }

        self.position = position
        load_arrays(self.task.network, under("network/"))
        for number, optimizer in enumerate(self.optimizers):
            state: dict[int, dict[str, Tensor]] = {}
            for key, array in under(f"{number}/").items():
                index, name = key.split("/")
                state.setdefault(int(index), {})[name] = torch.tensor(array)
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})

    @contextmanager
    def _open_log(self) -> Iterator[Callable[[str, Figures], None]]:
        if self.processes.rank:
            yield lambda split, figures: None
            return
        # The purge hides what a killed run logged after its last checkpoint.
        with SummaryWriter(
            self.job.out / LOG_FOLDER, purge_step=self.position.step + 1, flush_secs=10
        ) as writer:

            def log(split: str, figures: Figures) -> None:
                for name, value in figures.items():
                    writer.add_scalar(f"{split}/{name}", value, self.position.step)

            yield log

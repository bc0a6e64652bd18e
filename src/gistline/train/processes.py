"""The processes that train one model together, which Accelerate connects. Most often there is one."""

import atexit
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list, reduce

from gistline.core.errors import GistlineError, OptionError
from gistline.train.batches import Indices

Device = Literal["auto", "cpu", "cuda"]
T = TypeVar("T")


class Processes:
    def __init__(self, device: Device) -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise OptionError("PyTorch finds no CUDA device; set training.device=cpu")
        on_cpu = device == "cpu" or not torch.cuda.is_available()
        state = PartialState(cpu=on_cpu)
        self.rank: int = state.process_index
        self.count: int = state.num_processes
        if self.count > 1:  # left to the interpreter's exit, the connections' threads can abort it
            atexit.register(state.destroy_process_group)
        # Accelerate keeps the device of the first run in a process, which a later one need not want.
        self.device = torch.device("cpu" if on_cpu else "cuda")

    def share_of(self, batch: Indices) -> Indices:
        return batch[self.rank :: self.count]

    def add_up(self, loss: torch.Tensor, parameters: Sequence[torch.nn.Parameter]) -> torch.Tensor:
        """Sum the parameters' gradients over the processes, in one exchange, and return the sum of `loss`."""
        if self.count == 1:
            return loss
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in parameters]
        summed: torch.Tensor = reduce(torch.cat([part.flatten() for part in (*gradients, loss)]), "sum")
        parts = torch.split(summed[:-1], [parameter.numel() for parameter in parameters])
        for parameter, gradient in zip(parameters, parts, strict=True):
            parameter.grad = gradient.view_as(parameter)
        return summed[-1]

    def on_first(self, work: Callable[[], T]) -> T:
        """Do `work` in the first process alone. Every process gets its result, or its error."""
        if self.count == 1:
            return work()
        outcome: T | GistlineError | None
        try:
            outcome = work() if self.rank == 0 else None
        except GistlineError as error:
            outcome = error
        shared: T | GistlineError = broadcast_object_list([outcome])[0]
        if isinstance(shared, GistlineError):
            raise shared
        return shared

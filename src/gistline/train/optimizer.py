"""An optimizer and its schedule, from a config."""

from collections.abc import Sequence
from typing import Annotated, Literal

import torch
from msgspec import Meta

from gistline.core.settings import NonNegative, Settings, Share


class Optimization(Settings, frozen=True):
    optimizer: Literal["adam", "adagrad"] = "adam"
    learning_rate: Annotated[float, Meta(gt=0)] = 0.001
    accumulator: NonNegative = 0.1  # Adagrad's first sum of squared gradients
    weight_decay: NonNegative = 0.0  # an L2 term under Adagrad; decoupled under Adam
    clip: Annotated[float, Meta(gt=0)] = 2.0  # the gradient's largest norm
    warmup: Share = 0.0  # the share of the run over which the rate rises from zero
    decay: bool = False  # whether the rate then falls to zero, in a straight line

    def rate_at(self, step: int, steps: int) -> float:
        """The learning rate of step number `step`, from 0, in a run of `steps`."""
        rising = round(self.warmup * steps)
        if step < rising:
            return self.learning_rate * (step + 1) / rising
        return self.learning_rate * ((steps - step) / (steps - rising) if self.decay else 1)

    def make_optimizer(self, parameters: Sequence[torch.nn.Parameter]) -> torch.optim.Optimizer:
        if self.optimizer == "adam":
            return torch.optim.AdamW(
                parameters, self.learning_rate, weight_decay=self.weight_decay, fused=True
            )
        return torch.optim.Adagrad(
            parameters,
            self.learning_rate,
            weight_decay=self.weight_decay,
            initial_accumulator_value=self.accumulator,
            fused=parameters[0].is_cpu,
        )

"""The trail that a summary leaves in its source: which stretches it has copied, and where it now stands.

A pointer-generator must learn to keep its place from attention alone, which takes a large corpus. The trail
depends only on the words written so far, so it costs training nothing of its parallelism.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

LONGEST_RUN = 4


def matching_runs(written: Tensor, source: Tensor) -> Tensor:
    """How many words match [B, T, S], going back from each of `written` and each of `source`."""
    matches = (written[:, :, None] == source[:, None]).to(torch.uint8)
    runs = matches
    for _ in range(LONGEST_RUN - 1):
        runs = matches * (1 + pad(runs, (1, -1, 1, -1)))
    return runs


class Trail(NamedTuple):
    runs: Tensor  # [B, N, S] how many of the summary's last words match those that end at each source token
    used: Tensor  # [B, N, S] the longest such run at any step so far

    @classmethod
    def of(cls, written: Tensor, source: Tensor) -> "Trail":
        """The trail after each of the words `written` [B, T]. Both are output ids."""
        runs = matching_runs(written, source)
        return cls(runs, runs.cummax(1).values)

    def after(self, written: Tensor, source: Tensor) -> "Trail":
        """The trail once each beam has written one more word [B, K]."""
        runs = (written[:, :, None] == source[:, None]) * (1 + pad(self.runs, (1, -1))).clamp(max=LONGEST_RUN)
        return Trail(runs, torch.maximum(self.used, runs))


class TrailReader(nn.Module):
    def __init__(self, source_width: int, embedding: int, state_width: int) -> None:
        super().__init__()
        self.place = nn.Linear(source_width, embedding, bias=False)
        self.biases = nn.Linear(state_width, 3 * (LONGEST_RUN + 1))

    def read(self, trail: Trail, states: Tensor) -> Tensor:
        """An addition to the last word's embedding, from the source tokens that it most likely copied."""
        weights = trail.runs.to(states.dtype) ** 4
        place: Tensor = self.place(weights @ states / weights.sum(-1, keepdim=True).clamp(min=1))
        return place

    def bias(self, trail: Trail, decoder_states: Tensor) -> Tensor:
        """An addition to the attention scores [B, N, S], which the decoder sets for each kind of token."""
        continues = pad(trail.runs, (1, -1))
        starts_used = pad(trail.used, (-2, 2))  # a run is known to be one only some words in
        tables = self.biases(decoder_states).chunk(3, -1)
        kinds = (continues, trail.used, starts_used)
        first, second, third = (
            table.gather(2, kind.long()) for table, kind in zip(tables, kinds, strict=True)
        )
        bias: Tensor = first + second + third
        return bias

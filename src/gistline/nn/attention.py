"""Additive attention, with or without coverage."""

import torch
from torch import Tensor, nn

CACHED_ELEMENTS = 2**21  # as much of the [B, T, S, size] sum as a processor's cache holds


class Attention(nn.Module):
    """e = vᵀ tanh(W_h h + W_s s + w_c coverage + b), then a softmax over the source."""

    def __init__(self, source_width: int, state_width: int, size: int, coverage: bool) -> None:
        super().__init__()
        self.key = nn.Linear(source_width, size)
        self.query = nn.Linear(state_width, size, bias=False)
        self.score = nn.Parameter(torch.randn(size) * size**-0.5)
        self.coverage = nn.Parameter(torch.zeros(size)) if coverage else None

    def keys(self, source_states: Tensor) -> Tensor:
        """The part of the sum that is the same at every step."""
        keys: Tensor = 2 * self.key(source_states)
        return keys

    def forward(self, keys: Tensor, states: Tensor, bias: Tensor) -> Tensor:
        """The weights [B, T, S] at every step of a known summary. `bias` [B, T, S] adds to the scores."""
        queries = self.query(states)
        if self.coverage is not None:
            steps = 1  # each step's attention enters the next's
        else:
            steps = max(1, CACHED_ELEMENTS // keys.numel()) if keys.is_cpu else queries.size(1)
        weights = []
        covered = torch.zeros_like(bias[:, :1])
        for some_queries, some_bias in zip(queries.split(steps, 1), bias.split(steps, 1), strict=True):
            weights.append(self._weigh(keys, some_queries, some_bias, covered))
            if self.coverage is not None:
                covered = covered + weights[-1]
        return torch.cat(weights, 1)

    def step(self, keys: Tensor, states: Tensor, bias: Tensor, covered: Tensor) -> Tensor:
        """The weights [B, K, S] at one step, given the sum of those before it."""
        return self._weigh(keys, self.query(states), bias, covered)

    def _weigh(self, keys: Tensor, queries: Tensor, bias: Tensor, covered: Tensor) -> Tensor:
        # tanh(x) = 2σ(2x) - 1, and the softmax ignores the constant. σ can be ten times as quick on a processor.
        doubled = keys[:, None] + 2 * queries[:, :, None]  # [B, N, S, size]
        if self.coverage is not None:
            doubled.addcmul_(covered[..., None], 2 * self.coverage)
        return torch.softmax(doubled.sigmoid_() @ (2 * self.score) + bias, -1)

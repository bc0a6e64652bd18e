"""Additive attention, with or without coverage."""

from typing import Any

import torch
from torch import Tensor, nn


class Attention(nn.Module):
    """e = vᵀ tanh(W_h h + W_s s + w_c coverage + b), then a softmax over the source.

    tanh(x) = 2σ(2x) - 1, and a softmax ignores the constant. So every term is doubled and σ is used, which
    can be ten times as quick on a processor.
    """

    def __init__(self, source_width: int, state_width: int, size: int, coverage: bool) -> None:
        super().__init__()
        self.key = nn.Linear(source_width, size)
        self.query = nn.Linear(state_width, size, bias=False)
        self.score = nn.Parameter(torch.randn(size) * size**-0.5)
        self.coverage = nn.Parameter(torch.zeros(size)) if coverage else None

    def keys(self, source_states: Tensor) -> Tensor:
        """The part of the sum that is the same at every step [B, S, size]."""
        keys: Tensor = 2 * self.key(source_states)
        return keys

    def forward(self, keys: Tensor, states: Tensor, bias: Tensor) -> Tensor:
        """The weights [B, T, S] at every step of a known summary. `bias` [B, T, S] adds to the scores."""
        if self.coverage is None and not keys.is_cpu:  # a GPU would rather have all the steps at once
            return self.step(keys, states, bias, covered=bias)
        queries, coverage = 2 * self.query(states), None if self.coverage is None else 2 * self.coverage
        with torch.autocast(keys.device.type, enabled=False):
            inputs = keys.float(), queries.float(), bias, 2 * self.score, coverage
            weights: Tensor = _OverSteps.apply(*inputs)  # type: ignore[no-untyped-call]
        return weights

    def step(self, keys: Tensor, states: Tensor, bias: Tensor, covered: Tensor) -> Tensor:
        """The weights [B, K, S] at one step, given the sum of those before it."""
        coverage = None if self.coverage is None else 2 * self.coverage
        activations = _activations(keys[:, None], 2 * self.query(states), covered, coverage)
        return torch.softmax(activations @ (2 * self.score) + bias, -1)


def _activations(keys: Tensor, queries: Tensor, covered: Tensor, coverage: Tensor | None) -> Tensor:
    summed = keys + queries[..., None, :]
    if coverage is not None:
        summed.addcmul_(covered[..., None], coverage)
    return summed.sigmoid_()


class _OverSteps(torch.autograd.Function):
    """Makes each step's [B, S, size] activations again for the gradient, instead of storing them all."""

    @staticmethod
    def forward(
        ctx: Any, keys: Tensor, queries: Tensor, bias: Tensor, score: Tensor, coverage: Tensor | None
    ) -> Tensor:
        steps, covered = [], torch.zeros_like(bias[:, 0])
        for query, step_bias in zip(queries.unbind(1), bias.unbind(1), strict=True):
            steps.append((_activations(keys, query, covered, coverage) @ score + step_bias).softmax(-1))
            covered += steps[-1]
        weights = torch.stack(steps, 1)
        ctx.save_for_backward(keys, queries, weights, score, coverage)
        return weights

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor | None]:
        keys, queries, weights, score, coverage = ctx.saved_tensors
        covered = weights.cumsum(1) - weights
        by_keys, by_queries, by_scores = map(torch.zeros_like, (keys, queries, weights))
        by_score, by_coverage = torch.zeros_like(score), torch.zeros_like(score)
        by_later_steps = torch.zeros_like(weights[:, 0])  # which see this step's weights in their coverage
        for step in reversed(range(weights.size(1))):
            weighted = weights[:, step] * (gradient[:, step] + by_later_steps)
            by_scores[:, step] = by_step = weighted - weights[:, step] * weighted.sum(1, keepdim=True)
            activations = _activations(keys, queries[:, step], covered[:, step], coverage)
            by_score += by_step.flatten() @ activations.flatten(0, 1)
            by_sums = activations.addcmul_(activations, activations, value=-1).mul_(by_step[..., None])
            by_keys += by_sums  # each of these still lacks the factor `score`
            by_queries[:, step] = by_sums.sum(1)
            if coverage is not None:
                by_coverage += covered[:, step].flatten() @ by_sums.flatten(0, 1)
                by_later_steps += by_sums @ (score * coverage)
        return (
            by_keys * score,
            by_queries * score,
            by_scores,
            by_score,
            None if coverage is None else by_coverage * score,
        )

"""The vocabulary layer and its softmax, which are most of the cost of training."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

CACHED_SCORES = 2**19  # as many as stay in a processor's cache between the product and the softmax


class WordLayer(NamedTuple):
    """P_vocab = softmax(features @ weights.T + biases), worked out only as far as it is asked for."""

    features: Tensor  # [N, width]
    weights: Tensor  # [words, width]
    biases: Tensor

    def probabilities(self) -> Tensor:
        return linear(*self).softmax(-1, dtype=torch.float32)

    def log_probabilities(self, words: Tensor) -> Tensor:
        """At one word a row [N]."""
        if not self.features.is_cpu:
            return -cross_entropy(linear(*self), words, reduction="none")
        found: Tensor = _InBlocks.apply(*self, words)  # type: ignore[no-untyped-call]
        return found

    def mean_lead_over(self, words: Tensor) -> Tensor:
        """How far the mean log-probability of all words lies above that of one word a row [N]."""
        features, weights, biases = self
        return (features * (weights.mean(0) - weights[words])).sum(1) + biases.mean() - biases[words]


class _InBlocks(torch.autograd.Function):
    """Goes through the vocabulary a block at a time, and never makes the [N, vocabulary] gradient."""

    @staticmethod
    def forward(ctx: Any, features: Tensor, weights: Tensor, biases: Tensor, words: Tensor) -> Tensor:
        size = max(1, CACHED_SCORES // len(features))
        shares, totals = [], []  # each block's own softmax [N, size], and its log-sum-exp [N]
        for block, bias in zip(torch.split(weights, size), torch.split(biases, size), strict=True):
            scores = _product(features, block.to(features.dtype)).float().add_(bias)
            shares.append(scores.softmax(1))
            totals.append(scores.amax(1) - shares[-1].amax(1).log())
        block_totals = torch.stack(totals)
        ctx.save_for_backward(features, weights, words, block_totals.softmax(0), *shares)
        return (features * weights[words]).sum(1) + biases[words] - block_totals.logsumexp(0)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        features, weights, words, block_shares, *shares = ctx.saved_tensors
        by_features = gradient[:, None] * weights[words]
        by_weights, by_biases = torch.empty_like(weights), weights.new_empty(len(weights))
        start = 0
        for share, scale in zip(shares, -gradient * block_shares, strict=True):
            block = slice(start, start := start + share.size(1))
            by_scores = (share * scale[:, None]).to(features.dtype)
            by_features += _product(by_scores, weights[block].T.to(features.dtype))
            by_weights[block] = _product(features.T, by_scores.T).T
            by_biases[block] = by_scores.sum(0)
        by_weights.index_add_(0, words, gradient[:, None] * features)
        return by_features, by_weights, by_biases.index_add_(0, words, gradient), None


def _product(rows: Tensor, columns: Tensor) -> Tensor:
    """`rows @ columns.T`. The usual float32 kernel, MKL's, has half oneDNN's speed on AMD processors."""
    if rows.dtype == torch.float32 and torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        return linear(rows.to_mkldnn(), columns).to_dense()
    return linear(rows, columns)

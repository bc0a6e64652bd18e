"""The segmenter's and the parser's network, for training. `discourse/classifier.py` runs its weights."""

import torch
from torch import Tensor, nn

from gistline.core.settings import Count, Settings, Share


class BagShape(Settings, frozen=True):
    """A segmenter's or a parser's `[model]`."""

    embedding: Count = 48
    hidden: Count = 160
    min_count: Count = 8  # a rarer feature is left out
    feature_dropout: Share = 0.4
    dropout: Share = 0.4


class BagClassifier(nn.Module):
    def __init__(self, shape: BagShape, features: int, slots: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features + 1, shape.embedding, mode="sum")
        self.hidden = nn.Linear(slots * shape.embedding, shape.hidden)
        self.output = nn.Linear(shape.hidden, classes)
        self.feature_dropout = nn.Dropout(shape.feature_dropout)
        self.dropout = nn.Dropout(shape.dropout)
        with torch.no_grad():
            self.embedding.weight.mul_(0.02)[0] = 0

    def forward(self, features: Tensor, starts: Tensor, slots: Tensor) -> Tensor:
        """Scores [decisions, classes], from bags laid end to end and their indices [decisions, slots]."""
        kept = self.feature_dropout(torch.ones(len(features), device=features.device))
        bags = self.embedding(features, starts, per_sample_weights=kept)
        filled = nn.functional.embedding(slots, bags).flatten(1)
        scores: Tensor = self.output(self.dropout(self.hidden(self.dropout(filled)).relu()))
        return scores

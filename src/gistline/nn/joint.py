"""The joint model of Zhang, Wang and Wang (2019), for training. `discourse/joint.py` runs its weights."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gistline.core.settings import Count, Settings, Share

NUCLEARITIES = 3

_LENGTH_BANDS = (10, 20, 40)  # words


class JointShape(Settings, frozen=True):
    """A `nuclearity` config's `[model]`."""

    vocabulary: Count = 20_000
    embedding: Count = 32
    hidden: Count = 48
    dropout: Share = 0.2
    joint: bool = True  # without it, the LSTM alone: each clause is judged by itself
    traits: bool = True  # without them, as in the paper, nothing but a clause's words is read


class ClauseBatch(NamedTuple):
    """The clauses of several articles, laid end to end."""

    words: Tensor  # [words]
    word_traits: Tensor  # [words, word traits]
    lengths: Tensor  # [clauses], on the CPU
    clause_traits: Tensor  # [clauses, clause traits]
    pairs: Tensor  # [pairs, 2], adjacent clauses


class JointNetwork(nn.Module):
    def __init__(self, shape: JointShape, vocabulary: int, word_traits: int, clause_traits: int) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(vocabulary + 1, shape.embedding)
        self.lstm = nn.LSTM(shape.embedding + word_traits * shape.traits, shape.hidden)
        self.dropout = nn.Dropout(shape.dropout)
        self.summary = nn.Linear(shape.hidden * (3 if shape.joint else 1), 1)
        if shape.traits:
            self.context = nn.Linear(shape.hidden + clause_traits, shape.hidden)
        if shape.joint:
            self.nuclearity = nn.Linear(2 * shape.hidden, NUCLEARITIES)
        nn.init.normal_(self.embedding.weight, std=0.1)

    def forward(self, batch: ClauseBatch) -> tuple[Tensor, Tensor | None]:
        """Log odds that each clause of each pair is in the summary [pairs, 2], and the pair's nuclearity."""
        sides = self.dropout(self._encode(batch))[batch.pairs]  # [pairs, 2, hidden]
        if not self.shape.joint:
            return self.summary(sides).squeeze(-1), None
        both = sides.flatten(1)
        in_summary = self.summary(torch.cat([sides, both[:, None].expand(-1, 2, -1)], -1))
        return in_summary.squeeze(-1), self.nuclearity(both)

    def _encode(self, batch: ClauseBatch) -> Tensor:
        """[clauses, hidden]"""
        inputs = self.dropout(self.embedding(batch.words))
        if not self.shape.traits:
            return self._mean_states(inputs, batch.lengths)
        means = self._mean_states(torch.cat([inputs, batch.word_traits.float()], -1), batch.lengths)
        clauses: Tensor = self.context(torch.cat([means, batch.clause_traits.float()], -1)).relu()
        return clauses

    def _mean_states(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        """Clauses of like length are padded together; packed sequences would miss the fast CPU kernel."""
        starts = lengths.cumsum(0) - lengths
        order = lengths.argsort(stable=True)
        bands = torch.bucketize(lengths[order], torch.tensor(_LENGTH_BANDS))
        means = []
        for members in filter(len, torch.split(order, bands.bincount().tolist())):
            own = lengths[members]
            steps = torch.arange(int(own[-1]))[:, None]
            places = (starts[members] + steps.minimum(own - 1)).to(inputs.device)
            shares = ((steps < own) / own).to(inputs.device)
            means.append((self.lstm(nn.functional.embedding(places, inputs))[0] * shares[..., None]).sum(0))
        return torch.cat(means)[order.argsort().to(inputs.device)]

"""The generator: an encoder and a decoder, under a layer that writes a word or copies one."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from gistline.nn.architecture import Architecture
from gistline.nn.memory import Memory, Source, State
from gistline.nn.recurrent import Recurrent
from gistline.nn.symbols import PAD, START, UNKNOWN
from gistline.nn.transformer import Transformer
from gistline.nn.word_layer import WordLayer

TINY = 1e-20  # keeps a logarithm and its gradient finite where a probability is zero


class Losses(NamedTuple):
    """Each is [B, T], and zero at padding."""

    likelihood: Tensor  # -ln P(y)
    coverage: Tensor  # Σ min(attention, coverage)


class PointerGenerator(nn.Module):
    def __init__(self, sizes: Architecture, vocabulary: int) -> None:
        super().__init__()
        self.copies = sizes.copy
        self.written = min(sizes.written or vocabulary, vocabulary)
        self.embedding = nn.Embedding(vocabulary, sizes.embedding)
        # A vocabulary layer wants small weights and the encoder inputs of unit size: scale on the way in.
        nn.init.normal_(self.embedding.weight, std=sizes.embedding**-0.5)
        self.scale = sizes.embedding**0.5
        self.dropout = nn.Dropout(sizes.dropout)
        self.core = Transformer(sizes) if sizes.kind == "transformer" else Recurrent(sizes.kind, sizes)
        width = sizes.embedding if sizes.tied or sizes.kind == "transformer" else sizes.hidden
        self.mix = nn.Linear(self.core.feature_width, width)
        self.word_weights = None if sizes.tied else nn.Parameter(torch.randn(self.written, width) * 0.01)
        self.word_biases = nn.Parameter(torch.zeros(self.written))
        self.gate = nn.Linear(self.core.feature_width + sizes.embedding, 1) if sizes.copy else None

    def encode(self, source: Source) -> Memory:
        mask = source.words != PAD
        return Memory(*source, mask, *self.core.encode(self._embed(source.words), mask))

    def forward(self, source: Source, targets: Tensor, smoothing: float = 0.0) -> Losses:
        """The losses of known summaries [B, T] of output ids, all steps at once.

        Only the target's probability is worked out, never the extended distribution, and not at padding.
        `smoothing` is the share of each target that is spread over the words that can be written.
        """
        if not self.copies:
            targets = targets.masked_fill(targets >= self.written, UNKNOWN)
        memory = self.encode(source)
        previous = pad(targets, (1, -1), value=START)
        embedded = self._embed_outputs(memory, previous)
        features, attention = self.core(memory, previous, embedded)

        real = (targets != PAD).nonzero(as_tuple=True)
        wanted, features = targets[real], features[real]
        layer, words = self._word_layer(features), wanted.clamp(max=self.written - 1)
        log_likelihood = log_written = layer.log_probabilities(words)
        if self.gate is not None:
            gate = self.gate(torch.cat([features, embedded[real]], -1))[:, 0].float()
            by_writing = (log_written + logsigmoid(gate)).masked_fill(wanted >= self.written, -torch.inf)
            pointed_at = (attention * (targets[:, :, None] == source.outputs[:, None])).sum(-1)[real]
            log_likelihood = torch.logaddexp(by_writing, (pointed_at + TINY).log() + logsigmoid(-gate))
        if smoothing:
            log_likelihood = log_likelihood.lerp(log_written + layer.mean_lead_over(words), smoothing)

        covered = pad(attention, (0, 0, 1, -1)).cumsum(1)
        losses = -log_likelihood, torch.minimum(attention, covered).sum(-1)[real]
        return Losses(*(loss.new_zeros(targets.shape).index_put(real, loss) for loss in losses))

    def start(self, memory: Memory) -> State:
        """The state before the first word, with one beam."""
        covered = torch.zeros_like(memory.mask[:, None], dtype=torch.float32)
        return {"covered": covered, **self.core.start(memory)}

    def step(self, memory: Memory, state: State, previous: Tensor) -> tuple[Tensor, State]:
        """Each beam's next word, as probabilities [B, K, written + S], given its last [B, K]."""
        embedded = self._embed_outputs(memory, previous)
        (features, attention), changed = self.core.step(memory, state, previous, embedded)
        probabilities = pad(self._word_layer(features).probabilities(), (0, attention.size(-1)))
        if self.gate is not None:
            gate = self.gate(torch.cat([features, embedded], -1))
            places = memory.outputs[:, None].expand_as(attention)
            probabilities.mul_(gate.sigmoid()).scatter_add_(2, places, attention * (-gate).sigmoid())
        return probabilities, {"covered": state["covered"] + attention, **changed}

    def _embed(self, words: Tensor) -> Tensor:
        embedded: Tensor = self.dropout(self.embedding(words) * self.scale)
        return embedded

    def _embed_outputs(self, memory: Memory, outputs: Tensor) -> Tensor:
        copied = memory.words.gather(1, (outputs - self.written).clamp(min=0))
        return self._embed(torch.where(outputs < self.written, outputs, copied))

    def _word_layer(self, features: Tensor) -> WordLayer:
        weights = self.embedding.weight[: self.written] if self.word_weights is None else self.word_weights
        return WordLayer(self.dropout(self.mix(features)), weights, self.word_biases)

"""The Transformer encoder and decoder, with normalization before each sublayer."""

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from gistline.nn.architecture import Architecture
from gistline.nn.memory import Memory, Reading, State

LONGEST_WAVE = 10_000.0


class Transformer(nn.Module):
    """Copying has an attention head of its own, over the last layer's states."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        width = sizes.embedding
        self.source_width, self.feature_width, self.heads = width, 2 * width, sizes.heads
        self.encoder = nn.ModuleList(
            nn.TransformerEncoderLayer(
                width, sizes.heads, sizes.hidden, sizes.dropout, batch_first=True, norm_first=True
            )
            for _ in range(sizes.layers)
        )
        self.decoder = nn.ModuleList(DecoderLayer(sizes) for _ in range(sizes.layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.keys = nn.Linear(width, 2 * sizes.layers * width)  # every decoder layer's keys and values
        self.pointer = nn.Linear(width, width)

    def encode(self, embedded: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The states, the keys [B, layers, 2, heads, S, size], and an empty record of the summary's own."""
        states = embedded + _positions(torch.arange(mask.size(1), device=mask.device), self.source_width)
        for layer in self.encoder:
            states = layer(states, src_key_padding_mask=~mask)
        states = self.encoder_norm(states)
        keys = (
            self.keys(states).unflatten(2, (len(self.decoder), 2, self.heads, -1)).movedim(1, -2).contiguous()
        )
        return states, keys, keys[..., :0, :]

    def forward(self, memory: Memory, previous: Tensor, embedded: Tensor) -> Reading:
        return self._decode(memory, embedded, memory.initial)[0]

    def start(self, memory: Memory) -> State:
        return {"past": memory.initial[:, None]}

    def step(self, memory: Memory, state: State, previous: Tensor, embedded: Tensor) -> tuple[Reading, State]:
        reading, past = self._decode(memory, embedded.flatten(0, 1)[:, None], state["past"].flatten(0, 1))
        return reading, {"past": torch.unflatten(torch.stack(past, 1), 0, previous.shape)}

    def _decode(self, memory: Memory, embedded: Tensor, past: Tensor) -> tuple[Reading, list[Tensor]]:
        """Run whole summaries [B, T, width], or one step of every beam [B * K, 1, width] after its `past`."""
        places = past.size(-2) + torch.arange(embedded.size(1), device=embedded.device)
        states = embedded + _positions(places, self.source_width)
        present = []
        for layer, before, keys in zip(self.decoder, past.unbind(1), memory.keys.unbind(1), strict=True):
            states, so_far = layer(states, before, keys, memory.mask)
            present.append(so_far)
        states = self.decoder_norm(states).view(len(memory.mask), -1, self.source_width)
        scores = self.pointer(states) @ memory.states.mT * self.source_width**-0.5
        attention = scores.masked_fill(~memory.mask[:, None], -torch.inf).softmax(-1, dtype=torch.float32)
        return Reading(torch.cat([states, attention @ memory.states], -1), attention), present


class DecoderLayer(nn.Module):
    """Unlike PyTorch's own, it keeps its keys between steps, and an article's beams share the source's."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        width, self.heads = sizes.embedding, sizes.heads
        self.own_input = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.own_output = nn.Sequential(nn.Linear(width, width), nn.Dropout(sizes.dropout))
        self.source_query = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width))
        self.source_output = nn.Sequential(nn.Linear(width, width), nn.Dropout(sizes.dropout))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, sizes.hidden),
            nn.ReLU(),
            nn.Linear(sizes.hidden, width),
            nn.Dropout(sizes.dropout),
        )

    def forward(self, states: Tensor, past: Tensor, source: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        own = self.own_input(states).unflatten(2, (3, self.heads, -1)).movedim(1, -2)
        so_far = torch.cat([past, own[:, 1:]], -2)
        seen = scaled_dot_product_attention(own[:, 0], so_far[:, 0], so_far[:, 1], is_causal=not past.numel())
        states = states + self.own_output(seen.transpose(1, 2).reshape(states.shape))

        queries = self.source_query(states).view(len(mask), -1, self.heads, source.size(-1)).transpose(1, 2)
        seen = scaled_dot_product_attention(queries, source[:, 0], source[:, 1], mask[:, None, None])
        states = states + self.source_output(seen.transpose(1, 2).reshape(states.shape))
        return states + self.feed_forward(states), so_far


def _positions(places: Tensor, width: int) -> Tensor:
    angles = places[:, None] * LONGEST_WAVE ** (-torch.arange(0, width, 2, device=places.device) / width)
    return torch.cat([angles.sin(), angles.cos()], -1)

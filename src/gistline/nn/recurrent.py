"""The LSTM or GRU encoder and decoder."""

import torch
from torch import Tensor, nn

from gistline.nn.architecture import Architecture
from gistline.nn.attention import Attention
from gistline.nn.encoder import CELLS, Cell, RecurrentEncoder
from gistline.nn.memory import Memory, Reading, State
from gistline.nn.trail import Trail, TrailReader


class Recurrent(nn.Module):
    """The decoder's input is the last word alone, so in training its layer runs once a summary."""

    def __init__(self, cell: Cell, sizes: Architecture) -> None:
        super().__init__()
        embedding, hidden = sizes.embedding, sizes.hidden
        self.source_width, self.feature_width = 2 * hidden, 3 * hidden
        self.parts = 2 if cell == "lstm" else 1  # of the decoder's state
        self.encoder = RecurrentEncoder(cell, embedding, hidden)
        self.bridge = nn.Linear(2 * hidden, self.parts * hidden)
        self.decoder = CELLS[cell](embedding, hidden, batch_first=True)
        self.attention = Attention(2 * hidden, hidden, sizes.attention, sizes.coverage)
        self.trail = TrailReader(2 * hidden, embedding, hidden) if sizes.trail else None
        self.dropout = nn.Dropout(sizes.dropout)

    def encode(self, embedded: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The states, the keys and the decoder's first state [B, parts, hidden]."""
        states, finals = self.encoder(embedded, mask)
        states = self.dropout(states)
        return states, self.attention.keys(states), self.bridge(finals).tanh().unflatten(1, (self.parts, -1))

    def forward(self, memory: Memory, previous: Tensor, embedded: Tensor) -> Reading:
        trail = None
        if self.trail is not None:
            trail = Trail.of(previous, memory.outputs)
            embedded = embedded + self.trail.read(trail, memory.states)
        states = self.dropout(self._recur(embedded, memory.initial)[0])
        return self._read(
            memory, states, self.attention(memory.keys, states, self._bias(memory, states, trail))
        )

    def start(self, memory: Memory) -> State:
        nothing = torch.zeros_like(memory.mask[:, None], dtype=torch.uint8)
        trail = Trail(nothing, nothing)._asdict() if self.trail is not None else {}
        return {"carried": memory.initial[:, None], **trail}

    def step(self, memory: Memory, state: State, previous: Tensor, embedded: Tensor) -> tuple[Reading, State]:
        trail = None
        if self.trail is not None:
            trail = Trail(state["runs"], state["used"]).after(previous, memory.outputs)
            embedded = embedded + self.trail.read(trail, memory.states)
        states, carried = self._recur(embedded.flatten(0, 1)[:, None], state["carried"].flatten(0, 1))
        states = self.dropout(states.view(*previous.shape, -1))
        attention = self.attention.step(
            memory.keys, states, self._bias(memory, states, trail), state["covered"]
        )
        changed = {"carried": torch.unflatten(carried, 0, previous.shape)}
        if trail is not None:
            changed |= trail._asdict()
        return self._read(memory, states, attention), changed

    def _recur(self, embedded: Tensor, carried: Tensor) -> tuple[Tensor, Tensor]:
        before = tuple(part[None].contiguous() for part in carried.unbind(1))
        states, after = self.decoder(embedded, before if self.parts == 2 else before[0])
        return states, (torch.cat(after) if self.parts == 2 else after).transpose(0, 1)

    def _bias(self, memory: Memory, states: Tensor, trail: Trail | None) -> Tensor:
        padding = torch.where(memory.mask, 0.0, -torch.inf)[:, None].expand(-1, states.size(1), -1)
        return padding if self.trail is None or trail is None else padding + self.trail.bias(trail, states)

    def _read(self, memory: Memory, states: Tensor, attention: Tensor) -> Reading:
        return Reading(torch.cat([states, attention @ memory.states], -1), attention)

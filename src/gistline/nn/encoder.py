"""The bidirectional recurrent encoder."""

from typing import Literal

import torch
from torch import Tensor, nn

Cell = Literal["lstm", "gru"]
CELLS = {"lstm": nn.LSTM, "gru": nn.GRU}


class RecurrentEncoder(nn.Module):
    """One LSTM or GRU layer in each direction.

    Each text is reversed within its own length, so padding is never read before a token. Packed sequences
    would do the same, but miss PyTorch's fast CPU kernel.
    """

    def __init__(self, cell: Cell, embedding: int, hidden: int) -> None:
        super().__init__()
        self.rightward = CELLS[cell](embedding, hidden, batch_first=True)
        self.leftward = CELLS[cell](embedding, hidden, batch_first=True)

    def forward(self, embedded: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Every token's state [B, S, 2 * hidden], and both directions' final states [B, 2 * hidden]."""
        rows = torch.arange(len(mask), device=mask.device)
        positions = torch.arange(mask.size(1), device=mask.device)
        last = mask.sum(1) - 1
        mirrored = rows[:, None] * mask.size(1) + torch.where(mask, last[:, None] - positions, positions)

        def reverse(sequences: Tensor) -> Tensor:
            return sequences.flatten(0, 1).index_select(0, mirrored.flatten()).view(sequences.shape)

        rightward = self.rightward(embedded)[0]
        leftward = reverse(self.leftward(reverse(embedded))[0])
        return torch.cat([rightward, leftward], -1), torch.cat([rightward[rows, last], leftward[:, 0]], -1)

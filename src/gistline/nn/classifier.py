"""The classifier that shares the generator's encoder in multi-task training."""

from torch import Tensor, nn

from gistline.nn.memory import Memory


class Classifier(nn.Module):
    """Adds the mean forward state to the mean backward state, and applies one layer."""

    def __init__(self, source_width: int, classes: int) -> None:
        super().__init__()
        self.layer = nn.Linear(source_width // 2, classes)

    def forward(self, memory: Memory) -> Tensor:
        """The log-probability of each class [B, classes]."""
        mean = (memory.states * memory.mask[..., None]).sum(1) / memory.mask.sum(1, keepdim=True)
        forward, backward = mean.chunk(2, -1)
        scores: Tensor = self.layer(forward + backward)
        return scores.float().log_softmax(-1)

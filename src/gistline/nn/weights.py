"""A network's weights as NumPy arrays, which is how a model folder holds them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import DTypeLike, NDArray


def to_arrays(network: torch.nn.Module, dtype: DTypeLike = np.float32) -> dict[str, NDArray[Any]]:
    return {name: tensor.cpu().numpy().astype(dtype) for name, tensor in network.state_dict().items()}


def load_arrays(network: torch.nn.Module, arrays: Mapping[str, NDArray[Any]]) -> None:
    network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})

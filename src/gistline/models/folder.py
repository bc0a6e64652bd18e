"""A model folder: one safetensors file of arrays, with a JSON description in its header.

One file means that a model is replaced in one step, and safetensors that loading it runs no code.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from gistline.core.errors import ModelError
from gistline.core.files import replacing

FORMAT_VERSION = 1
MODEL_FILE = "model.safetensors"
SHIPPED = Path(__file__).parent / "shipped"

_HEADER_KEY = "gistline"


class Header(msgspec.Struct, frozen=True):
    version: int
    kind: str  # what reads the arrays, such as "salience" or "generator"
    info: dict[str, Any]  # whatever else that kind needs: sizes, a vocabulary
    checksum: int


@dataclass(frozen=True)
class Model:
    folder: Path
    info: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


def holds_model(folder: Path) -> bool:
    return (folder / MODEL_FILE).is_file()


def save_model(folder: Path, kind: str, info: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write a model into `folder`, whole or not at all, in place of any that is there."""
    contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    header = Header(FORMAT_VERSION, kind, dict(info), _checksum(contiguous))
    with replacing(folder / MODEL_FILE) as scratch:
        scratch.write_bytes(
            safetensors.numpy.save(contiguous, {_HEADER_KEY: msgspec.json.encode(header).decode()})
        )


def read_header(folder: Path) -> Header:
    """Describe the model in `folder` without loading its arrays."""
    if not holds_model(folder):
        raise ModelError(f"{folder} holds no {MODEL_FILE}; give a folder that `gistline train` wrote")
    try:
        with safetensors.safe_open(folder / MODEL_FILE, "numpy") as file:
            encoded = (file.metadata() or {}).get(_HEADER_KEY)
        if encoded is None:
            raise ModelError(f"{folder} is not a Gistline model; give a folder that `gistline train` wrote")
        header = msgspec.json.decode(encoded, type=Header)
    except (OSError, safetensors.SafetensorError, msgspec.DecodeError) as error:
        raise _damaged(folder) from error
    if header.version > FORMAT_VERSION:
        raise ModelError(
            f"{folder} has format version {header.version}, from a later Gistline; upgrade to read it"
        )
    return header


def load_model(folder: Path, kind: str) -> Model:
    """Load the model in `folder`, which must be of this `kind`."""
    header = read_header(folder)
    if header.kind != kind:
        raise ModelError(f"{folder} holds a {header.kind} model, where a {kind} model is needed")
    arrays = safetensors.numpy.load_file(folder / MODEL_FILE)
    if _checksum(arrays) != header.checksum:
        raise _damaged(folder)
    return Model(folder, header.info, arrays)


def _checksum(arrays: Mapping[str, NDArray[Any]]) -> int:
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].data, checksum)
    return checksum


def _damaged(folder: Path) -> ModelError:
    return ModelError(f"{folder / MODEL_FILE} is damaged; copy it again or train it again")

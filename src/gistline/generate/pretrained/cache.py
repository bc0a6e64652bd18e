"""The user's cache of converted models."""

import hashlib
import logging
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Literal

import msgspec

from gistline.core.errors import MissingExtraError, ModelError, needs_extra

with needs_extra("pretrained", "a Hugging Face model"):
    import platformdirs

FORMAT_VERSION = 1
CACHE_VARIABLE = "GISTLINE_CACHE"
MANIFEST_FILE = "gistline.json"
TOKENIZER_FILE = "tokenizer.json"
REFUSED, LACKS_EXTRA = 3, 4  # the converter's exit statuses that come with a message

Precision = Literal["int8", "float32"]


class Source(msgspec.Struct, frozen=True):
    """A model to convert."""

    name: str  # on the Hugging Face Hub, or a folder
    revision: str | None = None
    precision: Precision = "int8"


class Manifest(msgspec.Struct, frozen=True):
    """How a converted model asks to be run. Lengths count tokens after the decoder's start token."""

    languages: frozenset[str]
    positions: int  # the longest input, with the prefix and special tokens
    prefix: str
    forced_start: list[str]
    beams: int
    min_tokens: int
    max_tokens: int
    length_penalty: float
    repetition_penalty: float
    no_repeat_ngram: int


def converted(source: Source) -> Path:
    """The folder of the converted model. Only a model that is not there yet touches the network."""
    folder = place_of(source)
    if not folder.is_dir():
        logging.getLogger("gistline").info("preparing %s, once, in %s", source.name, folder.parent)
        _convert_apart(source, folder)
    return folder


def place_of(source: Source) -> Path:
    """Where `source` belongs. Its siblings are earlier states of the same model, or unfinished."""
    local = Path(source.name).resolve()
    name, state = source.name, "hub"
    if local.is_dir():
        files = sorted(file for file in local.iterdir() if file.is_file())
        name = str(local)
        state = _digest([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
    label = re.sub(r"[^\w.-]", "_", local.name)[:60]
    cache = Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_path("gistline"))
    model = f"{label}-{_digest((name, source.revision, source.precision))}"
    return cache / f"converted-{FORMAT_VERSION}" / model / state


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _convert_apart(source: Source, folder: Path) -> None:
    """Convert in a process of its own, which takes PyTorch's memory, threads and chatter away with it."""
    # -P keeps the working directory, which may be the model's, off the import path.
    command = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.converter"]
    run = subprocess.run(
        [*command, msgspec.json.encode(source).decode(), str(folder)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if run.returncode in (REFUSED, LACKS_EXTRA):
        error = ModelError if run.returncode == REFUSED else MissingExtraError
        raise error(run.stdout.splitlines()[-1])
    if run.returncode:
        raise ModelError(
            f"converting {source.name} ended with status {run.returncode}; free some memory and try again"
        )

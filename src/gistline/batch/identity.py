"""What must be the same for one run of a batch to go on from another."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from gistline.batch.job import Job
from gistline.core.options import Options
from gistline.core.version import __version__
from gistline.read.sources import Source, find_sources

FORMAT_VERSION = 1

_CHECKED_BYTES = 2**30  # of the input's content; past this, a file is known by its size and time
_COST_OF_OPENING = 2**16
_BLOCK_BYTES = 2**18


class Identity(msgspec.Struct, frozen=True):
    format_version: int
    gistline_version: str
    options: dict[str, str]
    input_digest: str
    input_bytes: int

    @property
    def digest(self) -> str:
        return _digest(msgspec.to_builtins(self))

    def difference(self, earlier: "Identity") -> str | None:
        """How an earlier run differs from this one, in words that follow "it was started"."""
        if (self.format_version, self.gistline_version) != (earlier.format_version, earlier.gistline_version):
            return f"by Gistline {earlier.gistline_version}"
        if changed := [name for name, value in self.options.items() if earlier.options.get(name) != value]:
            return f"with other options ({', '.join(changed)} changed)"
        return (
            None if self.input_digest == earlier.input_digest else "on other input, or the input has changed"
        )


def identify(job: Job, sources: Iterable[Source]) -> Identity:
    columns = {f"{role}-column": name for role, name in msgspec.to_builtins(job.columns).items()}
    values = msgspec.structs.asdict(job.options) | columns | {"keep": job.keep, "lines": job.lines}
    values |= {name: _survey(find_sources(path))[0] for name, path in local_paths(job.options).items()}
    # Options are kept as digests, since a model's address may hold a key.
    return Identity(
        FORMAT_VERSION, __version__, {name: _digest(values[name]) for name in values}, *_survey(sources)
    )


def local_paths(options: Options) -> dict[str, Path]:
    """The options that name a file or a trained folder on this machine."""
    given = {name: getattr(options, name) for name in ("method", "model", "tokenizer")}
    return {
        name: Path(value).absolute()
        for name, value in given.items()
        if isinstance(value, str) and Path(value).exists()
    }


def checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            crc = zlib.crc32(block, crc)
    return crc


def _survey(sources: Iterable[Source]) -> tuple[str, int]:
    digest = hashlib.sha256()
    total = checked = 0
    for source in sources:
        path, size = Path(source.path), source.size
        total += size
        checked += size + _COST_OF_OPENING
        try:
            stamp = checksum(path) if checked <= _CHECKED_BYTES else path.stat().st_mtime_ns
        except OSError:
            stamp = 0  # it gets a row with its error
        digest.update(f"{'' if source.alone else source.name}\0{size}\0{stamp}\0".encode())
    return digest.hexdigest(), total


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=repr).encode()).hexdigest()[:16]

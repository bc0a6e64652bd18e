"""Groups of whole files that a cluster's worker reads, summarizes and writes with no help from the client."""

import os
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from gistline.batch.job import CHUNK_SIZE, Job, Part, Position, make_chunks
from gistline.batch.work import summarize_chunk
from gistline.read.sources import Source

_MOST_FILES = 128
_LENGTH_BYTES = 8


@dataclass(frozen=True, slots=True)
class Shard:
    sources: list[tuple[int, Source]]  # each with its index in the whole input
    start: Position
    path: Path  # where its parts are written; it is there whole or not at all


def make_shards(sources: Iterable[Source], start: Position, folder: Path) -> Iterator[Shard]:
    """The shards from `start` on. They are cut alike in every run, so finished ones are found again."""
    for group in _groups(sources):
        if group[-1][0] >= start.source:
            first = max(start, Position(group[0][0], 0))
            yield Shard(group, first, folder / f"{first.source}-{first.records}.parts")


def summarize_shard(job: Job, shard: Shard) -> Path:
    if shard.path.exists():
        return shard.path
    # A worker that the scheduler has given up on may still be writing the same shard.
    scratch = shard.path.with_suffix(f".{uuid.uuid4().hex}")
    with scratch.open("wb") as file:
        for chunk in make_chunks(job, shard.sources, shard.start):
            part = msgspec.msgpack.encode(summarize_chunk(job, chunk))
            file.write(len(part).to_bytes(_LENGTH_BYTES) + part)
        file.flush()
        os.fsync(file.fileno())
    return scratch.replace(shard.path)


def read_parts(path: Path) -> Iterator[Part]:
    with path.open("rb") as file:
        while length := file.read(_LENGTH_BYTES):
            yield msgspec.msgpack.decode(file.read(int.from_bytes(length)), type=Part)


def _groups(sources: Iterable[Source]) -> Iterator[list[tuple[int, Source]]]:
    group: list[tuple[int, Source]] = []
    size = 0
    for index, source in enumerate(sources):
        group.append((index, source))
        size += source.size
        if size >= CHUNK_SIZE or len(group) == _MOST_FILES:
            yield group
            group, size = [], 0
    if group:
        yield group

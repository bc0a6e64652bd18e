"""A whole set of texts as one array of numbered terms, made without a Python object for each word."""

import string
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gistline.metrics.arrays import Ints, batches, bounds_of, run_bounds
from gistline.metrics.stemmer import stem_all

_BATCH_BYTES = 1 << 19  # a batch's arrays stay in the processor's cache
_KEPT = (string.ascii_letters + string.digits + "\n").encode() + bytes(range(128, 256))
_LOWER_CASE_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()

_KEY_BYTES = 8
_KEY_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_KEY_BYTES + 1)], np.uint64)
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Terms:
    """Texts laid end to end. Two tokens have the same id if they have the same term."""

    ids: Ints
    text_bounds: Ints  # text i is ids[text_bounds[i]:text_bounds[i + 1]]
    sentence_bounds: Ints  # likewise for the lines that hold a token

    @classmethod
    def of(cls, texts: Sequence[bytes], *, stem: bool) -> Self:
        """Number the words of texts that have been through one of the tokenizers."""
        sizes = np.fromiter(map(len, texts), np.intp, len(texts)) + 1
        vocabulary = _Vocabulary()
        ids, text_starts, line_starts = [], [], []
        total = 0
        for batch in batches(sizes, _BATCH_BYTES):
            data = b"\n".join([b"", *texts[batch], b" " * _KEY_BYTES]).translate(_LOWER_CASE_WORDS)
            codes = np.frombuffer(data, np.uint8)
            in_word = codes > ord(" ")
            edges = np.flatnonzero(in_word[1:] != in_word[:-1])
            starts, ends = edges[::2] + 1, edges[1::2] + 1
            ids.append(vocabulary.number(data, starts, ends))
            text_starts.append(total + np.searchsorted(starts, bounds_of(sizes[batch])[:-1]))
            line_starts.append(total + np.searchsorted(starts, np.flatnonzero(codes == ord("\n"))))
            total += len(starts)
        words = np.concatenate(ids)
        lines = np.concatenate(line_starts)
        return cls(
            vocabulary.stem_ids()[words] if stem else words,
            np.concatenate([*text_starts, [total]]),
            lines[run_bounds(lines)[:-1]],
        )

    @property
    def lengths(self) -> Ints:
        return np.diff(self.text_bounds)

    def __getitem__(self, texts: slice) -> "Terms":
        bounds = self.text_bounds[texts.start : texts.stop + 1]
        start, end = bounds[0], bounds[-1]
        first, last = np.searchsorted(self.sentence_bounds, [start, end])
        return Terms(self.ids[start:end], bounds - start, self.sentence_bounds[first : last + 1] - start)

    def without_line_breaks(self) -> "Terms":
        return Terms(self.ids, self.text_bounds, np.unique(self.text_bounds))


class _Vocabulary:
    """Numbers words in the order that they are met."""

    def __init__(self) -> None:
        self._ids: defaultdict[bytes, int] = defaultdict(count().__next__)

    def number(self, data: bytes, starts: Ints, ends: Ints) -> Ints:
        """The ids of the words at these offsets. Most words fit a 64-bit key, and are looked up once."""
        lengths = ends - starts
        windows = np.ndarray(len(data) - _KEY_BYTES + 1, "<u8", data, strides=1)
        keys = windows[starts] & _KEY_MASKS.take(lengths, mode="clip")
        long = np.flatnonzero(lengths > _KEY_BYTES)
        keys[long] = 0
        distinct, places = _factorize(keys)
        ids = self._look_up(distinct.astype("<u8").view(f"S{_KEY_BYTES}").tolist())[places]
        spans = zip(starts[long].tolist(), ends[long].tolist(), strict=True)
        ids[long] = self._look_up([data[start:end] for start, end in spans])
        return ids

    def stem_ids(self) -> Ints:
        """For each word's id, an id of its stem."""
        stems = stem_all(b" ".join(self._ids).decode().split(" "))
        return np.fromiter(map({}.setdefault, stems, count()), np.int32, len(stems))

    def _look_up(self, words: list[bytes]) -> Ints:
        return np.fromiter(map(self._ids.__getitem__, words), np.int32, len(words))


def _factorize(keys: NDArray[np.uint64]) -> tuple[NDArray[np.uint64], Ints]:
    """`np.unique` with its inverse, through a hash table in place of an indirect sort."""
    ordered = np.sort(keys)
    distinct = ordered[run_bounds(ordered)[:-1]]
    bits = len(distinct).bit_length() + 4
    table = np.zeros(1 << bits, np.int32)
    table[(distinct * _HASH_MULTIPLIER >> 64 - bits).view(np.int64)] = np.arange(len(distinct))
    places = table[(keys * _HASH_MULTIPLIER >> 64 - bits).view(np.int64)].astype(np.intp)
    collided = np.flatnonzero(distinct[places] != keys)
    places[collided] = np.searchsorted(distinct, keys[collided])
    return distinct, places

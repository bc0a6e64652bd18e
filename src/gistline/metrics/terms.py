"""A whole set of texts as one array of numbered terms, made without a Python object for each word."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gistline.metrics.arrays import Ints, run_bounds, sizes_of
from gistline.metrics.stemmer import stem_all
from gistline.text.spans import bounds, ranges

_KEPT = (string.ascii_letters + string.digits + "\n").encode() + bytes(range(128, 256))
_LOWER_CASE_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()

_KEY_BYTES = 8
_KEY_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_KEY_BYTES + 1)], np.uint64)
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_MOST_SLOT_BITS = 18  # the table stays in the processor's cache
_FEW_WORDS = 500  # below this, a dictionary is quicker than arrays


@dataclass(frozen=True, slots=True)
class Terms:
    """Texts laid end to end. Two tokens have the same id if they have the same term."""

    ids: Ints
    text_bounds: Ints  # text i is ids[text_bounds[i]:text_bounds[i + 1]]
    sentence_bounds: Ints  # likewise for the lines that hold a token

    @classmethod
    def of(cls, texts: Sequence[bytes], *, stem: bool) -> Self:
        """Number the words of texts that have been through one of the tokenizers."""
        data = b"\n".join([b"", *texts, b" " * _KEY_BYTES]).translate(_LOWER_CASE_WORDS)
        codes = np.frombuffer(data, np.uint8)
        in_word = codes > ord(" ")
        edges = np.flatnonzero(in_word[1:] != in_word[:-1])
        starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]
        ids = _number_words(data, starts, lengths)
        if stem and len(ids):
            ids = _stem_ids(codes, starts, lengths, ids)
        breaks = np.flatnonzero(codes == ord("\n"))
        lines = np.searchsorted(starts, breaks)
        text_lines = np.searchsorted(breaks, bounds(sizes_of(texts) + 1))
        return cls(ids, lines[text_lines], lines[run_bounds(lines)[:-1]])

    @property
    def lengths(self) -> Ints:
        return np.diff(self.text_bounds)

    def __getitem__(self, texts: slice) -> "Terms":
        edges = self.text_bounds[texts.start : texts.stop + 1]
        start, end = edges[0], edges[-1]
        first, last = np.searchsorted(self.sentence_bounds, [start, end])
        return Terms(self.ids[start:end], edges - start, self.sentence_bounds[first : last + 1] - start)

    def without_line_breaks(self) -> "Terms":
        return Terms(self.ids, self.text_bounds, np.unique(self.text_bounds))


def _number_words(data: bytes, starts: Ints, lengths: Ints, rounds: int = 3) -> Ints:
    """Equal words get equal numbers. A word is its first eight bytes, read as an integer, and its rest."""
    if len(starts) < _FEW_WORDS or not rounds:
        spans = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
        return _number(data[start:end] for start, end in spans)
    windows = np.ndarray(len(data) - _KEY_BYTES + 1, "<u8", data, strides=(1,))
    keys = windows[starts]
    keys &= _KEY_MASKS.take(lengths, mode="clip")
    ids = _factorize(keys)
    long = np.flatnonzero(lengths > _KEY_BYTES)
    rests = _number_words(data, starts[long] + _KEY_BYTES, lengths[long] - _KEY_BYTES, rounds - 1)
    ids[long] = ids.max() + 1 + _factorize(ids[long].astype(np.uint64) << 32 | rests.astype(np.uint64))
    return ids


def _stem_ids(codes: NDArray[np.uint8], starts: Ints, lengths: Ints, ids: Ints) -> Ints:
    examples = np.full(ids.max() + 1, -1)
    examples[ids] = np.arange(len(ids))
    used = np.flatnonzero(examples >= 0)
    words = codes[ranges(starts[examples[used]], lengths[examples[used]] + 1)].tobytes().decode().split()
    stems = np.zeros(len(examples), np.int32)
    stems[used] = _number(stem_all(words))
    return stems.take(ids)


def _number(words: Iterable[str | bytes]) -> Ints:
    firsts: dict[str | bytes, int] = {}
    return np.fromiter(map(firsts.setdefault, words, count()), np.int32)


def _factorize(keys: NDArray[np.uint64]) -> Ints:
    """Number each key by its slot in a hash table, or past the table's end if another key took the slot."""
    bits = min(len(keys).bit_length() + 1, _MOST_SLOT_BITS)
    hashes = keys * _HASH_MULTIPLIER
    hashes >>= 64 - bits
    slots = hashes.view(np.int64)
    winners = np.empty(1 << bits, np.uint64)
    winners[slots] = keys
    losers = np.flatnonzero(winners.take(slots) != keys)
    slots[losers] = len(winners) + np.unique(keys[losers], return_inverse=True)[1]
    return slots

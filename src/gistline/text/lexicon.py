"""From a word's spelling to its term: a stable integer for its lower-cased stem."""

import functools
import itertools
import threading
import unicodedata
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
import Stemmer
from numpy.typing import NDArray

from gistline.text import stopwords
from gistline.text.characters import IDEOGRAPH, classify
from gistline.text.spans import Ints, Spans, ranges

# What is known of a word from its spelling alone.
CONTENT, CAPITALIZED, NUMBER, CHINESE, ENGLISH, FOREIGN, GENERAL = (1 << bit for bit in range(7))

TERM_BITS = 40
_TRAIT_BITS = 8
_SLOT_BITS = 19
_KANA_PAGE = 0x30
_KEPT_POWERS = 1 << 18
_BASE = 0x9E3779B97F4A7C15  # odd, so that its powers have inverses modulo 2**64


class Lexicon:
    """Stems each spelling once, then finds it by its hash in a table of fixed size.

    A term depends on nothing but the word, so results don't depend on what the table holds.
    """

    def __init__(self) -> None:
        self._table = np.zeros((1 << _SLOT_BITS, 2), np.int64)  # a hash beside its entry: one cache miss
        self._stemmer = Stemmer.Stemmer("english", maxCacheSize=0)
        self._lock = threading.Lock()

    def look_up(self, codes: NDArray[np.uint32], words: Spans) -> tuple[Ints, NDArray[np.uint8]]:
        """The term and the trait bits of each word. The text must go on past the last word."""
        hashes = _hash_spans(codes, words).view(np.int64)
        slots = hashes >> (64 - _SLOT_BITS)  # a negative one counts from the end
        with self._lock:
            held, entries = self._table.take(slots, axis=0).T
            unknown = np.flatnonzero(held != hashes)
            if len(unknown):
                distinct, inverse = np.unique(hashes[unknown], return_inverse=True)
                new = np.empty_like(distinct)  # one occurrence of each
                new[inverse] = unknown
                new_entries = self._new_entries(codes, Spans(words.starts[new], words.ends[new]))
                entries[unknown] = new_entries[inverse]
                # Sorting has put side by side the new words that share a slot; one of them gets it.
                kept = np.diff(slots[new], append=1 << _SLOT_BITS).nonzero()[0]
                self._table[slots[new[kept]]] = np.stack([distinct[kept], new_entries[kept]], axis=1)
        return entries >> _TRAIT_BITS, entries.astype(np.uint8)

    def _new_entries(self, codes: NDArray[np.uint32], spans: Spans) -> Ints:
        """Each word's term and traits in one integer. Every step is one call for all the words."""
        lines, initials = _as_lines(codes, spans), codes[spans.starts]
        words = unicodedata.normalize("NFKC", lines).casefold().encode().split(b"\n")
        stems = self._stemmer.stemWords(words)
        # The top bit keeps words apart from ideographs, whose terms are their code points.
        terms = 1 << (TERM_BITS - 1) | (_each(zlib.adler32, stems) & 0x7F) << 32 | _each(zlib.crc32, stems)
        traits = np.fromiter(map(_FUNCTION_TRAITS.get, words, itertools.repeat(CONTENT)), np.int64)
        firsts = initials.view("<U1")
        traits |= np.strings.isdigit(firsts) * NUMBER | np.strings.isupper(firsts) * CAPITALIZED
        if not lines.isascii():
            is_ideograph, is_chinese = classify(initials) == IDEOGRAPH, initials >> 8 != _KANA_PAGE
            terms = np.where(is_ideograph, initials, terms)
            traits |= np.where(
                is_ideograph & is_chinese, CHINESE, (1 - _each(bytes.isascii, words)) * FOREIGN
            )
        entries: Ints = terms << _TRAIT_BITS | traits
        return entries


def _as_lines(codes: NDArray[np.uint32], spans: Spans) -> str:
    lengths = spans.ends - spans.starts + 1
    lines = codes[ranges(spans.starts, lengths)]
    lines[lengths.cumsum() - 1] = ord("\n")
    return lines[:-1].tobytes().decode("utf-32-le")


def _each(function: Callable[[Any], int], items: list[Any]) -> Ints:
    return np.fromiter(map(function, items), np.int64, len(items))


_LISTED_TRAITS = (
    dict.fromkeys(stopwords.STOP_WORDS, 0)
    | dict.fromkeys(stopwords.GENERAL_ENGLISH - stopwords.ENGLISH, CONTENT | GENERAL)
    | dict.fromkeys(stopwords.ONLY_ENGLISH, ENGLISH)
    | dict.fromkeys(stopwords.NEVER_ENGLISH, FOREIGN)
)
_FUNCTION_TRAITS = {word.encode(): traits for word, traits in _LISTED_TRAITS.items()}


def _hash_spans(codes: NDArray[np.uint32], spans: Spans) -> NDArray[np.uint64]:
    """A polynomial hash of each span's characters, from one running sum over the text."""
    size = len(codes)
    powers = _kept_powers(size.bit_length()) if size < _KEPT_POWERS else _powers(size + 1)
    sums = np.zeros(size + 1, np.uint64)
    np.multiply(codes, powers[:size], out=sums[1:])
    sums.cumsum(out=sums)
    # Shift every span to the text's end, then all of them back, so that a hash doesn't depend on its place.
    hashes: NDArray[np.uint64] = (sums[spans.ends] - sums[spans.starts]) * powers[size - spans.starts]
    return hashes * np.uint64(pow(_BASE, -size, 1 << 64))


def _powers(count: int) -> NDArray[np.uint64]:
    powers = np.full(count, _BASE, np.uint64)
    return powers.cumprod(out=powers)


@functools.cache
def _kept_powers(bits: int) -> NDArray[np.uint64]:
    return _powers(1 << bits)


LEXICON = Lexicon()

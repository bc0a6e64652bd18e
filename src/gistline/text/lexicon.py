"""From a word's spelling to its term: a stable integer for its lower-cased stem."""

import re
import threading
import unicodedata
import zlib

import numpy as np
import Stemmer
from numpy.typing import NDArray

from gistline.text import stopwords
from gistline.text.characters import HAN, KANA
from gistline.text.spans import Ints, Spans

# What is known of a word from its spelling alone.
CONTENT, CAPITALIZED, NUMBER, CHINESE, ENGLISH, FOREIGN = (1 << bit for bit in range(6))

TERM_BITS = 40
_TRAIT_BITS = 8
_SLOT_BITS = 18
_BASE = 0x9E3779B97F4A7C15  # odd, so that its powers have inverses modulo 2**64
_IDEOGRAPH = re.compile(f"([{HAN}])|[{KANA}]")


class Lexicon:
    """Stems each spelling once, then finds it by its hash in a table of fixed size.

    A term depends on nothing but the word, so results don't depend on what the table holds.
    """

    def __init__(self) -> None:
        self._hashes = np.zeros(1 << _SLOT_BITS, np.uint64)
        self._entries = np.zeros(1 << _SLOT_BITS, np.int64)
        self._stem = Stemmer.Stemmer("english", maxCacheSize=0).stemWord
        self._lock = threading.Lock()

    def look_up(self, text: str, codes: NDArray[np.uint32], words: Spans) -> tuple[Ints, NDArray[np.uint8]]:
        """The term and the trait bits of each word."""
        hashes = _hash_spans(codes, words)
        slots = (hashes >> (64 - _SLOT_BITS)).view(np.int64)
        with self._lock:
            entries = self._entries[slots]
            unknown = np.flatnonzero(self._hashes[slots] != hashes)
            if len(unknown):
                _, first, inverse = np.unique(hashes[unknown], return_index=True, return_inverse=True)
                new = unknown[first]
                spellings = Spans(words.starts[new], words.ends[new])
                entries[unknown] = np.array([self._entry(text[start:end]) for start, end in spellings])[
                    inverse
                ]
                self._hashes[slots[new]] = hashes[new]
                kept = new[self._hashes[slots[new]] == hashes[new]]  # two new words may share a slot
                self._entries[slots[kept]] = entries[kept]
        return entries >> _TRAIT_BITS, entries.astype(np.uint8)

    def _entry(self, spelling: str) -> int:
        if spelling.isascii():
            word, traits = spelling.lower(), 0
        elif ideograph := _IDEOGRAPH.match(spelling):
            traits = (CHINESE if ideograph[1] else FOREIGN) | (spelling not in stopwords.CHINESE) * CONTENT
            return ord(spelling) << _TRAIT_BITS | traits
        else:
            word = unicodedata.normalize("NFKC", spelling).casefold()
            traits = 0 if word.isascii() else FOREIGN
        traits |= (
            _FUNCTION_TRAITS.get(word, CONTENT)
            | word[0].isdigit() * NUMBER
            | spelling[0].isupper() * CAPITALIZED
        )
        stem = self._stem(word).encode()
        # The top bit keeps words apart from ideographs, whose terms are their code points.
        term = 1 << (TERM_BITS - 1) | (zlib.adler32(stem) & 0x7F) << 32 | zlib.crc32(stem)
        return term << _TRAIT_BITS | traits


_FUNCTION_TRAITS = (
    dict.fromkeys(stopwords.ENGLISH, 0)
    | dict.fromkeys(stopwords.ONLY_ENGLISH, ENGLISH)
    | dict.fromkeys(stopwords.NEVER_ENGLISH, FOREIGN)
)


def _hash_spans(codes: NDArray[np.uint32], spans: Spans) -> NDArray[np.uint64]:
    """A polynomial hash of each span's characters, from one running sum over the text."""
    size = len(codes)
    powers = np.full(size + 1, _BASE, np.uint64)
    powers.cumprod(out=powers)
    sums = np.zeros(size + 1, np.uint64)
    np.multiply(codes, powers[:-1], out=sums[1:])
    sums.cumsum(out=sums)
    # Shift every span to the text's end, then all of them back, so that a hash doesn't depend on its place.
    hashes: NDArray[np.uint64] = (sums[spans.ends] - sums[spans.starts]) * powers[size - spans.starts]
    return hashes * np.uint64(pow(_BASE, -size, 1 << 64))


LEXICON = Lexicon()

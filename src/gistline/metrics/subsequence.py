"""ROUGE-L's hits: the union of the longest common subsequences of each pair's sentences.

The usual table has a row for each reference token and a column for each summary token. Here a row is a
string of bits (the bit-vector method of Crochemore et al., 2001). Each reference sentence has a *lane* of
bits that holds all of its summary's sentences, with a clear bit before each to stop carries. The lanes of
all pairs lie side by side in one Python integer, so a few operations advance every table by a row.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gistline.metrics.arrays import Ints, owners_of, run_bounds
from gistline.metrics.matches import Matches
from gistline.metrics.terms import Terms
from gistline.text.spans import bounds, ranges

Words = NDArray[np.uint32]
_WORD_BITS = 32
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def subsequence_hits(matches: Matches, terms: Terms) -> Ints:
    """Hits by pair, where `terms` has the sentence bounds to use."""
    if not len(matches.groups):
        return np.zeros(matches.pairs, np.intp)
    sentences = owners_of(np.diff(terms.sentence_bounds))[matches.positions]
    columns = _Columns(matches, terms, sentences)

    # Reference tokens that the summary lacks change no table, and get no row.
    tokens = np.flatnonzero(matches.texts & 1)
    lane_bounds = run_bounds(sentences[tokens])
    heights = np.diff(lane_bounds)
    tallest_first = np.argsort(-heights)  # so the lanes still at work are always the first ones
    lane_starts = lane_bounds[tallest_first]
    lanes_by_row = np.cumsum(np.bincount(heights)[:0:-1])[::-1]
    cells = np.concatenate([lane_starts[:lanes] + row for row, lanes in enumerate(lanes_by_row.tolist())])

    groups = matches.groups[tokens[cells]]
    widths = columns.widths[matches.group_pairs[groups]]
    cell_bounds = bounds(widths)
    equal = columns.of_groups[ranges(columns.group_bounds[groups], widths)]
    rows = [equal[start:end].tobytes() for start, end in pairwise(cell_bounds[bounds(lanes_by_row)].tolist())]
    lane_pairs = matches.group_pairs[groups[: len(heights)]]
    used = columns.of_pairs[ranges(columns.pair_bounds[lane_pairs], columns.widths[lane_pairs])].tobytes()

    path = np.frombuffer(_trace_back(rows, _fill_tables(rows, used), used), np.uint32)
    on_path = np.diff(bounds(path != 0)[cell_bounds]) > 0
    return matches.clip_to_summaries(np.bincount(groups, on_path, len(matches.group_pairs)).astype(np.intp))


class _Columns:
    """Lanes with a bit set for each token of a summary (`of_pairs`) or of a group in it (`of_groups`)."""

    def __init__(self, matches: Matches, terms: Terms, sentences: Ints) -> None:
        # With a clear bit before each sentence, a token's place is its position plus the sentences begun.
        text_places = terms.text_bounds + np.searchsorted(terms.sentence_bounds, terms.text_bounds)
        starts = text_places[:-1:2]
        self.widths = -((starts - text_places[1::2]) // _WORD_BITS)
        self.pair_bounds = bounds(self.widths)
        self.group_bounds = bounds(self.widths[matches.group_pairs])

        tokens = np.flatnonzero(matches.texts & 1 == 0)
        bits = matches.positions[tokens] + sentences[tokens] + 1 - starts[matches.texts[tokens] >> 1]
        self.of_groups: Words = np.zeros(self.group_bounds[-1], "<u4")
        words = self.group_bounds[matches.groups[tokens]] + bits // _WORD_BITS
        np.add.at(self.of_groups, words, (1 << (bits & _WORD_BITS - 1)).astype("<u4"))

        firsts = terms.sentence_bounds[:-1]
        texts = np.searchsorted(terms.text_bounds, firsts, "right") - 1
        chosen = np.flatnonzero(texts & 1 == 0)
        pairs = texts[chosen] >> 1
        first_bits = firsts[chosen] + chosen + 1 - starts[pairs] + self.pair_bounds[pairs] * _WORD_BITS
        used = np.zeros(self.pair_bounds[-1] * _WORD_BITS, bool)
        used[ranges(first_bits, np.diff(terms.sentence_bounds)[chosen])] = True
        self.of_pairs: Words = np.packbits(used, bitorder="little").view("<u4")


def _fill_tables(rows: list[bytes], used: bytes) -> list[bytes]:
    """For each row, the columns where the tokens are equal or the table has grown since the row above."""
    live = flat = int.from_bytes(used, "little")  # flat: where the table doesn't grow from left to right
    gains = []
    for row in rows:
        equal = int.from_bytes(row, "little")
        live &= (1 << 8 * len(row)) - 1
        flat &= live
        starts = flat & equal
        carried = flat + starts
        flat = carried | flat ^ starts
        gains.append((flat ^ carried | equal).to_bytes(len(row), "little"))
    return gains


def _trace_back(rows: list[bytes], gains: list[bytes], used: bytes) -> bytes:
    """The matches on the path that ROUGE-1.5.5 takes: a match if it can, else up, else left.

    A cursor bit starts at each sentence's last column. The integers are mirrored, so that the borrow of a
    subtraction carries a cursor leftwards to the nearest match. The result's lanes are in order again.
    """
    live = _mirrored(used)
    last_columns = (live ^ live & live << 1).to_bytes(len(used), "big")
    cursors = width = 0
    path = []
    for row, gain in zip(reversed(rows), reversed(gains), strict=True):
        cursors = cursors << 8 * (len(row) - width) | int.from_bytes(last_columns[width : len(row)], "big")
        width = len(row)
        equal = _mirrored(row)
        moving = cursors & _mirrored(gain)
        matched = equal ^ equal & equal - moving
        cursors = cursors ^ moving | matched << 1
        path.append(matched.to_bytes(width, "big"))
    return b"".join(reversed(path))


def _mirrored(bits: bytes) -> int:
    return int.from_bytes(bits.translate(_REVERSED_BITS), "big")

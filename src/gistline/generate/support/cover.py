"""The few source sentences that together hold most of a generated one."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from gistline.generate.support.source import Source
from gistline.text.spans import Ints
from gistline.text.tokens import Tokens

_MOST_SENTENCES = 4
_PAIR_WEIGHT = 0.5  # of a pair of neighbours beside a word; it tells a copied phrase from scattered words
_LEAST_GAIN = 0.05  # the share of the sentence's weight that a further source sentence must add


class Cover(NamedTuple):
    shares: dict[int, float]  # by source sentence, best first: the share of the content words that it holds
    share: float  # what they hold together


def cover(tokens: Tokens, source: Source) -> Cover:
    terms = tokens.terms.tolist()
    words = [(term,) for term in dict.fromkeys(tokens.terms[tokens.is_content].tolist() or terms)]
    holders = {piece: source.sentences_with(piece) for piece in (*words, *itertools.pairwise(terms))}
    weights = {
        piece: math.log1p(len(source.sentences) / max(len(sentences), 1)) * (_PAIR_WEIGHT if piece[1:] else 1)
        for piece, sentences in holders.items()
    }
    least_gain = _LEAST_GAIN * sum(weights.values())
    waiting = [piece for piece, sentences in holders.items() if len(sentences)]
    shares: dict[int, float] = {}
    while waiting and len(shares) < _MOST_SENTENCES:
        gains = np.bincount(
            np.concatenate([holders[piece] for piece in waiting]),
            np.repeat([weights[piece] for piece in waiting], [len(holders[piece]) for piece in waiting]),
        )
        best = int(gains.argmax())
        held = {piece for piece, sentences in holders.items() if _holds(sentences, best)}
        if held.isdisjoint(set(words) & set(waiting)) or (shares and gains[best] < least_gain):
            break
        shares[best] = len(held.intersection(words)) / len(words)
        waiting = [piece for piece in waiting if piece not in held]
    covered = sum(any(_holds(holders[word], sentence) for sentence in shares) for word in words)
    return Cover(shares, covered / len(words) if words else 1.0)


def _holds(sentences: Ints, sentence: int) -> bool:
    place = sentences.searchsorted(sentence)
    return bool(place < len(sentences) and sentences[place] == sentence)

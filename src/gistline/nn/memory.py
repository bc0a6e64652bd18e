"""What passes between the generator's encoder, its decoder and the search."""

from typing import NamedTuple

from torch import Tensor

# What the decoder carries from one step to the next. Each is [B, K, ...], so that a search can reorder them.
State = dict[str, Tensor]


class Source(NamedTuple):
    """A batch of articles, padded with `PAD`.

    A word's output id is its id if the network can write it. If not, it is the number of words that the
    network can write plus the word's first position in its article: the extended vocabulary.
    """

    words: Tensor  # [B, S] ids in the vocabulary
    outputs: Tensor  # [B, S] output ids


class Memory(NamedTuple):
    """The encoded articles, which every beam shares."""

    words: Tensor
    outputs: Tensor
    mask: Tensor  # [B, S] true at a token
    states: Tensor  # [B, S, width]
    keys: Tensor  # [B, ...] the states as attention needs them
    initial: Tensor  # [B, ...] what the decoder starts from


class Reading(NamedTuple):
    """The decoder's result at N places: the T steps of one summary, or one step of K beams."""

    features: Tensor  # [B, N, width] its state and the context vector, joined
    attention: Tensor  # [B, N, S]

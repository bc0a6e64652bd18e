"""The parser: a classifier chooses each step of the shift-reduce machine."""

import math
from collections.abc import Sequence

import numpy as np

from gistline.discourse.classifier import Classifier
from gistline.discourse.parser_features import ParserFeatures
from gistline.discourse.transitions import Subtree, shift_reduce
from gistline.discourse.tree import Nuclearity, Tree
from gistline.discourse.words import Words

SHIFT = 0  # the other classes are the values of Nuclearity


def parse_units(classifier: Classifier, units: Sequence[Words], ranks: Sequence[int] | None = None) -> Tree:
    """The tree over one or more units. `ranks` keeps sentences and paragraphs whole, as in `shift_reduce`."""
    features = ParserFeatures(units)
    # The last row is scratch space for each step's own bag.
    vectors = np.pad(classifier.embed(features.bags()), ((0, 1), (0, 0)))

    def choose(left: Subtree, right: Subtree, may_shift: bool) -> Nuclearity | None:
        vectors[-1] = classifier.embed_one(features.state(left, right))
        slots = vectors.take([*features.slots(left, right), -1], axis=0)
        shift, *joins = classifier.scores(slots.ravel()).tolist()
        best = max(joins)
        # A shift must outweigh the three joins together, or doubt about the label would change the shape.
        if may_shift and shift > best + math.log(sum(math.exp(join - best) for join in joins)):
            return None
        return Nuclearity(joins.index(best) + 1)

    return shift_reduce(len(units), choose, ranks)

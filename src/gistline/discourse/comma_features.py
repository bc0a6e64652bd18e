"""What the segmenter sees of a comma: the pieces of the sentence around it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gistline.discourse.classifier import Bag
from gistline.discourse.words import Words, describe, length_class


def comma_bags(pieces: Sequence[Words]) -> Iterator[tuple[Bag, Bag, Bag]]:
    """For each mark between two of a sentence's pieces: the pieces on each side, and its setting."""
    outlines = ["^", *map(_outline, pieces), "$"]
    described = pairwise(map(describe, pieces))
    for index, (left, right) in enumerate(pairwise(pieces)):
        before, here, after, beyond = outlines[index : index + 4]
        left_length, right_length = length_class(left), length_class(right)
        left_start, left_end = "".join(left.tags[:1]), "".join(left.tags[-2:-1])
        right_start = "".join(right.tags[:1])
        setting = [
            f"place {min(index, 3)} {min(len(pieces) - index, 4)}",
            f"before {before}",
            f"here {here}",
            f"after {after}",
            f"beyond {beyond}",
            f"before and here {before} {here}",
            f"here and after {here} {after}",
            f"after and beyond {after} {beyond}",
            f"lengths {left_length} {right_length}",
            f"opens {index == 0} {left_length}",
            f"closes {beyond == '$'} {right_length}",
            f"starts {left_start} {right_start}",
            f"across {left_end} {right_start}",
        ]
        yield *next(described), setting


def _outline(piece: Words) -> str:
    """How a piece opens (a word class by its initial, or a function word), and how many verbs it has."""
    verbs = sum(map(piece.tags.count, ("V", "-ed", "-ing")))
    tag = "".join(piece.tags[:1])
    return f"{tag[0] if tag.isupper() else tag}{min(verbs, 2)}"

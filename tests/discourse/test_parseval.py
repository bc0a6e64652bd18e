import pytest

from gistline.discourse import Node, Nuclearity, Tree
from gistline.discourse.parseval import parseval, right_branching

LEFT, RIGHT, BOTH = Nuclearity
GOLD = Tree((Node(0, 1, 2, LEFT), Node(0, 2, 4, LEFT), Node(2, 3, 4, BOTH)))  # ((a b) (c d))
GUESS = right_branching(4, LEFT)  # (a (b (c d)))


def test_the_original_convention_counts_nodes():
    # abcd and cd are found; only abcd has its label
    assert parseval([(GUESS, GOLD)], "original") == pytest.approx((2 / 3, 1 / 3))


def test_the_rst_convention_counts_sides_with_the_leaves():
    # all but ab are found; a, c and cd have their labels
    assert parseval([(GUESS, GOLD)], "rst") == pytest.approx((5 / 6, 3 / 6))


def test_documents_weigh_by_their_size():
    pair = right_branching(2, BOTH)
    assert parseval([(GUESS, GOLD), (pair, pair)]) == pytest.approx((3 / 4, 2 / 4))

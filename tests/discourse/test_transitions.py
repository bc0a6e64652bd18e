from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st
from toy_discourse import assert_valid, trees

from gistline.discourse import Node, Nuclearity, Tree
from gistline.discourse.transitions import merge_units, oracle, shift_reduce

LEFT, RIGHT, BOTH = Nuclearity


@given(trees())
def test_the_oracle_builds_the_gold_tree_again(gold):
    assert_valid(gold, gold.size)
    assert shift_reduce(gold.size, lambda left, right, may_shift: oracle(gold, right)) == gold


@given(st.lists(st.integers(0, 2), min_size=1, max_size=15), st.randoms())
def test_ranks_keep_sentences_and_paragraphs_whole(ranks, chance):
    tree = shift_reduce(
        len(ranks), lambda left, right, may_shift: chance.choice([BOTH, *[None] * may_shift]), ranks
    )
    assert_valid(tree, len(ranks))
    for level in (1, 2):
        part_of = [sum(rank >= level for rank in ranks[1 : unit + 1]) for unit in range(len(ranks))]
        for _, part in groupby(range(len(ranks)), part_of.__getitem__):
            first, *rest = part
            assert not rest or (first, rest[-1] + 1) in tree.by_span()


def test_the_policy_is_asked_fewer_than_twice_a_unit():
    asked = []
    shift_reduce(1000, lambda left, right, may_shift: asked.append(right) or (None if may_shift else LEFT))
    assert len(asked) < 2000


def test_the_head_follows_the_nuclei():
    heads = []
    steps = iter([RIGHT, LEFT, BOTH])
    shift_reduce(4, lambda left, right, may_shift: heads.append(left.head) or next(steps))
    assert heads == [0, 1, 1]


def test_merged_units_keep_the_labels_between_them():
    # ((a b) (c (d e))) to (ab (cd e)), where cd crosses a subtree
    gold = Tree((Node(0, 1, 2, LEFT), Node(0, 2, 5, RIGHT), Node(2, 3, 5, LEFT), Node(3, 4, 5, BOTH)))
    assert merge_units(gold, [0, 2, 4]) == Tree((Node(0, 1, 3, RIGHT), Node(1, 2, 3, BOTH)))


@given(trees(), st.data())
def test_any_merge_is_a_tree(gold, data):
    starts = [0, *(unit for unit in range(1, gold.size) if data.draw(st.booleans()))]
    merged = merge_units(gold, starts)
    assert_valid(merged, len(starts))
    assert merged.labels == [gold.labels[start - 1] for start in starts[1:]]

from gistline.discourse import Node, Nuclearity, Tree

LEFT, RIGHT, BOTH = Nuclearity


def test_neighbours_take_the_label_of_their_lowest_common_ancestor():
    # ((a b) (c d))
    tree = Tree.from_nodes([Node(0, 1, 2, LEFT), Node(2, 3, 4, BOTH), Node(0, 2, 4, RIGHT)])
    assert tree.labels == [1, 2, 3]
    assert tree.size == 4


def test_a_clause_is_no_nucleus_only_if_both_of_its_labels_say_so():
    tree = Tree.from_nodes([Node(0, 1, 2, LEFT), Node(2, 3, 4, LEFT), Node(0, 2, 4, RIGHT)])
    assert tree.nuclei() == [True, False, True, False]
    assert Tree(()).nuclei() == [True]

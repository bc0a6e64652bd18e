from gistline.discourse import Node, Nuclearity
from gistline.discourse.treebank import load_tree, running_text

LEFT, RIGHT, BOTH = Nuclearity


def flat_tree(tmp_path, roles):
    leaves = "\n".join(
        f"( {role} (leaf {number}) (rel2par any) (text _!unit_!) )" for number, role in enumerate(roles, 1)
    )
    path = tmp_path / "flat.dis"
    path.write_text(f"( Root (span 1 {len(roles)})\n{leaves}\n)")
    return load_tree(path).tree.nodes


def test_a_list_of_nuclei_branches_to_the_right(tmp_path):
    assert flat_tree(tmp_path, ["Nucleus"] * 3) == (Node(0, 1, 3, BOTH), Node(1, 2, 3, BOTH))


def test_satellites_join_their_nucleus_and_never_each_other(tmp_path):
    nodes = flat_tree(tmp_path, ["Satellite", "Nucleus", "Satellite", "Satellite"])
    assert nodes == (Node(0, 1, 4, RIGHT), Node(1, 2, 3, LEFT), Node(1, 3, 4, LEFT))


def test_only_chinese_loses_the_spaces_between_words():
    assert running_text(["大桥 通车 ，", "渡轮 停运"], "zh").text == "大桥通车，渡轮停运"
    assert running_text(["It opened ,", "we left"], "en").text == "It opened , we left"

import pytest

from gistline import InputError
from gistline.read.treebank import one_for_each_text, read_clauses, read_tree

DIS = """\
( Root (span 1 4)
  ( Satellite (leaf 1) (rel2par cause) (text _!因为 下雨 （ 很大 ) ，_!) )
  ( Nucleus (span 2 4) (rel2par span)
    ( Nucleus (leaf 2) (rel2par list) (text _!大桥 封闭 ，_!) )
    ( Nucleus (leaf 3) (rel2par list) (text _!渡轮 停运 ，_!) )
    ( Nucleus (leaf 4) (rel2par list) (text _!学校 放假 。<P>_!) )
  )
)
"""
RS3 = """\
<rst>
<header><relations><rel name="cause" type="rst"/><rel name="list" type="multinuc"/></relations></header>
<body>
<segment id="a" parent="g" relname="cause">因为 下雨 （ 很大 ) ，</segment>
<segment id="b" parent="g" relname="list">大桥 封闭 ，</segment>
<segment id="c" parent="g" relname="list">渡轮 停运 ，</segment>
<segment id="d" parent="g" relname="list">学校 放假 。</segment>
<group id="g" type="multinuc" parent="top" relname="span"/>
<group id="top" type="span"/>
</body>
</rst>
"""
UNITS = ["因为 下雨 （ 很大 ) ，", "大桥 封闭 ，", "渡轮 停运 ，", "学校 放假 。"]
GROUPS = [[(1, 2, True), (2, 3, True), (3, 4, True)], [(0, 1, False), (1, 4, True)]]


def read(tmp_path, name, text, encoding="utf-8", newline="\n"):
    (tmp_path / name).write_text(text, encoding, newline=newline)
    return read_tree(tmp_path / name)


@pytest.mark.parametrize(("name", "text"), [("a.dis", DIS), ("A.RS3", RS3)], ids=["dis", "rs3"])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("gb18030", "\n")]
)
def test_both_formats_give_the_same_tree_however_saved(tmp_path, name, text, encoding, newline):
    tree = read(tmp_path, name, "\n" + text, encoding, newline)
    assert (tree.units, tree.groups) == (UNITS, GROUPS)


def test_an_unattached_title_joins_the_rest(tmp_path):
    tree = read(tmp_path, "a.rs3", RS3.replace(' parent="g" relname="cause"', ""))
    assert tree.groups[-1] == [(0, 1, True), (1, 4, True)]


def test_depth_is_no_obstacle(tmp_path):
    size = 3000
    leaf = "( Nucleus (leaf {}) (text _!unit_!) )".format
    opened = "".join(f"( Nucleus (span {first} {size}) {leaf(first)}\n" for first in range(1, size))
    assert len(read(tmp_path, "deep.dis", opened + leaf(size) + ")" * (size - 1)).groups) == size - 1


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.dis", "  )\n)", "  )", "line 1: this bracket is never closed"),
        ("a.dis", "  )\n)", "  )\n)\n)", r"line 9: unexpected '\)'"),
        ("a.dis", "停运 ，_!", "停运 ，", "line 5: unexpected"),
        ("a.dis", "(leaf 3)", "(leaf 7)", r"line 5: .*\(leaf 3\)"),
        ("a.dis", "(span 2 4)", "(span 2 3)", r"line 3: .*\(span 2 4\)"),
        ("a.dis", " (text _!大桥 封闭 ，_!)", "", "line 4: this node holds no text"),
        ("a.dis", "Nucleus (span", "Satellite (span", "line 1: this node has only satellites"),
        ("a.rs3", "停运 ，</segment>", "停运 & </segment>", "line 6: not well-formed"),
        ("a.rs3", 'id="c" parent="g"', 'id="c" parent="x"', "line 6: no node has the id 'x'"),
        ("a.rs3", 'id="c"', 'id="b"', "line 6: this node's id is missing or taken"),
        ("a.rs3", 'id="c" parent="g" relname="list"', 'id="c"', "line 8: this node joins units 2 and 4"),
        ("a.rs3", 'type="span"', 'type="span" parent="g" relname="span"', "line 4: .* circle"),
        (
            "a.rs3",
            'id="c" parent="g" relname="list"',
            'id="c" parent="b" relname="span"',
            "line 6: .* segment",
        ),
    ],
)
def test_a_malformed_file_is_named_with_its_line(tmp_path, name, old, new, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read(tmp_path, name, (DIS if name == "a.dis" else RS3).replace(old, new))


@pytest.mark.parametrize(("name", "text"), [("a.dis", ""), ("a.rs3", "<rst/>")])
def test_a_file_without_units_is_refused(tmp_path, name, text):
    with pytest.raises(InputError, match=f"{name}: it holds no text"):
        read(tmp_path, name, text)


def test_a_text_in_two_formats_counts_once(tmp_path):
    paths = [tmp_path / name for name in ("a.dis", "a.rs3", "b.rs3")]
    assert one_for_each_text(paths) == [paths[0], paths[2]]


@pytest.mark.parametrize(
    ("row", "message"), [('{"text": "a"}', "no list of clauses"), ("{", "not valid JSON")]
)
def test_a_bad_row_of_clauses_is_named(tmp_path, row, message):
    (tmp_path / "a.jsonl").write_text('{"clauses": ["a,", "b."]}\n' + row)
    rows = read_clauses(tmp_path / "a.jsonl")
    assert next(rows) == ["a,", "b."]
    with pytest.raises(InputError, match=f"a.jsonl, line 2: .*{message}"):
        next(rows)

import json
import re

import lxml.html
import pytest
from hypothesis import given
from toy_discourse import discourse_of, trees

from gistline.discourse import Node, Nuclearity, Tree
from gistline.discourse.parseval import right_branching
from gistline.discourse.treebank import load_tree
from gistline.render.tree import render_tree

LEFT, RIGHT, BOTH = Nuclearity
TREE = Tree((Node(0, 1, 5, RIGHT), Node(1, 2, 4, BOTH), Node(2, 3, 4, BOTH), Node(1, 4, 5, LEFT)))
HOSTILE = discourse_of(right_branching(2, LEFT), ["<script>alert(1)</script> & co,", "red\x1b[31m\nline\x00"])


def test_the_drawing_lays_a_list_of_nuclei_flat():
    assert render_tree(discourse_of(TREE)).splitlines() == [
        "1–5",
        "├ S 1  clause 1",
        "└ N 2–5",
        "  ├ N 2–4",
        "  │ ├ N 2  clause 2",
        "  │ ├ N 3  clause 3",
        "  │ └ N 4  clause 4",
        "  └ S 5  clause 5",
    ]


def test_json_has_the_clauses_and_the_nodes():
    plain = json.loads(render_tree(discourse_of(TREE), "json"))
    assert plain["nodes"][0] == {"start": 0, "split": 1, "end": 5, "nuclearity": "right"}
    assert plain["clauses"][4] == {"text": "clause 5", "start": 0, "end": 8, "location": None}


def test_html_nests_as_the_tree_does():
    page = lxml.html.fromstring(render_tree(discourse_of(TREE), "html"))
    rows = page.xpath("//section//p")
    assert [row.get("class")[0] for row in rows] == list("snnns")
    assert [len(row.xpath("ancestor::details")) for row in rows] == [1, 3, 3, 3, 2]


@given(tree=trees())
def test_rs3_reads_back_as_the_same_tree(tree, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "written.rs3"
    discourse = discourse_of(tree)
    path.write_text(render_tree(discourse, "rs3"))
    assert load_tree(path) == ([clause.text for clause in discourse.clauses], tree)


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_deep_tree_is_drawn_whole_in_linear_space(form):
    drawing = render_tree(discourse_of(right_branching(3000, LEFT)), form)
    assert re.findall(r"clause (\d+)", drawing) == [str(number) for number in range(1, 3001)]
    assert len(drawing) < 3000 * 400
    assert set(re.findall(r'href="#(.*?)"', drawing)) <= set(re.findall(r'id="(.*?)"', drawing))


def test_text_stays_text(tmp_path):
    assert "\x1b" not in render_tree(HOSTILE) + render_tree(HOSTILE, "json")
    page = lxml.html.fromstring(render_tree(HOSTILE, "html"))
    assert page.find_class("clause")[0].text == "<script>alert(1)</script> & co,"
    (tmp_path / "a.rs3").write_text(render_tree(HOSTILE, "rs3"), "utf-8")
    assert load_tree(tmp_path / "a.rs3").units == [
        "<script>alert(1)</script> & co,",
        "red\ufffd[31m line\ufffd",
    ]

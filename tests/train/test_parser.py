import random

import pytest
from needs import needs_module
from toy_discourse import THINGS, discourse_of

needs_module("torch")
needs_module("accelerate")

from gistline import InputError
from gistline.discourse import Node, Nuclearity, Tree, parse_discourse
from gistline.render.tree import render_tree
from gistline.train.run import train

LEFT, RIGHT, BOTH = Nuclearity


def write_treebank(folder, count):
    """Against all sense, a clause with "because" is the nucleus here, so only this treebank can teach it."""
    chance = random.Random(0)
    folder.mkdir()
    for number in range(count):
        units, nodes = [], []
        for start in range(0, 12, 2):
            label = chance.choice([LEFT, RIGHT])
            first, second = (f"the {thing} has opened" for thing in chance.sample(THINGS, 2))
            units += (
                [f"because {first},", f"{second}."] if label == LEFT else [f"{first},", f"because {second}."]
            )
            nodes += [Node(start, start + 1, start + 2, label)]
            nodes += [Node(0, start, start + 2, BOTH)] if start else []
        (folder / f"{number}.rs3").write_text(render_tree(discourse_of(Tree.from_nodes(nodes), units), "rs3"))
    return folder


def test_a_parser_learns_the_habits_of_its_own_treebank(tmp_path):
    figures = train("parser", tmp_path / "out", data=write_treebank(tmp_path / "trees", 8))
    assert figures["nuclearity"] == 1
    text = (
        "Because the mill has opened, the dock has opened. The inn has opened, because the bank has opened."
    )
    assert parse_discourse(text, parser=tmp_path / "out").tree.labels == [LEFT, BOTH, RIGHT]
    assert parse_discourse(text).tree.labels[0] == RIGHT


def test_a_malformed_file_stops_the_run_before_anything_is_written(tmp_path):
    folder = write_treebank(tmp_path / "trees", 2)
    (folder / "broken.dis").write_text("( Root (span 1 2)\n  oops\n)")
    with pytest.raises(InputError, match=r"broken\.dis, line 2"):
        train("parser", tmp_path / "out", data=folder)
    assert not (tmp_path / "out").exists()


def test_one_tree_is_too_few(tmp_path):
    with pytest.raises(InputError, match="at least two"):
        train("parser", tmp_path / "out", data=write_treebank(tmp_path / "trees", 1))

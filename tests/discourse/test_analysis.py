import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_discourse import AWKWARD, CHINESE, ENGLISH, assert_valid

from gistline import InputError, ModelError, OptionError
from gistline.discourse import Nuclearity, parse_discourse
from gistline.models.folder import SHIPPED


def assert_spans(text):
    discourse = parse_discourse(text)
    assert_valid(discourse.tree, len(discourse.clauses))
    assert all(clause.text == text[clause.start : clause.end] for clause in discourse.clauses)
    assert "".join("".join(clause.text for clause in discourse.clauses).split()) == "".join(text.split())
    return discourse


@pytest.mark.parametrize("text", [CHINESE, ENGLISH], ids=["zh", "en"])
def test_two_paragraphs_join_at_the_root(text):
    discourse = assert_spans(text)
    root = discourse.tree.by_span()[0, len(discourse.clauses)]
    assert discourse.clauses[root.split].start == text.index("\n\n") + 2


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("虽然大桥已经通车，但是渡轮没有停运。", Nuclearity.RIGHT),
        ("If the bridge opens, the ferry will stop.", Nuclearity.RIGHT),
        ("The ferry will stop, because the bridge has opened.", Nuclearity.LEFT),
    ],
)
def test_a_subordinate_clause_is_the_satellite(text, label):
    assert parse_discourse(text).tree.labels == [label]


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_texts_give_a_valid_tree(text):
    assert_spans(text)


def test_a_paragraph_of_ten_thousand_clauses():
    assert len(assert_spans("工人修建了大桥，居民告别了渡轮；" * 5000).clauses) >= 5000


@given(st.text("大桥通车ab ，。！“”,.\n(", max_size=60))
def test_any_text_gives_a_valid_tree(text):
    discourse = parse_discourse("通 " + text)
    assert_valid(discourse.tree, len(discourse.clauses))


def test_wrapping_changes_nothing():
    wrapped = parse_discourse(
        ENGLISH.replace("crossing now", "crossing\r\nnow").replace("will stop", "will\nstop")
    )
    assert wrapped.tree == parse_discourse(ENGLISH).tree


def test_the_base_install_parses_alike_under_any_hash_seed():
    program = (
        "import sys; sys.modules['torch'] = None; from gistline.discourse import parse_discourse;"
        f"print(parse_discourse({CHINESE * 5!a}).tree)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
    )
    assert run.stdout.strip() == str(parse_discourse(CHINESE * 5).tree)


@pytest.mark.parametrize(
    ("source", "options", "error", "message"),
    [
        (" \n", {}, InputError, "empty"),
        (b"bytes", {}, InputError, "give a string"),
        (CHINESE, {"language": "fr"}, OptionError, "language"),
        (CHINESE, {"parser": "nowhere"}, ModelError, "holds no model"),
        (CHINESE, {"parser": SHIPPED / "parser-en"}, ModelError, "English, and this text is Chinese"),
        (CHINESE, {"parser": SHIPPED / "segmenter-zh"}, ModelError, "a parser model is needed"),
    ],
)
def test_mistakes_are_named(source, options, error, message):
    with pytest.raises(error, match=message):
        parse_discourse(source, **options)

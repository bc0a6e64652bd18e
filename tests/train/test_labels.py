import random

import pytest
from needs import needs_module

needs_module("torch")
needs_module("sklearn")

from gistline.core.errors import InputError
from gistline.read.corpus import Row
from gistline.train import labels
from gistline.train.labels import Classification, find_labels

TOPICS = ["goal striker league referee match", "bank shares profit market loans", "股 票 银 行 利 润"]


def articles(count):
    """Stop words outnumber the topic's own, and follow another pattern."""
    choose = random.Random(count)
    texts = (
        choose.choices(TOPICS[n % 3].split(), k=6) + ["the of" if n % 2 else "and to"] * 20
        for n in range(count)
    )
    return [Row(n, f"line {n + 1}", text=" ".join(words)) for n, words in enumerate(texts)]


@pytest.mark.parametrize("most_clustered", [1000, 35])
def test_clusters_find_the_topics(monkeypatch, most_clustered):
    monkeypatch.setattr(labels, "MOST_CLUSTERED", most_clustered)
    train, val = find_labels(articles(60), articles(6), 60, Classification(clusters=3), seed=0)
    assert sorted(train[:3]) == [0, 1, 2]
    assert [*train, *val] == [*train[:3]] * 22


@pytest.mark.parametrize("rows", [articles(9), articles(1) * 30])
def test_too_few_different_articles_are_refused(rows):
    with pytest.raises(InputError, match=r"lower classifier\.clusters"):
        find_labels(rows, rows, len(rows), Classification(clusters=10), seed=0)


def labelled(*names):
    return [Row(n, f"line {n + 1}", columns={"Topic": name}) for n, name in enumerate(names)]


def test_a_column_gives_the_labels():
    train, val = find_labels(
        labelled("Sport", 0, "sport "), labelled("0", "new"), 3, Classification(column="topic"), 0
    )
    assert (train.tolist(), val.tolist()) == ([0, 1, 0], [1, -1])


@pytest.mark.parametrize(
    ("names", "column", "message"),
    [
        (("a", None), "topic", "line 2: 'Topic' is empty"),
        ("aa", "topic", "one value"),
        ("ab", "genre", "line 1: no column"),
    ],
)
def test_a_bad_column_is_refused(names, column, message):
    with pytest.raises(InputError, match=message):
        find_labels(labelled(*names), [], 2, Classification(column=column), 0)

import pytest

from gistline import summarize
from gistline.core.summary import Passage, Summary
from gistline.render.reading import Reading
from gistline.text.document import Document


def test_a_line_of_joined_clauses_has_each_of_them():
    text = "大桥昨天通车，据介绍，全长三公里。票价不变。"
    clauses = [Passage(text[start:end], start, end, 1.0) for start, end in [(0, 7), (11, 17), (17, 22)]]
    summary = Summary("大桥昨天通车，全长三公里。\n票价不变。", tuple(clauses), "sfext", "zh")
    lines = Reading(summary, [Document(text)]).lines()
    assert [list(line.passages) for line in lines] == [clauses[:2], clauses[2:]]


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"words": 1000}, {"words": 3}])
def test_each_line_has_the_passage_that_it_quotes(budget):
    document = Document(
        "The ferry runs\nevery hour. It costs £4.\n\n🙂🙂!\n\nBicycles go free, and so do dogs."
    )
    lines = Reading(summarize(document, method="lead", **budget), [document]).lines()
    for line in lines:
        assert [passage.text.split() for passage in line.passages] == [line.text.split()]

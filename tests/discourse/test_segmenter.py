import pytest

from gistline.discourse.segmenter import segment
from gistline.discourse.weights import load_segmenter
from gistline.text.document import Document


@pytest.mark.parametrize(
    "clauses",
    [
        ["据介绍，大桥全长三公里，", "建设历时四年。"],
        ["今年以来，全市新建了十座桥梁，", "并开通了三条地铁线路。"],
        ["Because few people use the ferry,", "it will stop in December."],
        ["However, they brought flowers, flags and cameras."],
    ],
)
def test_only_some_commas_end_a_clause(clauses):
    document = Document((" " if clauses[0].isascii() else "").join(clauses))
    found = segment(document, load_segmenter(document.language))
    assert [document.text[start:end] for start, end in found.spans] == clauses


def test_without_a_classifier_every_comma_does():
    found = segment(Document("据介绍，大桥全长三公里。渡轮停运。"), None)
    assert list(found.spans) == [(0, 4), (4, 12), (12, 17)]
    assert found.sentences.tolist() == [0, 0, 1]

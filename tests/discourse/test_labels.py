import numpy as np
import pytest

from gistline.discourse.labels import Labels, label_clauses, label_shares
from gistline.discourse.segmenter import segment
from gistline.discourse.weights import load_parser
from gistline.text.document import Document


def labels_of(text, reference):
    document = Document(text)
    return label_clauses(document, segment(document, None), reference, load_parser("zh"))


def test_the_closest_fifteen_in_a_hundred_are_the_summary():
    clauses = ["天气很好。"] * 20
    clauses[3], clauses[9], clauses[12], clauses[17] = (
        "大桥正式通车。",
        "大雨。",
        "大桥很长。",
        "正式通车了。",
    )
    labels = labels_of("".join(clauses), "大桥正式通车")
    assert labels.in_summary.nonzero()[0].tolist() == [3, 12, 17]
    # 大, 桥 and 大桥 are shared, among 7 and 11 characters and pairs
    assert labels.closeness[[3, 12, 0]] == pytest.approx([1, 3 / 77**0.5, 0])
    assert len(labels.nuclearity) == 19


def test_a_short_text_has_one_summary_clause():
    assert labels_of("天气很好。大桥通车。", "通车").in_summary.tolist() == [False, True]


def test_a_summary_clause_counts_the_labels_on_both_of_its_sides():
    article = Labels(np.array([1, 3, 3, 2]), np.zeros(5), np.array([False, True, False, False, False]))
    shares = label_shares([article])
    assert shares.all_clauses == {1: 0.25, 2: 0.25, 3: 0.5}
    assert shares.summary_clauses == {1: 0.5, 2: 0, 3: 0.5}

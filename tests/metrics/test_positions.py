import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.metrics.evaluation import evaluate
from gistline.metrics.positions import zone_counts
from gistline.metrics.terms import Terms
from gistline.text.overlap import overlap

SOURCE = "zhou wei xiao。yu bo wen。xu kang。ni hao。zhao qiang。keyi。"
SUMMARY = "zhou wei。qiang。wei xiao。kang。"


@pytest.mark.parametrize(("zones", "counts"), [(6, [2, 0, 1, 0, 1, 0]), (3, [2, 1, 1]), (7, [0] * 7)])
def test_the_papers_worked_example(zones, counts):
    assert evaluate(SUMMARY, SUMMARY, SOURCE, zones=zones).baseline.profile.positions.counts == counts


def test_the_score_is_the_cosine_with_the_references():
    evaluation = evaluate(SUMMARY, "zhou。keyi。", SOURCE, zones=3)
    ours, theirs = evaluation.baseline.profile.positions, evaluation.references.positions

    assert ours.cosine(theirs) == pytest.approx(3 / math.sqrt(6 * 2))
    assert ours.interval(theirs) == pytest.approx((ours.cosine(theirs),) * 2)
    assert ours.shares == [0.5, 0.25, 0.25]


sentences = st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=5), max_size=8)


@given(st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=3))
def test_the_arrays_equal_a_plain_transcription(documents):
    expected = []
    for source, *summaries in documents:
        expected.append([0, 0, 0])
        for summary in summaries:
            expected.append([0, 0, 0])
            for words in map(set, summary if len(source) >= 3 else []):
                nearness = [(overlap(words, set(other)), len(words & set(other))) for other in source]
                expected[-1][nearness.index(max(nearness)) * 3 // len(source)] += max(nearness)[0] > 0

    texts = ["\n".join(map(" ".join, text)).encode() for document in documents for text in document]
    assert zone_counts(Terms.of(texts, stem=False), 3, 3).tolist() == expected

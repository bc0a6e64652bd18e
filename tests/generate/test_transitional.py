import pytest
from articles import CHINESE, FERRY, long_report
from hypothesis import given
from hypothesis import strategies as st

from gistline.generate.generator import FirstStage
from gistline.generate.transitional import Shortener, split_evenly
from gistline.text.document import Document
from gistline.text.measure import count_words

WORDS = FERRY.split()


def shorten(text, context, routing="extract", count=count_words, focus=None):
    return Shortener(FirstStage("textrank", {}, routing), context, count, focus).shorten([Document(text)])


@pytest.mark.parametrize("routing", ["extract", "paper", "truncate"])
def test_a_text_within_the_context_is_kept_whole(routing):
    summary = shorten(FERRY, len(WORDS), routing)
    assert summary.text.split() == WORDS
    assert summary.share_seen == 1


def test_truncation_keeps_exactly_the_first_words():
    summary = shorten(FERRY, 30, "truncate")
    assert summary.text.split() == WORDS[:30]
    assert summary.method == "truncate"
    assert summary.share_seen == pytest.approx(30 / len(WORDS), abs=1e-4)


def test_the_papers_routing_cuts_up_to_500_words_and_extracts_beyond():
    nearly, beyond = long_report(45), long_report(46)  # of 11 words each
    assert shorten(nearly, 400, "paper").text.split() == nearly.split()[:400]
    extracted = shorten(beyond, 400, "paper")
    assert all(line.endswith(".") for line in extracted.text.splitlines())
    assert extracted.text.split() != beyond.split()[: len(extracted.text.split())]


def test_extraction_reaches_the_end_of_a_long_text():
    text = long_report(2000)
    assert shorten(text, 400).passages[-1].start > 0.5 * len(text)


def test_a_focus_is_not_lost_to_the_papers_cut():
    assert "wildlife" in shorten(FERRY, len(WORDS) - 15, "paper", focus="wildlife").text


@given(
    st.sampled_from([FERRY, CHINESE, "x" * 500, "no stop at all " * 60]),
    st.integers(2, 400),
    st.sampled_from(["extract", "paper", "truncate"]),
    st.sampled_from([count_words, len]),
)
def test_the_result_fits_and_is_made_of_the_source(text, context, routing, count):
    summary = shorten(text, context, routing, count)
    assert 0 < count(summary.text) <= context
    assert all(passage.text == text[passage.start : passage.end] for passage in summary.passages)
    assert 0 < summary.share_seen <= 1


@given(st.integers(2, 6), st.integers(5, 120))
def test_splitting_loses_no_word_and_overfills_no_part(parts, context):
    text = shorten(FERRY, 1000).text
    split = split_evenly([text], parts, context, count_words)
    assert " ".join(split).split() == WORDS
    assert max(map(count_words, split)) <= context
    assert len(split) >= parts

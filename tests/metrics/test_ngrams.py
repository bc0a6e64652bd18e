import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.metrics.ngrams import NGRAM_SIZES, ngram_shares
from gistline.metrics.terms import Terms

texts = st.text("abc", max_size=12)


def grams(text, size):
    return [text[start : start + size] for start in range(len(text) - size + 1)]


@given(st.lists(st.tuples(texts, texts, texts), min_size=1, max_size=3))
def test_the_arrays_equal_a_plain_transcription(documents):
    flat = [text for document in documents for text in document]
    shares = ngram_shares(Terms.of([" ".join(text).encode() for text in flat], stem=False), 3)

    for row, text in enumerate(flat):
        for column, size in enumerate(NGRAM_SIZES):
            own, source = grams(text, size), grams(flat[row - row % 3], size)
            total = max(1, len(own))
            assert shares.repeated[row, column] == pytest.approx((len(own) - len(set(own))) / total)
            assert shares.novel[row, column] == pytest.approx(sum(gram not in source for gram in own) / total)

import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from texts import made_up_english

from gistline.text.characters import code_points
from gistline.text.lexicon import Lexicon
from gistline.text.spans import Spans
from gistline.text.tokens import tokenize


def test_tokens_are_words_and_chinese_characters():
    text = "Café-bars, 3.5% 的GDP增长!"
    (tokens,) = tokenize([text])
    assert [text[start:end] for start, end in tokens] == ["Café", "bars", "3", "5", "的", "GDP", "增", "长"]
    assert tokens.terms[-1] == ord("长")
    assert tokens.is_content.tolist() == [True, True, True, True, False, True, True, True]


def test_a_term_ignores_case_inflection_and_width():
    (tokens,) = tokenize(["Running runs RUN ｒｕｎ rung"])
    assert len(set(tokens.terms[:4].tolist())) == 1
    assert tokens.terms[4] != tokens.terms[0]


@given(st.lists(st.text(max_size=30), min_size=1, max_size=5))
def test_texts_give_the_same_tokens_together_as_alone(texts):
    for together, text in zip(tokenize(texts), texts, strict=True):
        (alone,) = tokenize([text])
        for field in ("starts", "ends", "terms", "traits", "punctuation", "word_starts"):
            assert np.array_equal(getattr(together, field), getattr(alone, field))


def test_words_that_share_a_slot_keep_their_own_terms():
    text = made_up_english(3000, vocabulary=20_000)
    spans = Spans.of([match.span() for match in re.finditer(r"\w+", text)])
    lexicon = Lexicon()
    first, second = (lexicon.look_up(code_points(text + "\n"), spans)[0].tolist() for _ in range(2))
    words = [text[start:end].lower() for start, end in spans]
    assert first == second
    assert len(set(zip(words, first, strict=True))) == len(set(words)) == len(set(first))

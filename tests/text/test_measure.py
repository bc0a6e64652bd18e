import pytest
from hypothesis import given
from hypothesis import strategies as st
from needs import needs_module

from gistline.core.budget import Budget
from gistline.core.errors import OptionError
from gistline.text.measure import count_words, estimate_tokens, measure
from gistline.text.overlap import overlap
from gistline.text.tokenizer import token_counter


@given(st.text("aé1 .-“\n\t", max_size=40))
def test_words_are_counted_between_white_space(text):
    assert count_words(text) == len(text.split())


def test_a_chinese_character_is_a_word():
    assert count_words("今年，GDP增长5%。") == 6


def test_the_token_estimate_follows_its_stated_rule():
    assert estimate_tokens("Gistline summarizes 2027 字") == round(1.05 * (2 + 2 + 2 + 1)) + 2


def test_overlap_is_relative_to_the_smaller_set():
    assert overlap({1, 2, 3, 4}, {3, 9}) == 0.5
    assert overlap(set(), {1}) == 0


def test_a_counter_may_give_tokens_or_their_number():
    for tokenizer in (str.split, lambda text: len(text.split())):
        assert measure("a b c", Budget("tokens", 9, token_counter(tokenizer))) == 3


def test_a_tokenizer_files_truncation_does_not_cap_the_count(tmp_path):
    tokenizers = needs_module("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.enable_truncation(2)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    assert token_counter(str(tmp_path))("a b c d") == 4


def test_a_missing_tokenizer_is_named(tmp_path):
    with pytest.raises(OptionError, match="no tokenizer at"):
        token_counter(str(tmp_path))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.generate.words import count_tokens, spaces_before, split_spellings, split_words


@pytest.mark.parametrize(
    "text",
    [
        "“I can’t,” Dr. Lee’s 25-year-old (U.S.) aide said — $1,200.50 isn’t much…",
        "\"I can't,\" Dr. Lee's 25-year-old (U.S.) aide said -- $1,200.50 isn't much...",
        "\" i ca n't , \" dr. lee 's 25 - year - old ( u.s. ) aide said -- $ 1,200.50 is n't much ...",
        "`` i ca n't , '' dr. lee 's 25-year-old -lrb- u.s. -rrb- aide said -- $ 1,200.50 is n't much ...",
    ],
)
def test_raw_and_tokenized_copies_give_the_same_words(text):
    expected = "\" i ca n't , \" dr . lee 's 25 - year - old ( u.s. ) aide said -- $ 1,200.50 is n't much ..."
    assert split_words(text) == [*expected.split(), "\n"]


def test_chinese_goes_by_character_and_other_scripts_by_word():
    assert split_words("苹果iPhone涨3.5%。\n\nCafe\u0301s да") == [
        *"苹果",
        "iphone",
        "涨",
        "3.5",
        *"%。\n",
        "cafe\u0301s",
        "да",
        "\n",
    ]


@given(st.text(st.sampled_from("an't’sUİ.,1_-`字\u0301 \t\r\n\u2028")))
def test_spellings_and_spaces_add_up_to_the_text(text):
    rebuilt = "".join(
        space + word for space, word in zip(spaces_before(text), split_spellings(text), strict=True)
    )
    assert [line for line in rebuilt.split("\n") if line] == [
        line.strip() for line in text.splitlines() if line.strip()
    ]
    assert count_tokens(text) == sum(map(count_tokens, text.splitlines()))

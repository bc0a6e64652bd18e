import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.generate.spelling import Speller
from gistline.generate.words import split_words

RAW = """\
The iPhone maker’s 25-year-old chief, Ann O'Neil (of the U.S.), won’t pay $1,200.
“We lost 5% in May,” she told the players' union.
Prices rose — and NASA said it may act.
McKay says "no deal" to them."""


def spell(source, words):
    return Speller(source, {"paris": "Paris", "zebra": "zebra"}.get).spell(split_words(words))


@pytest.mark.parametrize(
    "source",
    [
        RAW,
        "`` we lost , '' the players ' 25-year-old chief ( ann ) said .",
        '" we lost , " the 25 - year - old \'s aide said .',
        "他说：“iPhone 15 涨了3.5%（含税）。”\n《报告》称，價格 未变。",
        "'We can't go,' James' aide said.",
    ],
)
def test_a_copy_comes_back_character_for_character(source):
    assert spell(source, source) == source


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ann o ' neil wo n't pay $ 1,200", "Ann O'Neil won’t pay $1,200."),
        ("iphone maker 's chief told nasa , in paris .", "iPhone maker’s chief told NASA, in Paris."),
        ("she told the iphone maker it may act", "She told the iPhone maker it may act."),
        ("nasa said mckay says i lost 5 %", "NASA said McKay says I lost 5%."),
        ("nasa 's zebra - old chief", "NASA’s zebra-old chief."),
        ('we lost 5 % in may , " she told them .', "We lost 5% in May, she told them."),
        ('" we lost 5 % .', "We lost 5%."),
        ('she told them " we lost "', "She told them “We lost”."),
        ('nasa said " it may act "', "NASA said “it may act”."),
        ("ann o ' neil ( of the union", "Ann O'Neil of the union."),
        ("chief of the u.s. .", "Chief of the U.S."),
        (", prices rose --", "Prices rose."),
        ("prices rose .\n. .\nit may act", "Prices rose.\nIt may act."),
    ],
)
def test_stretches_are_joined_as_the_source_would_join_them(words, expected):
    assert spell(RAW, words) == expected


def test_tokenized_lower_case_text_stays_so():
    assert (
        spell("the mayor , ann lee , said it rained .", "ann lee 's paris , it rained")
        == "ann lee 's paris , it rained ."
    )


def test_sentences_can_be_put_in_the_sources_order():
    words = split_words("the chief said it may act\nzebra\nshe lost 5 % in may")
    assert Speller(RAW, str).spell(words, True) == "She lost 5% in May.\nThe chief said it may act.\nZebra."


def test_chinese_gains_no_spaces():
    assert spell("昨天，苹果公司发布了iPhone 15手机。", "苹果发布iphone 15，") == "苹果发布iPhone 15。"


def test_a_sentence_that_was_cut_off_is_not_closed():
    assert Speller(RAW, str).spell(["prices", "rose", "\n", "nasa", "said"]) == "Prices rose.\nNASA said"


@given(st.lists(st.sampled_from(sorted({*split_words(RAW), "zebra", "(", "]"})), max_size=25))
def test_no_word_is_lost_or_gained_and_brackets_match(words):
    text = Speller(RAW, str).spell(words)
    letters = "".join(filter(str.isalnum, "".join(words)))
    assert "".join(filter(str.isalnum, text.lower())) == letters
    assert all(
        line.count("(") == line.count(")") and line.count("“") == line.count("”")
        for line in text.splitlines()
    )
    assert "  " not in text

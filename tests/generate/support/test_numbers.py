import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.generate.support.numbers import find_numbers


def number(text):
    (found,) = find_numbers(text)
    return found


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4,500", 4500),
        ("$12.5 million", 12_500_000),
        ("£3.2bn", 3_200_000_000),
        ("2.5m", 2_500_000),
        ("5km", 5),
        ("Twenty-five", 25),
        ("twenty - five", 25),
        ("two hundred thousand", 200_000),
        ("the 21st", 21),
        ("twenty-first", 21),
        ("２０２７年", 2027),
        ("二〇二七年", 2027),
        ("四千五百名", 4500),
        ("十五", 15),
        ("一亿两千万", 120_000_000),
        ("1.2亿元", 120_000_000),
        ("30多萬", 300_000),
    ],
)
def test_a_number_has_its_value(text, value):
    assert number(text).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("claim", "source", "agrees"),
    [
        ("nearly 2,000", "1,987", True),
        ("2,000", "1,987", False),
        ("about 2,000", "1,200", False),
        ("over 2027", "2026", False),
        ("7 million", "6.74 million", True),
        ("5 million", "5 billion", False),
        ("two", "both", True),
    ],
)
def test_rounding_is_allowed_where_it_is_meant(claim, source, agrees):
    assert number(claim).agrees_with(number(source)) == agrees


@pytest.mark.parametrize("text", ["no one came", "at first", "一起", "十分重要", "数千人"])
def test_a_figure_of_speech_claims_no_number(text):
    assert not number(text).is_claim


@given(st.integers(0, 10**15))
def test_separators_change_nothing(value):
    assert number(f"{value:,}").value == number(str(value)).value == value

import pytest
from articles import CHINESE, FERRY
from hypothesis import given
from hypothesis import strategies as st

from gistline.core.budget import Budget
from gistline.generate.fitting import fit, top_up, whole_sentences
from gistline.generate.generator import Draft
from gistline.text.measure import measure


@pytest.mark.parametrize(
    ("text", "finished", "expected"),
    [
        ("It rained. The river rose and", False, ["It rained."]),
        ("It rained. They blamed Dr.", False, ["It rained."]),
        ("It rained. The river rose.", False, ["It rained.", "The river rose."]),
        ("下雨了。河水上涨，", False, ["下雨了。"]),
        ("River rises after rain", True, ["River rises after rain"]),
        ("- It rained\n- The river rose\n\n...", True, ["It rained", "The river rose"]),
    ],
)
def test_only_a_sentence_that_was_cut_off_is_dropped(text, finished, expected):
    assert whole_sentences(Draft(text, finished)) == expected


def test_a_sentence_that_does_not_fit_makes_way_for_one_that_does():
    draft = Draft("It rained all week. The river rose over both of its banks. Schools closed.")
    assert fit([draft], Budget("words", 7)) == ["It rained all week.", "Schools closed."]


def test_every_pass_has_its_say():
    drafts = [Draft("Rain fell. Rivers rose. Roads flooded."), Draft("Crews came. Pumps ran.")]
    assert fit(drafts, Budget("sentences", 3)) == ["Rain fell.", "Rivers rose.", "Crews came."]


def test_a_repeat_is_said_once_but_a_changed_number_is_no_repeat():
    draft = Draft("Sales rose 5% in May. Sales rose 5% in May. Sales rose 9% in June.")
    assert fit([draft], None) == ["Sales rose 5% in May.", "Sales rose 9% in June."]


def test_where_no_sentence_fits_a_clause_is_closed():
    draft = Draft("杭州批准了新的轮渡航线，预计每天运送四千五百名乘客。")
    assert fit([draft], Budget("chars", 13)) == ["杭州批准了新的轮渡航线。"]


def test_a_later_sentence_may_open_the_summary_unless_it_leans_on_a_lost_one():
    draft = Draft("Okafor opened the new ferry line in the rain. She smiled. Crowds came.")
    assert fit([draft], Budget("words", 4)) == ["Crowds came."]


def test_no_sentence_is_broken_off():
    assert fit([Draft("Okafor opened the new ferry line in the rain.")], Budget("words", 4)) == []


def test_topping_up_adds_what_was_not_said():
    spare = ["Heavy rain fell on Monday.", "Schools closed."]
    assert top_up(["Rain fell on Monday."], spare, 2) == ["Rain fell on Monday.", "Schools closed."]


@given(
    st.sampled_from([FERRY, CHINESE]),
    st.integers(5, 400),
    st.booleans(),
    st.sampled_from(["sentences", "words", "chars", "tokens"]),
    st.integers(1, 150),
)
def test_a_budget_is_a_ceiling(text, length, finished, unit, amount):
    budget = Budget(unit, amount)
    assert measure("\n".join(fit([Draft(text[:length], finished)], budget)), budget) <= amount

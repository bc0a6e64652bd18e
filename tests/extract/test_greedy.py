"""How the greedy minds the reader, shown with gains that are set by hand."""

import numpy as np

from gistline.core.budget import Budget
from gistline.extract.batch import Batch
from gistline.extract.compose import compose
from gistline.extract.draft import Draft
from gistline.extract.greedy import Greedy
from gistline.extract.method import FixedGains, MethodSettings
from gistline.extract.plan import make_plan
from gistline.extract.pool import Pool
from gistline.extract.repeats import Repeats
from gistline.text.document import Document


def choose(gains, budget, *, by_clause=False, **settings):
    pool = Pool([Document(("" if by_clause else " ").join(gains))], by_clause=by_clause, trim=True)
    plan = make_plan(pool, budget)
    draft = Draft(pool, plan, Repeats(Batch([pool]), 0, 0.65), None)
    objective = FixedGains(np.array(list(gains.values()), float))
    Greedy(objective, np.arange(len(pool)), draft, MethodSettings(**settings)).run(plan.capacity)
    return compose(pool, draft.scores)[0].splitlines()


FLOOD = {
    "Engineers expected a flood in March.": 1,
    "However, the river stayed low.": 9,
    "Farmers sowed their barley early.": 5,
}


def test_a_sentence_brings_the_one_that_it_answers():
    assert choose(FLOOD, Budget("sentences", 2)) == list(FLOOD)[:2]


def test_or_gives_way_if_there_is_no_room_for_both():
    assert choose(FLOOD, Budget("sentences", 1)) == ["Farmers sowed their barley early."]
    assert choose(FLOOD, Budget("sentences", 1), readable=False) == ["However, the river stayed low."]


def test_a_pronoun_needs_nothing_more_once_its_subject_is_named():
    gains = {
        "The mayor opened a bridge on Monday.": 9,
        "The mayor arrived late by bicycle.": 1,
        "She promised two more crossings.": 8,
    }
    first, _, third, *_ = gains
    assert choose(gains, Budget("sentences", 2)) == [first, third]


def test_half_a_quotation_gives_way():
    gains = {"“The whole valley was lost.": 9, "Nothing is left of it.”": 8, "The flood ruined ten farms.": 4}
    assert choose(gains, Budget("sentences", 1)) == ["The flood ruined ten farms."]


def test_a_near_repeat_is_passed_over():
    gains = {
        "The flood ruined ten farms.": 9,
        "Ten farms were ruined by the flood.": 8,
        "Repairs will take a year.": 1,
    }
    assert choose(gains, Budget("sentences", 2)) == [
        "The flood ruined ten farms.",
        "Repairs will take a year.",
    ]


def test_a_chinese_clause_brings_its_subject_and_is_closed():
    gains = {"市政府修建了新桥，": 1, "并将开通两条公交线路，": 9, "居民出行更加方便。": 2}
    assert choose(gains, Budget("chars", 22), by_clause=True) == ["市政府修建了新桥，并将开通两条公交线路。"]


def test_a_dateline_is_left_out():
    assert choose({"Oslo (Wire) -- The harbour froze overnight.": 1}, Budget("sentences", 1)) == [
        "The harbour froze overnight."
    ]

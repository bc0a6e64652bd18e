"""What users can rely on, whatever the method."""

import itertools
import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from texts import AWKWARD, CHINESE, ENGLISH, made_up_chinese, made_up_english

import gistline
from gistline.text.measure import count_words, estimate_tokens

METHODS = ["salience", "sfext", "textrank", "lead"]
MEASURES = {
    "words": count_words,
    "chars": len,
    "tokens": estimate_tokens,
    "sentences": lambda text: len(text.splitlines()),
}
every_method = pytest.mark.parametrize("method", METHODS)
both_languages = pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["en", "zh"])


@settings(max_examples=400)
@given(
    AWKWARD,
    st.sampled_from(METHODS),
    st.sampled_from(list(MEASURES)),
    st.integers(4, 40),
    st.sampled_from([None, "it 雨水"]),
)
def test_any_text_with_words_gives_exact_ordered_passages_within_budget(text, method, unit, amount, focus):
    assume(len(gistline.Document(text).tokens))
    summary = gistline.summarize(text, method=method, focus=focus, **{unit: amount})
    assert summary.text.strip()
    assert MEASURES[unit](summary.text) <= amount
    assert all(passage.text == text[passage.start : passage.end] for passage in summary.passages)
    assert all(a.end <= b.start for a, b in itertools.pairwise(summary.passages))


@every_method
@both_languages
@pytest.mark.parametrize("unit", ["words", "chars", "tokens"])
def test_a_budget_is_a_ceiling_that_is_mostly_filled(method, text, unit):
    amounts = [round(share * MEASURES[unit](text)) for share in (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.8)]
    fills = [MEASURES[unit](gistline.summarize(text, method=method, **{unit: n}).text) / n for n in amounts]
    assert max(fills) <= 1
    assert sum(fills) / len(fills) >= 0.85


@every_method
@both_languages
@pytest.mark.parametrize("count", [1, 3, 15])
def test_gives_as_many_sentences_as_asked(method, text, count):
    assert len(gistline.summarize(text, method=method, sentences=count).text.splitlines()) == count


@every_method
def test_repeats_are_chosen_once_but_different_sentences_are_all_there_to_choose(method):
    different = [
        f"The pump in the {room} room broke down again last night." for room in ("north", "south", "east")
    ]
    text = " ".join([different[0]] * 600 + different)
    assert gistline.summarize(text, method=method, sentences=5).text.splitlines() == different


@every_method
@both_languages
def test_text_within_its_budget_comes_back_whole(method, text):
    text = "# " + text + "\n- one more\n"
    for budget in (
        {"words": count_words(text)},
        {"chars": len(text)},
        {"tokens": estimate_tokens(text)},
        {"ratio": 1},
    ):
        assert "".join(gistline.summarize(text, method=method, **budget).text.split()) == "".join(
            text.split()
        )


def test_where_no_sentence_fits_it_gives_a_clause_and_then_a_cut():
    text = "The old mill burned down on Friday, and the village lost its largest employer."
    assert gistline.summarize(text, words=7, method="lead").text == "The old mill burned down on Friday."
    assert gistline.summarize(text, chars=15, method="lead").text == "The old mill"
    assert gistline.summarize(text, ratio=0.001, method="lead").text == "The"


@every_method
def test_chinese_under_a_tight_budget_is_closed_clauses_with_no_spaces(method):
    summary = gistline.summarize(CHINESE, method=method, chars=40)
    assert all(line.endswith("。") and " " not in line for line in summary.text.splitlines())


@every_method
def test_only_prose_is_chosen(method):
    summary = gistline.summarize(
        ENGLISH + "\nFigure 1: Night trains, sleeper carriages and routes.\n", method=method, ratio=0.9
    )
    assert not {"What passengers want", "Figure 1: Night trains, sleeper carriages and routes."} & set(
        summary.text.splitlines()
    )
    assert summary.passages[-1].location.heading == "What would help"


@every_method
def test_a_wrapped_copy_gives_the_same_summary(method):
    wrapped = "\r\n".join(textwrap.fill(line, 60).replace("\n", "\r\n") for line in ENGLISH.split("\n"))
    assert (
        gistline.summarize(wrapped, method=method, chars=500).text
        == gistline.summarize(ENGLISH, method=method, chars=500).text
    )


@pytest.mark.parametrize("method", METHODS[:3])
@pytest.mark.parametrize(
    ("make", "measure", "low", "high"),
    [(made_up_english, count_words, 300, 500), (made_up_chinese, len, 500, 900)],
)
def test_with_no_budget_the_length_suits_the_document(method, make, measure, low, high):
    assert 2 <= len(gistline.summarize(make(30), method=method).text.splitlines()) <= 4
    book = make(1500)
    summary = gistline.summarize(book, method=method)
    assert low <= measure(summary.text) <= high
    assert {4 * passage.start // len(book) for passage in summary.passages} == {0, 1, 2, 3}


@every_method
def test_focus_finds_what_was_asked_for(method):
    assert (
        "Banks are slow to lend" in gistline.summarize(ENGLISH, method=method, focus="Will banks lend?").text
    )
    assert "灰尘堵塞" in gistline.summarize(CHINESE, method=method, focus="灰尘堵塞", chars=60).text
    needle = "Refunds are paid within thirty days."
    book = f"{made_up_english(900)} {needle} {made_up_english(300, seed=1)}"
    assert needle in gistline.summarize(book, method=method, focus="refunds", words=60).text


@every_method
def test_merging_names_sources_and_repeats_nothing(method):
    texts = {"a": ENGLISH, "copy": ENGLISH, "b": made_up_english(25)}
    summary = gistline.summarize(
        [gistline.Document(text, source=name) for name, text in texts.items()], method=method, sentences=8
    )
    assert len(set(summary.text.splitlines())) == 8
    assert {"a", "b"} <= {passage.source for passage in summary.passages}
    assert all(
        texts[passage.source][passage.start : passage.end] == passage.text for passage in summary.passages
    )


def test_a_tokenizer_that_adds_tokens_of_its_own_is_still_obeyed():
    def encode(text):
        return ["<s>", *text.encode(), "</s>"]

    assert 340 <= len(encode(gistline.summarize(ENGLISH, tokens=400, tokenizer=encode).text)) <= 400


def test_keywords_come_with_the_summary():
    assert {"night", "trains"} <= {
        word.lower().removesuffix("s") + "s" * word.startswith("train")
        for word in gistline.summarize(ENGLISH).keywords
    }
    assert "雨水" in gistline.summarize(CHINESE).keywords


def test_another_language_goes_to_a_method_that_needs_no_training():
    text = (
        "Le bateau part à midi. Il est souvent en retard. "
        "Les passagers attendent sur le quai. Personne ne se plaint."
    )
    summary = gistline.summarize(text, sentences=2)
    assert (summary.method, summary.language, len(summary.passages)) == ("sfext", "other", 2)
    assert gistline.summarize(ENGLISH).method == "salience"


@every_method
def test_many_gives_what_one_at_a_time_does(method):
    texts = [
        ENGLISH,
        CHINESE,
        "One line only",
        *(made_up_english(size, size) for size in (3, 40, 500)),
        made_up_chinese(50),
    ]
    assert list(gistline.summarize_many(texts, method=method)) == [
        gistline.summarize(text, method=method) for text in texts
    ]


def test_workers_and_hash_seeds_change_nothing_and_need_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import gistline, texts\n"
        "print(ascii(list(gistline.summarize_many([texts.ENGLISH, texts.CHINESE] * 70, jobs=2))))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.path.dirname(__file__)}  # noqa: PTH120
    printed = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == ascii([gistline.summarize(ENGLISH), gistline.summarize(CHINESE)] * 70)


def test_many_is_lazy_and_reports_a_bad_item_in_its_turn():
    results = gistline.summarize_many(itertools.chain([ENGLISH, " "], itertools.repeat(ENGLISH)))
    assert next(results).text
    with pytest.raises(gistline.InputError, match=r"item 1: .*empty"):
        next(results)
    kinds = map(type, gistline.summarize_many(["", None, ENGLISH], on_error="return"))
    assert list(kinds) == [gistline.InputError, gistline.InputError, gistline.Summary]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("", {}, "empty"),
        ("... ?!", {}, "no words"),
        (b"bytes", {}, "give a string"),
        ([], {}, "empty"),
        (ENGLISH, {"method": "sfxt"}, "unknown method 'sfxt'; did you mean 'sfext'"),
        (ENGLISH, {"method": "sfext", "settings": {"beta": 1}}, "unknown sfext setting 'beta'; choose from"),
        (ENGLISH, {"method": "sfext", "settings": {"redundancy": "inf"}}, "finite"),
        (ENGLISH, {"focus": "?"}, "focus has no words"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named(source, options, cause):
    with pytest.raises(gistline.GistlineError, match=cause):
        gistline.summarize(source, **options)


def test_summarizing_imports_nothing_heavy():
    code = "import gistline, sys; gistline.summarize('It rains. We stay in.'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"torch", "scipy", "sklearn", "lxml", "jinja2", "loky"} & set(loaded)


def test_quoted_mail_loses_its_marks_but_a_sign_stays():
    mail = "I agree.\n> The lease ends in June and the\n> rent goes up.\n>\n> > The dock is\n> > broken.\n"
    summary = gistline.summarize(mail, sentences=3)
    assert summary.text == "I agree.\nThe lease ends in June and the rent goes up.\nThe dock is broken."
    assert summary.passages[2].text == "The dock is\n> > broken."
    assert (
        gistline.summarize("We kept patients with\n> 50% stenosis.").text
        == "We kept patients with > 50% stenosis."
    )


def test_in_a_chat_a_full_stop_is_no_merit():
    turns = [
        "maya: the checkout page fails for a third of users since the deploy",
        "joe: oh dear me, right, looking.",
        "joe: the new tax service makes the checkout page time out",
        "ravi: roll back the deploy of the tax service",
        "maya: the checkout page works for users again",
    ]
    assert turns[1] not in gistline.summarize("\n".join(turns), method="sfext", sentences=2).text


def test_a_taiwanese_dateline_is_left_out():
    assert (
        gistline.summarize("【記者林小明／台北報導】捷運新路線今日正式通車。", sentences=1).text
        == "捷運新路線今日正式通車。"
    )

import pytest
from articles import CHINESE, FERRY, long_report

import gistline
from gistline.core.errors import InputError, ModelError, OptionError
from gistline.generate import rewriter
from gistline.generate.generator import Draft, FirstStage, TooLongError
from gistline.text.measure import count_words


class Echo:
    """Writes what it reads, unless `answer` is changed."""

    languages = frozenset({"en"})
    first_stage = FirstStage("sfext")
    context = 100
    longest = 40
    takes_instructions = False
    count = staticmethod(count_words)

    def __init__(self):
        self.calls = []
        self.answer = lambda request: Draft(request.text)

    def generate(self, requests):
        self.calls.append(requests)
        return [self.answer(request) for request in requests]


@pytest.fixture
def model(monkeypatch):
    echo = Echo()
    monkeypatch.setattr(rewriter, "load_generator", lambda *_: echo)
    return echo


def summarize(source, **options):
    return gistline.summarize(source, model="echo", **options)


def test_the_result_says_what_the_model_read_and_wrote(model):
    model.answer = lambda _: Draft("Marlow approved a ferry line. It was designed by Rossi.")
    summary = summarize(FERRY)
    ((request,),) = model.calls
    assert request.text.splitlines() == [passage.text for passage in summary.passages]
    assert summary.share_seen == pytest.approx(count_words(request.text) / count_words(FERRY), abs=1e-4)
    assert 0.85 * model.context <= count_words(request.text) <= model.context
    assert summary.text == "Marlow approved a ferry line.\nIt was designed by Rossi."
    assert (summary.model, summary.method) == ("echo", "sfext")
    assert [bool(sentence.doubts) for sentence in summary.generated] == [False, True]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("The ferry sank.", {}),
        (FERRY, {"words": 500}),
        (FERRY, {"ratio": 1}),
        (FERRY, {"tokens": 2000}),
        (FERRY, {"sentences": 13}),
    ],
)
def test_text_too_short_to_shorten_comes_back_as_it_is(model, text, options):
    summary = summarize(text, **options)
    assert summary.text.split() == text.split()
    assert (summary.model, model.calls) == (None, [])


def test_an_unknown_language_is_refused_with_the_alternative(model):
    with pytest.raises(ModelError, match="echo doesn't know Chinese; leave the model out"):
        summarize(CHINESE)


def test_a_large_budget_is_filled_in_passes_over_the_whole_text(model):
    text = long_report(1000)
    summary = summarize(text, words=200)
    (requests,) = model.calls
    assert len(requests) == 5
    assert all(
        request.words <= model.longest and count_words(request.text) <= model.context for request in requests
    )
    assert 170 <= count_words(summary.text) <= 200
    assert summary.generated[-1].support[0].start > 0.5 * len(text)


def test_with_no_budget_a_long_document_gets_a_long_summary(model):
    assert 300 <= count_words(summarize(long_report(2500)).text) <= 500


def test_too_few_sentences_are_topped_up_from_the_source(model):
    model.answer = lambda _: Draft("Marlow gets a ferry.")
    first, *others = summarize(FERRY, sentences=3).text.splitlines()
    assert first == "Marlow gets a ferry."
    assert [line in FERRY for line in others] == [True, True]


def test_a_focus_narrows_a_text_that_would_have_fitted(model):
    model.context = 10_000
    summary = summarize(long_report(100), focus="gate77")
    assert "gate77" in summary.text
    assert summary.share_seen < 0.15


def test_merged_documents_are_each_read_apart_and_traced(model):
    summary = summarize([FERRY, long_report(12)])
    assert all(
        request.text.count("gate") in (0, len(request.text.splitlines())) for request in model.calls[0]
    )
    assert {sentence.support[0].document for sentence in summary.generated} == {0, 1}


def test_the_first_stage_is_the_models_own_unless_one_is_given(model):
    model.first_stage = FirstStage("textrank", routing="truncate")
    assert summarize(FERRY).method == "truncate"
    assert summarize(FERRY, settings={"model.routing": "extract"}).method == "textrank"
    assert summarize(FERRY, method="lead").method == "lead"


def test_a_text_that_proves_too_long_is_shortened_again(model):
    model.answer = lambda request: (
        Draft(request.text) if count_words(request.text) < 40 else TooLongError("full")
    )
    assert 0 < summarize(FERRY).share_seen < 40 / count_words(FERRY)


def test_one_documents_fault_spares_the_rest_of_its_batch(model):
    model.answer = lambda request: ModelError("no") if "gate" in request.text else Draft("A ferry is coming.")
    texts = [FERRY, "", long_report(20), CHINESE, FERRY]
    results = list(gistline.summarize_many(texts, model="echo", on_error="return"))
    assert list(map(type, results)) == [
        gistline.Summary,
        InputError,
        ModelError,
        ModelError,
        gistline.Summary,
    ]
    assert len(model.calls) == 1


def test_a_model_that_writes_nothing_gives_way_to_the_method(model):
    model.answer = lambda _: Draft("")
    assert summarize(FERRY, words=40) == gistline.summarize(FERRY, method="sfext", words=40)


def test_a_bad_setting_is_named(model):
    with pytest.raises(OptionError, match="routing"):
        summarize(FERRY, settings={"model.routing": "sideways"})

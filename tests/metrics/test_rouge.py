import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gistline.metrics.rouge as rouge_module
from gistline.core.errors import InputError, OptionError
from gistline.core.summary import Summary
from gistline.metrics.rouge import METRICS, rouge


def triple(score):
    return score.precision, score.recall, score.f1


def test_a_worked_example():
    scores = rouge("the cat sat on the mat", "the cat lay on a mat today")

    assert triple(scores["rouge1"]) == pytest.approx((4 / 6, 4 / 7, 8 / 13))
    assert triple(scores["rouge2"]) == pytest.approx((1 / 5, 1 / 6, 2 / 11))
    assert triple(scores["rouge3"]) == (0, 0, 0)
    assert triple(scores["rougeL"]) == pytest.approx((4 / 6, 4 / 7, 8 / 13))
    # Six skip-bigrams among the, cat, on and mat, and the unigrams but the last.
    assert triple(scores["rougeSU4"]) == pytest.approx((9 / 20, 9 / 26, 18 / 46))


def test_rouge_l_takes_the_union_over_sentences_unless_asked():
    summary, reference = "w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5"
    assert rouge(summary, reference)["rougeL"].recall == pytest.approx(4 / 5)

    swapped = ("c d\na b", "a b\nc d")
    assert rouge(*swapped)["rougeL"].f1 == 1
    assert rouge(*swapped, level="sentence")["rougeL"].f1 == 0.5
    assert "L:summary-level" in rouge(*swapped)["rougeL"].signature
    assert "L:sentence-level" in rouge(*swapped, level="sentence")["rougeL"].signature


def test_stems_and_irregular_forms_match():
    pair = ("Children walked", "child walking")
    assert rouge(*pair)["rouge2"].f1 == 1
    assert rouge(*pair, stem=False)["rouge1"].f1 == 0


def test_several_references_are_pooled_or_the_best_is_taken():
    pooled = rouge(["a b"], [["a b c d", "a x"]])["rouge1"]
    assert (pooled.precision, pooled.recall) == (3 / 4, 3 / 6)
    assert pooled.signature.startswith("refs:2|combine:pooled|")
    assert rouge(["a b"], [["a x y z", "a b c"]], combine="best")["rouge1"].recall == 2 / 3


def test_a_set_without_line_breaks_is_split_and_says_so():
    summary, reference = "The river rose. Mayor Lee left town.", "Mayor Lee left town.\nThe river rose."
    split, whole = (rouge(summary, reference, split=flag)["rougeL"] for flag in (True, False))
    reversed_pair = (rouge(reference, summary + "\n", split=flag)["rougeL"] for flag in (True, False))

    assert (split.f1, "split:summaries|" in split.signature) == (1, True)
    assert "split:none" in whole.signature
    assert ["split:references" in score.signature for score in reversed_pair] == [True, False]
    one_line = reference.replace("\n", " ")
    assert rouge(summary, one_line)["rougeL"].f1 == 1
    assert rouge(summary, one_line, split=False)["rougeL"].f1 == pytest.approx(4 / 7)


def test_one_line_break_in_a_set_means_that_the_rest_are_single_sentences():
    summaries = ["The river rose. Mayor Lee left town.", "a\nb"]
    references = ["Mayor Lee left town. The river rose.", "a\nb"]
    assert rouge(summaries, references)["rougeL"].documents.f1.tolist() == pytest.approx([4 / 7, 1])


def test_chinese_is_scored_by_character_or_by_word():
    pair = ("今天天气很好。", "今天天气不错！")
    assert rouge(*pair)["rouge1"].f1 == pytest.approx(4 / 6)
    assert rouge(*pair)["rouge2"].f1 == pytest.approx(3 / 5)
    assert rouge("今 天 天气 很好", pair[1])["rouge2"].f1 == pytest.approx(3 / 5)
    assert rouge("北京欢迎你", "北方欢迎你", tokenizer="word")["rouge1"].f1 == pytest.approx(2 / 3)


def test_each_document_of_a_mixed_set_gets_its_own_tokenizer():
    score = rouge(["café", "天气", "Новые меры"], ["caf", "天空", "новые цены"])["rouge1"]
    assert score.documents.f1.tolist() == [1, 0.5, 0.5]
    assert "tok:char+perl" in score.signature


def test_empty_texts_score_zero():
    scores = rouge(["", "a b", "...", "a b"], ["a b", "", "?", "a b"])
    assert scores["rouge2"].documents.f1.tolist() == [0, 0, 0, 1]
    assert all(triple(score) == (0, 0, 0) for score in rouge("", "").values())


def test_summaries_and_iterators_are_accepted():
    summary = Summary("a b", (), "lead", "en")
    assert rouge(iter([summary]), np.array(["a b"]))["rouge1"].f1 == 1


@pytest.mark.parametrize(
    ("summaries", "references", "message"),
    [
        (["a", "b"], ["a"], "2 summaries but 1 references"),
        ("a", ["a", "b"], "one list of references"),
        ([], [], "nothing to score"),
        (["a"], [[]], "summary 1 has no reference"),
        (["a", None], ["a", "b"], "item 2 of the summaries is NoneType"),
        (["a"], [float("nan")], "is float"),
        ({"id": "a"}, {"id": "a"}, "a dict won't do"),
        ("a " * 20_001, "a " * 20_001, "400,000,000 at most"),
    ],
    ids=range(8),
)
def test_bad_input_is_named(summaries, references, message):
    with pytest.raises(InputError, match=message):
        rouge(summaries, references, split=False)


def test_an_unknown_option_is_named():
    with pytest.raises(OptionError, match="tokenizer"):
        rouge("a", "a", tokenizer="chars")


def plain_units(tokens, metric):
    if metric == "rougeSU4":
        skips = [(a, b) for place, a in enumerate(tokens) for b in tokens[place + 1 : place + 6]]
        return Counter(tokens[:-1] + skips)
    size = int(metric[-1])
    return Counter(tuple(tokens[place : place + size]) for place in range(len(tokens) - size + 1))


def plain_lcs(reference, summary):
    """The places in `reference` of the subsequence that ROUGE-1.5.5 picks."""
    table = [[0] * (len(summary) + 1) for _ in range(len(reference) + 1)]
    for i, a in enumerate(reference):
        for j, b in enumerate(summary):
            table[i + 1][j + 1] = table[i][j] + 1 if a == b else max(table[i][j + 1], table[i + 1][j])
    places, i, j = set(), len(reference), len(summary)
    while i and j:
        if reference[i - 1] == summary[j - 1]:
            i, j = i - 1, j - 1
            places.add(i)
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return places


def plain_f1(summary, reference, metric):
    if metric == "rougeL":
        ours, theirs = Counter(summary.split()), Counter(reference.split())
        marked = Counter(
            sentence[place]
            for sentence in map(str.split, reference.split("\n"))
            for place in set().union(*(plain_lcs(sentence, line.split()) for line in summary.split("\n")))
        )
        hits = marked & ours
    else:
        ours, theirs = plain_units(summary.split(), metric), plain_units(reference.split(), metric)
        hits = ours & theirs
    return 2 * hits.total() / max(1, ours.total() + theirs.total())


texts = st.text("abcd\n", max_size=90).map(lambda letters: re.sub("(.)", r"\1 ", letters))


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
def test_the_arrays_equal_a_plain_transcription(pairs):
    scores = rouge(*zip(*pairs, strict=True), split=False)
    for metric in METRICS:
        assert scores[metric].documents.f1.tolist() == pytest.approx(
            [plain_f1(*pair, metric) for pair in pairs]
        )


@given(st.text(), st.text())
def test_any_unicode_scores_from_zero_to_one(summary, reference):
    for tokenizer in ("auto", "char"):
        assert all(0 <= score.f1 <= 1 for score in rouge(summary, reference, tokenizer=tokenizer).values())


def test_scores_do_not_depend_on_the_batches(monkeypatch):
    random = np.random.default_rng(0)
    words = np.array([f"w{number}" for number in range(3000)] + ["\n"] * 60)
    texts = [" ".join(random.choice(words, size)) for size in random.integers(0, 4000, 12)]
    whole = rouge(texts[:6], texts[6:], split=False)
    assert whole["rouge2"].documents.f1.tolist() == pytest.approx(
        [plain_f1(*pair, "rouge2") for pair in zip(texts[:6], texts[6:], strict=True)]
    )

    monkeypatch.setattr(rouge_module, "_CHARACTERS_AT_ONCE", 50_000)
    monkeypatch.setattr(rouge_module, "_TOKENS_AT_ONCE", 1)
    assert rouge(texts[:6], texts[6:], split=False) == whole

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_generators import VARIANTS, VOCABULARY, random_network, source_of, torch

from gistline.generate.beam import Limits, Search, Wording, beam_search
from gistline.nn.symbols import END, PAD, SENTENCE_END, START, UNKNOWN

ARTICLES = ["abxf\naxbyc\n", "gy\n", "cxyz\nzab\n"]


def apt_to_end(variant, seed=0):
    network = random_network(variant, seed)
    network.word_biases.data[[END, SENTENCE_END]] += 1.5
    return network


@torch.no_grad()
def greedy(network, article, most):
    memory = network.encode(source := source_of(article))
    state, outputs = network.start(memory), [START]
    while len(outputs) <= most and outputs[-1] != END:
        probabilities, state = network.step(memory, state, torch.tensor([outputs[-1:]]))
        choices = {*range(END, VOCABULARY.written), *source.outputs[0].tolist()}
        choices -= {SENTENCE_END} if outputs[-1] == SENTENCE_END else {END}
        choices -= {SENTENCE_END} if outputs[-1] == START else set()
        outputs.append(max(choices, key=probabilities[0, 0].__getitem__))
    last_end = max((n for n, output in enumerate(outputs) if output == SENTENCE_END), default=most)
    return outputs[1 : last_end + 1], outputs[-1] in (END, SENTENCE_END)


@pytest.mark.parametrize("variant", VARIANTS)
def test_beam_one_equals_greedy(variant):
    network = apt_to_end(variant)
    found = beam_search(network, source_of(*ARTICLES), [Limits(0, 12)] * 3, Search(beam=1, no_repeat=0))
    assert [best[1:] for best in found] == [greedy(network, article, 12) for article in ARTICLES]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_article_gets_the_same_summary_alone_and_in_a_batch(variant):
    network, limits = apt_to_end(variant), [Limits(6, 14), Limits(0, 4), Limits(0, 20, sentences=2)]
    search = Search(coverage_penalty=0.3)
    together = beam_search(network, source_of(*ARTICLES), limits, search)
    for article, limit, best in zip(ARTICLES, limits, together, strict=True):
        (alone,) = beam_search(network, source_of(article), [limit], search)
        assert (alone.outputs, alone.score) == (best.outputs, pytest.approx(best.score, abs=1e-4))


@pytest.mark.parametrize(("alpha", "beta"), [(0, 0), (0.9, 0), (6, 0), (6, 2)])
def test_a_wide_beam_finds_the_best_summary_under_both_penalties(alpha, beta):
    network, source = apt_to_end("lstm-coverage"), source_of("ax")
    words = source.outputs[0].tolist()

    def score(outputs):
        memory, total = network.encode(source), 0.0
        state = network.start(memory)
        for previous, output in zip([START, *outputs], [*outputs, END], strict=True):
            probabilities, state = network.step(memory, state, torch.tensor([[previous]]))
            total += probabilities[0, 0, output].log().item()
        excess = sum(max(1, covered) for covered in state["covered"].flatten().tolist()) - 2
        return (total - beta * excess) / ((5 + len(outputs) + 1) / 6) ** alpha

    candidates = [[*some, SENTENCE_END] for length in (1, 2, 3) for some in product(words, repeat=length)]
    candidates += [[first, SENTENCE_END, second, SENTENCE_END] for first, second in product(words, repeat=2)]
    search = Search(beam=64, length_penalty=alpha, coverage_penalty=beta, no_repeat=0)
    (best,) = beam_search(
        network, source, [Limits(0, 4)], search, Wording(torch.zeros(VOCABULARY.written, dtype=torch.bool))
    )
    assert best.outputs == max(candidates, key=score)
    assert best.score == pytest.approx(score(best.outputs), abs=1e-4)


@settings(max_examples=25)
@given(
    st.sampled_from(list(VARIANTS)),
    st.integers(0, 99),
    st.integers(1, 5),
    st.integers(0, 12),
    st.integers(0, 3),
)
def test_every_summary_keeps_the_rules(variant, seed, beam, least, sentences):
    network = apt_to_end(variant, seed)
    network.word_biases.data[[PAD, UNKNOWN, START]] += 10
    limits = [Limits(least, 20, sentences)] * 3
    for article, best in zip(
        ARTICLES, beam_search(network, source_of(*ARTICLES), limits, Search(beam)), strict=True
    ):
        text = "".join(VOCABULARY.decode(best.outputs, article))
        assert set(text) <= set("abcde\n" + (article if network.copies else ""))
        assert 0 < len(text) <= 20
        assert "\n\n" not in "\n" + text
        trigrams = [line[n : n + 3] for line in text.split() for n in range(len(line) - 2)]
        assert len(trigrams) == len(set(trigrams))
        if best.finished and len(text) < 20:
            assert text.endswith("\n")
            assert text.count("\n") == sentences if sentences else len(text) >= least


def test_a_high_splice_penalty_leaves_only_the_sources_own_sentences():
    network, article = apt_to_end("lstm-copy"), "axf\nycz\n"

    def sentences(penalty):
        (best,) = beam_search(network, source_of(article), [Limits(0, 20, 2)], Search(splice_penalty=penalty))
        return set("".join(VOCABULARY.decode(best.outputs, article)).split())

    assert sentences(20) == {"axf", "ycz"} != sentences(0)


def test_hyphens_are_not_counted_in_a_trigram():
    network, article = random_network("lstm-copy"), "xayazfayaz\n"  # with a for the hyphen: x-y-z f-y-z
    script = iter(VOCABULARY.encode_summary(article, article) * 2)

    def step(memory, state, previous):
        return torch.nn.functional.one_hot(torch.tensor([[next(script)]]), 21).float(), state

    network.step = step
    aware, unaware = (
        "".join(
            VOCABULARY.decode(
                beam_search(network, source_of(article), [Limits(0, 11)], Search(1), wording)[0].outputs,
                article,
            )
        )
        for wording in (Wording(hyphen=VOCABULARY.written_id("a")), Wording())
    )
    assert aware == article
    assert unaware.startswith("xayazfay")
    assert not unaware.startswith("xayazfaya")


def test_a_model_that_loops_is_stopped_only_by_blocking():
    network = random_network("lstm-attention")
    network.word_biases.data[VOCABULARY.words.index("a")] += 20
    looping, blocked = (
        "".join(
            VOCABULARY.decode(beam_search(network, source_of("ab"), [Limits(0, 8)], search)[0].outputs, "ab")
        )
        for search in (Search(beam=1, no_repeat=0), Search(beam=1))
    )
    assert looping == "a" * 8
    assert blocked.startswith("aaa")
    assert "aaaa" not in blocked

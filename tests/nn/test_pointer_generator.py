import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_generators import VARIANTS, VOCABULARY, random_network, source_of, targets_of, torch

from gistline.nn.classifier import Classifier
from gistline.nn.symbols import START, UNKNOWN

every_variant = pytest.mark.parametrize("variant", VARIANTS)
texts = st.text("abfgxy\n", min_size=1, max_size=12)
ARTICLES, SUMMARIES = ["abxfaxbxfayc", "gy", "cxyzzab"], ["bxfaxbxfz", "yge", "z"]


def step_by_step(network, source, targets):
    """The distribution [B, T, outputs] and the attention [B, T, S] at each step, by the decoding path."""
    memory = network.encode(source)
    state, previous = network.start(memory), torch.full((len(targets), 1), START)
    distributions, attentions = [], []
    for target in targets.split(1, 1):
        before = state["covered"]
        distribution, state = network.step(memory, state, previous)
        distributions.append(distribution)
        attentions.append(state["covered"] - before)
        previous = target
    return torch.cat(distributions, 1), torch.cat(attentions, 1)


def as_learnt(network, targets):
    return targets if network.copies else targets.masked_fill(targets >= network.written, UNKNOWN)


@every_variant
def test_distributions_sum_to_one_and_padding_gets_no_attention(variant):
    source = source_of(*ARTICLES)
    words, weights = step_by_step(random_network(variant), source, targets_of(ARTICLES, SUMMARIES))
    assert torch.allclose(words.sum(-1), torch.tensor(1.0))
    assert torch.allclose(weights.sum(-1), torch.tensor(1.0))
    assert not weights[1, :, 2:].any()
    assert not words[1, :, VOCABULARY.written + 2 :].any()


@every_variant
@settings(max_examples=10)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=3))
def test_the_training_path_equals_step_by_step_decoding(variant, pairs):
    articles, summaries = zip(*pairs, (ARTICLES[0], SUMMARIES[0]), strict=True)
    network, source = random_network(variant), source_of(*articles)
    targets = as_learnt(network, targets_of(articles, summaries))
    losses = network(source, targets)
    words, weights = step_by_step(network, source, targets)
    likelihood = -words.gather(2, targets[..., None])[..., 0].log() * (targets > 0)
    coverage = torch.minimum(weights, weights.cumsum(1) - weights).sum(-1) * (targets > 0)
    torch.testing.assert_close(losses.likelihood, likelihood, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(losses.coverage, coverage, atol=1e-4, rtol=1e-4)
    parameters = list(network.parameters())
    fast = torch.autograd.grad((losses.likelihood + losses.coverage).sum(), parameters)
    slow = torch.autograd.grad((likelihood + coverage).sum(), parameters)
    torch.testing.assert_close(fast, slow, atol=2e-3, rtol=2e-3)


@every_variant
def test_padding_changes_nothing(variant):
    network = random_network(variant)
    together = network(source_of(*ARTICLES), targets_of(ARTICLES, SUMMARIES))
    for row, (article, summary) in enumerate(zip(ARTICLES, SUMMARIES, strict=True)):
        alone = network(source_of(article), targets_of([article], [summary]))
        for padded, plain in zip(together, alone, strict=True):
            torch.testing.assert_close(padded[row, : len(summary) + 1], plain[0], atol=1e-5, rtol=1e-5)
            assert not padded[row, len(summary) + 1 :].any()


def test_the_first_step_follows_the_papers_formulas():
    network, source = random_network("lstm-coverage"), source_of("axbx")
    core, memory = network.core, network.encode(source)
    h, covered = memory.states[0], torch.tensor([0.5, 0.0, 1.5, 0.2])
    y = network.embedding.weight[START] * network.scale
    s = core.decoder(y[None], tuple(memory.initial[0, :, None]))[0][0]
    layer = core.attention
    a = (torch.tanh(layer.key(h) + layer.query(s) + covered[:, None] * layer.coverage) @ layer.score).softmax(
        0
    )
    p_vocab = (network.word_weights @ network.mix(torch.cat([s, a @ h])) + network.word_biases).softmax(0)
    p_gen = network.gate(torch.cat([s, a @ h, y])).sigmoid()[0]

    state = network.start(memory) | {"covered": covered[None, None]}
    words = network.step(memory, state, torch.tensor([[START]]))[0][0, 0]
    word_a, word_x = source.outputs[0, :2]
    torch.testing.assert_close(words[word_a], p_gen * p_vocab[word_a] + (1 - p_gen) * a[0])
    # Outside the vocabulary, and there twice.
    torch.testing.assert_close(words[word_x], (1 - p_gen) * (a[1] + a[3]))
    torch.testing.assert_close(words[word_a + 2], p_gen * p_vocab[word_a + 2])


@every_variant
def test_saturated_weights_give_a_finite_loss_and_gradient(variant):
    network = random_network(variant)
    for parameter in network.parameters():
        parameter.data *= 30
    loss = sum(network(source_of(*ARTICLES), targets_of(ARTICLES, SUMMARIES))).sum()
    assert all(
        part.isfinite().all() for part in (loss, *torch.autograd.grad(loss, list(network.parameters())))
    )


def test_smoothing_mixes_in_the_cross_entropy_against_uniform_targets():
    network, source, targets = random_network("gru-attention"), source_of("abc"), targets_of(["abc"], ["cad"])
    scores = step_by_step(network, source, targets)[0][0, :, : VOCABULARY.written].log()
    expected = torch.nn.functional.cross_entropy(scores, targets[0], reduction="none", label_smoothing=0.1)
    torch.testing.assert_close(network(source, targets, smoothing=0.1).likelihood[0], expected)


def test_the_path_that_a_gpu_takes_gives_the_same_losses(monkeypatch):
    network, batch = random_network("lstm-copy"), (source_of(*ARTICLES), targets_of(ARTICLES, SUMMARIES))
    on_cpu = network(*batch)
    monkeypatch.setattr(torch.Tensor, "is_cpu", False)
    torch.testing.assert_close(network(*batch), on_cpu)


def test_the_classifier_adds_the_mean_forward_and_backward_states():
    network, classifier = random_network("gru-copy"), Classifier(12, 3)
    states = network.encode(source_of("gy")).states[0]
    expected = classifier.layer(states[:, :6].mean(0) + states[:, 6:].mean(0)).log_softmax(0)
    torch.testing.assert_close(classifier(network.encode(source_of(*ARTICLES)))[1], expected)

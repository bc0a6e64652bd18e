import pytest
from needs import needs_module

torch = needs_module("torch")

from gistline.nn import word_layer
from gistline.nn.word_layer import WordLayer


@pytest.mark.parametrize(("cached", "size"), [(1, 1), (35, 1), (35, 100), (10_000, 1)])
def test_blocks_give_the_plain_log_softmax_and_its_gradients(monkeypatch, cached, size):
    monkeypatch.setattr(word_layer, "CACHED_SCORES", cached)
    random = torch.Generator().manual_seed(0)
    inputs = [torch.randn(shape, generator=random).requires_grad_() for shape in ((5, 4), (23, 4), (23,))]
    features, weights, biases = inputs[0] * size, *inputs[1:]
    words, importance = torch.tensor([0, 22, 7, 7, 13]), torch.arange(5.0)
    ours = WordLayer(features, weights, biases).log_probabilities(words)
    plain = (features @ weights.T + biases).log_softmax(1)[range(5), words]
    found, expected = (
        (value, torch.autograd.grad(value @ importance, inputs, retain_graph=True)) for value in (ours, plain)
    )
    torch.testing.assert_close(found, expected, atol=1e-4 * size, rtol=1e-4)

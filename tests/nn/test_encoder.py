import pytest
from needs import needs_module

torch = needs_module("torch")

from gistline.nn.encoder import CELLS, RecurrentEncoder


@pytest.mark.parametrize("cell", CELLS)
def test_it_equals_pytorchs_bidirectional_layer_on_each_text_alone(cell):
    encoder, reference = RecurrentEncoder(cell, 4, 3), CELLS[cell](4, 3, bidirectional=True)
    leftward = {f"{name}_reverse": weight for name, weight in encoder.leftward.state_dict().items()}
    reference.load_state_dict(encoder.rightward.state_dict() | leftward)
    lengths, embedded = [5, 1, 3], torch.randn(3, 5, 4)
    states, finals = encoder(embedded, torch.arange(5) < torch.tensor(lengths)[:, None])
    for row, length in enumerate(lengths):
        expected, last = reference(embedded[row, :length])
        torch.testing.assert_close(states[row, :length], expected)
        torch.testing.assert_close(finals[row], (last[0] if cell == "lstm" else last).flatten())

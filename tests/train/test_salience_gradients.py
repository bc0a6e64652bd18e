import numpy as np
import pytest
from texts import made_up_english

from gistline.extract.salience import network
from gistline.read.corpus import Row
from gistline.train.salience_examples import make_examples, survey
from gistline.train.salience_gradients import backward, initial_weights, loss_of


def test_gradients_equal_finite_differences():
    text = made_up_english(5, vocabulary=20)
    rows = [Row(1, "row 1", text=text, summaries=(text[40:160],))]
    known, _ = survey(rows, 10, 1)
    (example,) = make_examples(rows, known)
    random = np.random.default_rng(0)
    weights = initial_weights(network.shapes(len(known.terms), 3, 5, 2), random)
    weights = {name: array + random.normal(0, 0.05, array.shape) for name, array in weights.items()}

    tape, gradients = [], {name: np.zeros_like(array) for name, array in weights.items()}
    _, error = loss_of(network.forward(weights, example.inputs, tape), example)
    backward(weights, example.inputs, tape, error, gradients)

    for name, array in weights.items():
        direction = random.normal(0, 1e-7, array.shape)
        up, down = (
            loss_of(network.forward(weights | {name: array + sign * direction}, example.inputs), example)[0]
            for sign in (1, -1)
        )
        assert (gradients[name] * direction).sum() == pytest.approx((up - down) / 2, rel=1e-4), name

import numpy as np
import pytest

from gistline.experiments.claims import Claim, Estimate, measure, quotient
from gistline.metrics.significance import paired_test


def around(low, high, seed_gap=0.0):
    return Estimate(np.array([(low + high) / 2, *[low] * 500, *[high] * 500]), seed_gap)


@pytest.mark.parametrize(
    ("ours", "reported", "tolerance", "verdict"),
    [
        (around(0.1, 0.9), 0.5, None, "held"),
        (around(0.1, 0.3), 0.5, None, "held, but smaller"),
        (around(-0.1, 0.9), 0.5, None, "can't be told"),
        (around(-0.1, 0.3), 0.5, None, "did not hold"),
        (around(-0.1, 0.3), None, None, "can't be told"),
        (around(-0.3, -0.1), None, None, "did not hold"),
        (around(0.1, 0.9, seed_gap=0.2), 0.5, None, "can't be told"),
        (around(-0.3, -0.1, seed_gap=0.2), None, None, "can't be told"),
        (around(70, 74), 72, 5, "held"),
        (around(60, 70), 72, 5, "can't be told"),
        (around(78, 80), 72, 5, "did not hold"),
        (around(np.nan, np.nan), 0.5, None, "can't be told"),
        (around(np.nan, np.nan), 72, 5, "can't be told"),
    ],
)
def test_verdicts(ours, reported, tolerance, verdict):
    assert Claim("It is so", ours, reported, tolerance).verdict == verdict


def test_a_difference_of_measures_is_paired():
    ours, theirs = np.random.default_rng(0).random((2, 50))
    estimate, expected = Estimate(measure(ours) - measure(theirs)), paired_test(ours, theirs)

    assert estimate.value == pytest.approx(expected.difference)
    assert estimate.interval == pytest.approx(expected.interval)


def test_a_figure_of_no_documents_is_shown_as_missing():
    nothing = measure([0, 0])
    assert Claim("It is so", Estimate(quotient(nothing, nothing))).row()[1:4] == [
        "can't be told",
        "above 0",
        "n/a",
    ]

import numpy as np
import pytest

from gistline.experiments.results import Results
from gistline.metrics.evaluation import evaluate


def test_a_gain_on_some_documents_carries_the_seeds_range_on_those():
    systems = {"full": ["a b", "a b"], "half": ["a x", "a b"], "none": ["x y", "x y"]}
    results = Results(None, [None, None], evaluate(systems, ["a b", "a b"]), {}, ["half", "none"])
    first_only = results.f1("rouge1", np.array([True, False]))

    gain = results.gain(first_only, ("full", "half"), ("full", "none"))

    assert (gain.value, gain.seed_gap) == pytest.approx((75, 50))
    assert results.gain(results.f1("rouge1"), ("full", "half"), retrained=False).bounds == (0, 50)

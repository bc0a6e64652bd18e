import pytest
from needs import needs_module

needs_module("torch")

from gistline.train.optimizer import Optimization


def test_the_rate_rises_then_falls():
    schedule = Optimization(learning_rate=8, warmup=0.2, decay=True)
    assert [schedule.rate_at(step, 10) for step in range(10)] == pytest.approx([4, 8, 8, 7, 6, 5, 4, 3, 2, 1])
    assert {Optimization(learning_rate=8).rate_at(step, 10) for step in range(10)} == {8}

import numpy as np
import pytest

from gistline.core.errors import InputError
from gistline.metrics.significance import bootstrap_interval, paired_test, resampled_means


def test_the_interval_is_that_of_normal_theory_and_repeats():
    values = np.random.default_rng(1).normal(0.4, 0.1, 900)
    margin = 1.96 * values.std() / 30

    assert bootstrap_interval(values) == pytest.approx(
        (values.mean() - margin, values.mean() + margin), abs=margin / 8
    )
    assert bootstrap_interval(values) == bootstrap_interval(values)


def test_columns_are_resampled_together():
    values = np.random.default_rng(2).random((40, 2))
    np.testing.assert_allclose(resampled_means(values)[:, 1], resampled_means(values[:, 1]))


def test_pairing_finds_a_small_gain_among_large_differences_between_documents():
    random = np.random.default_rng(3)
    baseline = random.random(200)

    difference, (low, high), p_value = paired_test(baseline + random.normal(0.01, 0.01, 200), baseline)

    assert 0.007 < low < difference < high < 0.013
    assert p_value == pytest.approx(1 / 1001)


def test_few_documents_give_the_exact_p_value():
    # Two of the eight ways to swap three pairs give a difference as large.
    assert paired_test([0.5, 0.6, 0.7], [0.1, 0.1, 0.1]).p_value == pytest.approx(2 / 8, abs=0.04)
    assert paired_test([0.5, 0.6], [0.5, 0.6]).p_value == 1


def test_equal_systems_are_seldom_told_apart():
    random = np.random.default_rng(4)
    assert sum(paired_test(random.random(30), random.random(30)).p_value < 0.05 for _ in range(40)) <= 6


def test_unequal_counts_are_refused():
    with pytest.raises(InputError, match="2 and 1"):
        paired_test([1, 2], [1])

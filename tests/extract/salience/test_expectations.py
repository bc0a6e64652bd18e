import numpy as np
import pytest

from gistline.extract.batch import Batch
from gistline.extract.pool import Pool
from gistline.extract.salience.expectations import Expectations, ExpectedOverlap
from gistline.text.document import Document


def test_gains_are_the_expected_matches_worked_out_by_hand():
    batch = Batch([Pool([Document("Otter meets otter. Otter swims.")])])
    odds = np.ones((5, 3))  # so "otter" is in the summary, and repeated, with odds 3; all else with odds 1
    objective = ExpectedOverlap(
        Expectations(batch, odds, 2.0, 1.0), np.arange(2), batch.sizes, np.ones(2), 2.0
    )
    otter, other, pair = 0.75, 0.5, 2 * 0.5
    assert objective.gains(slice(None)) == pytest.approx(
        [otter + otter**2 + other + 2 * pair, otter + other + pair]
    )
    objective.add(0)
    assert objective.gains(np.array([1])) == pytest.approx([otter**3 + other + pair])
    assert objective.improves(1)  # 1.92 matches in 2 words, beside 3.81 in 3 + 2

import pytest

import gistline


def test_scores_are_the_pagerank_of_a_star():
    text = "Otters swim daily. Herons wade slowly. Otters, herons and voles share ponds. Voles dig burrows."
    summary = gistline.summarize(
        text, method="textrank", sentences=4, settings={"rounds": 200, "readable": False}
    )
    # From hub = 0.15 + 0.85 · 3 · leaf, leaf = 0.15 + 0.85 · hub / 3.
    hub = (0.15 + 3 * 0.85 * 0.15) / (1 - 0.85**2)
    leaf = 0.15 + 0.85 * hub / 3
    assert [passage.score for passage in summary.passages] == pytest.approx([leaf, leaf, hub, leaf])

from itertools import islice

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gistline.train.batches import batches_per_epoch, shuffled_batches


@given(st.lists(st.integers(0, 50), min_size=1, max_size=150), st.integers(1, 7), st.integers(0, 40))
def test_each_epoch_has_every_example_once_from_wherever_it_is_resumed(lengths, size, start):
    lengths, epoch = np.array(lengths), batches_per_epoch(len(lengths), size)
    batches = [batch.tolist() for batch in islice(shuffled_batches(lengths, size, [1]), 2 * epoch + start)]
    for first in (0, epoch):
        assert sorted(index for batch in batches[first : first + epoch] for index in batch) == list(
            range(len(lengths))
        )
    assert [
        batch.tolist() for batch in islice(shuffled_batches(lengths, size, [1], start), 2 * epoch)
    ] == batches[start:]


def test_batches_hold_like_lengths_and_differ_between_epochs():
    lengths = np.random.default_rng(0).integers(1, 400, 2048)
    batches = list(islice(shuffled_batches(lengths, 16, [0]), 256))
    assert sum(16 * lengths[batch].max() for batch in batches[:128]) < 1.05 * lengths.sum()
    assert not {frozenset(batch) for batch in batches[:128]} & {frozenset(batch) for batch in batches[128:]}

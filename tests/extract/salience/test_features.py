import numpy as np
import pytest
from texts import CHINESE, ENGLISH, made_up_english

from gistline.extract.batch import Batch
from gistline.extract.pool import Pool
from gistline.extract.salience.features import FEATURES, KnownTerms, describe
from gistline.extract.salience.windows import LONGEST, cut_windows
from gistline.text.document import Document

KNOWN = KnownTerms(np.array([0, ord("水"), ord("雨")]), np.array([1.0, 0.5, 0.25]))


def inputs_of(*texts, by_clause=False):
    batch = Batch([Pool([Document(text)], by_clause=by_clause) for text in texts])
    return [inputs for windows in cut_windows(batch) for inputs in describe(windows, KNOWN)]


def test_rows_and_links_of_a_small_text():
    (inputs,) = inputs_of("雨水多。雨停了。")
    assert inputs.features.shape == (6, FEATURES)
    assert inputs.rows.tolist() == [2, 1, 0, 2, 0, 0]
    assert inputs.sentence_sizes.tolist() == [3, 3]
    assert inputs.links.T.tolist() == [
        [0, 1, 2, 3, 4, 5],
        [5, 0, 1, 2, 3, 4],
        [1, 2, 3, 4, 5, 0],
        [3, 1, 2, 0, 4, 5],
    ]


@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_features_depend_neither_on_the_batch_nor_on_the_unit(text):
    (alone,) = inputs_of(text)
    assert np.array_equal(inputs_of("It came first.", text, "It came last.")[1].features, alone.features)
    assert np.array_equal(inputs_of(text, by_clause=True)[0].features, alone.features)


def test_a_book_is_read_in_even_windows_that_miss_nothing():
    book = made_up_english(3500)
    sizes = [len(inputs.rows) for inputs in inputs_of(book)]
    assert sum(sizes) == len(book.split())
    assert LONGEST / 2 < min(sizes) <= max(sizes) < LONGEST + 50

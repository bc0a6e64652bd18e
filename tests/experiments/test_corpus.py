import json

import pytest

from gistline.core.errors import InputError
from gistline.experiments.corpus import checksum, open_splits
from gistline.train.pairs import PairData


def write(path, ids):
    path.write_text(
        "\n".join(json.dumps({"id": key, "text": "A text.", "summary": "A gist."}) for key in ids)
    )
    return path


def ids(root, data=None, test_limit=None):
    splits = open_splits(root, data or PairData(), "own.jsonl", test_limit)
    return {split: [row.id for row in rows] for split, rows in splits.items()}


def test_one_file_is_cut_into_splits_that_share_nothing(tmp_path):
    splits = ids(write(tmp_path / "all.jsonl", range(20)))
    assert splits == {"train": [*range(8), *range(10, 18)], "val": [9, 19], "test": [8, 18]}


def test_a_folder_is_split_by_its_files_names_and_the_test_sample_spans_the_set(tmp_path):
    write(tmp_path / "news.train.jsonl", range(10))
    write(tmp_path / "news.test.jsonl", range(100, 108))
    assert ids(tmp_path, PairData(train_limit=3), 4) == {
        "train": [0, 1, 2],
        "val": [9],
        "test": [100, 102, 104, 106],
    }
    assert ids(tmp_path, test_limit=50)["test"] == list(range(100, 108))


def test_the_papers_own_files_come_first(tmp_path):
    for number, name in enumerate(["a", "b", "own", "other.test"]):
        write(tmp_path / f"{name}.jsonl", [number])
    assert ids(tmp_path, PairData(train="a.jsonl", val="b.jsonl")) == {"train": [0], "val": [1], "test": [2]}


def test_too_few_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match="too few rows"):
        ids(write(tmp_path / "all.jsonl", range(5)))


def test_the_checksum_tells_corpora_apart(tmp_path):
    sums = [
        checksum(open_splits(write(tmp_path / "all.jsonl", range(size)), PairData(), "", None))
        for size in (10, 11, 10)
    ]
    assert sums[0] == sums[2] != sums[1]

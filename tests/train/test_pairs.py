import json

import pytest

from gistline.core.errors import InputError
from gistline.train.job import Job
from gistline.train.pairs import PairData, open_pairs

SHIPPED = PairData(train="en/news.train-*.jsonl", val="en/news.val.jsonl")


def write(path, *summaries):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join(json.dumps({"text": "Text.", "summary": str(summary)}) + "\n" for summary in summaries)
    )


def summaries(root, data=SHIPPED, **job):
    return [[row.summary for row in pairs] for pairs in open_pairs(Job(root, root, **job), data)]


def test_the_configs_paths_are_found_under_the_data_folder(tmp_path):
    for name in ("train-1", "train-0", "val", "test"):
        write(tmp_path / f"en/news.{name}.jsonl", name)
    assert summaries(tmp_path) == [["train-0", "train-1"], ["val"]]


def test_a_data_folder_that_lacks_some_of_them_is_refused(tmp_path):
    write(tmp_path / "en/news.val.jsonl", *range(30))
    with pytest.raises(InputError, match=r"found no en/news\.train"):
        summaries(tmp_path)


def test_every_tenth_row_of_a_users_file_is_held_out(tmp_path):
    write(tmp_path / "own.jsonl", *range(25))
    train, val = summaries(tmp_path / "own.jsonl")
    assert (val, sorted([*train, *val], key=int)) == (["9", "19"], [str(n) for n in range(25)])
    assert summaries(tmp_path / "own.jsonl", PairData(train_limit=2, val_limit=1)) == [["0", "1"], ["9"]]


@pytest.mark.parametrize(
    "names", [("Train.jsonl", "dev.jsonl", "test.jsonl"), ("latest.jsonl", "val/0.jsonl", "test/0.jsonl")]
)
def test_a_users_folder_is_split_by_name_and_its_test_file_is_not_used(tmp_path, names):
    for name in names:
        write(tmp_path / name, name)
    (tmp_path / "README.md").write_text("About this corpus.")
    assert summaries(tmp_path) == [[names[0]], [names[1]]]


def test_files_that_merely_lie_around_are_not_trained_on(tmp_path):
    write(tmp_path / "own.jsonl", *range(25))
    with pytest.raises(InputError, match="as --data"):
        summaries(tmp_path, data_is_named=False)


def test_an_empty_summary_is_refused_with_its_line_unless_skipping_is_asked_for(tmp_path):
    write(tmp_path / "own.jsonl", 0, 1, " ", *range(3, 11))
    with pytest.raises(InputError, match="line 3: the summary is empty"):
        summaries(tmp_path / "own.jsonl")
    assert summaries(tmp_path / "own.jsonl", PairData(skip_empty=True))[1] == ["10"]


def test_too_few_rows_are_refused(tmp_path):
    write(tmp_path / "own.jsonl", *range(9))
    with pytest.raises(InputError, match="too few rows; give at least 10"):
        summaries(tmp_path / "own.jsonl")

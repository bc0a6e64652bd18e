import json
import random

import pytest
from needs import needs_module
from toy_discourse import THINGS

needs_module("torch")
needs_module("accelerate")

from gistline import InputError
from gistline.discourse import parse_discourse
from gistline.train.run import train


def write_rows(path, rows):
    path.write_text("\n".join(json.dumps({"clauses": clauses}) for clauses in rows))
    return path


def test_a_segmenter_learns_which_commas_count(tmp_path):
    chance = random.Random(0)
    rows = []
    for _ in range(100):
        text = "We saw the bridge"
        for thing in chance.sample(THINGS, 3):
            text += chance.choice([f",|plus the {thing}", f", then the {thing}"])
        rows.append(f"{text}.".split("|"))
    data = write_rows(tmp_path / "clauses.jsonl", rows)
    figures = train("segmenter", tmp_path / "out", data=data, settings={"training.batch_size": 8})
    assert figures["accuracy"] == 1
    found = parse_discourse("We saw the inn, then the mill, plus the dock.", segmenter=tmp_path / "out")
    assert [clause.text for clause in found.clauses] == ["We saw the inn, then the mill,", "plus the dock."]


def test_text_without_commas_is_refused(tmp_path):
    with pytest.raises(InputError, match="too few commas"):
        train("segmenter", tmp_path / "out", data=write_rows(tmp_path / "a.jsonl", [["It opened."]] * 5))

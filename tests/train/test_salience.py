import json
import random
import re

import pytest
from texts import CHINESE, made_up_english

import gistline
from gistline.models.folder import MODEL_FILE, load_model, save_model
from gistline.train.run import train
from gistline.train.salience import without_summary

SMALL = {"width": 12, "layers": 1, "batch_size": 2, "learning_rate": 0.02}


def minutes(seed):
    """A text whose summary is the one sentence, somewhere in it, that records a decision."""
    sentences = re.findall(r"\S[^.]*\.", made_up_english(8, seed))
    place = random.Random(seed).randrange(len(sentences))
    sentences[place] = "Resolved that " + sentences[place].lower()
    return {"text": " ".join(sentences), "summary": sentences[place]}


def write_pairs(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    return write_pairs(tmp_path_factory.mktemp("data") / "pairs.jsonl", map(minutes, range(120)))


@pytest.fixture(scope="module")
def folder(pairs):
    train("salience", pairs.parent / "model", data=pairs, settings=SMALL)
    return pairs.parent / "model"


def test_learns_what_the_users_summaries_hold(folder):
    unseen = [minutes(seed) for seed in range(500, 530)]

    def hits(method):
        return sum(
            gistline.summarize(row["text"], method=method, sentences=1).text == row["summary"]
            for row in unseen
        )

    assert hits(folder) >= 27
    assert hits("salience") < 15


def test_a_seed_gives_the_same_model(pairs, folder, tmp_path):
    train("salience", tmp_path, data=pairs, settings=SMALL)
    assert (tmp_path / MODEL_FILE).read_bytes() == (folder / MODEL_FILE).read_bytes()


def test_a_language_that_it_did_not_learn_goes_to_sfext(folder):
    assert gistline.summarize(CHINESE, method=folder).method == "sfext"


def test_never_overwrites_unasked(pairs, folder):
    with pytest.raises(gistline.OutputError, match="already holds a model"):
        train("salience", folder, data=pairs)


def test_a_model_with_an_array_missing_is_refused(folder, tmp_path):
    model = load_model(folder, "salience")
    del model.arrays["links"]
    save_model(tmp_path, "salience", model.info, model.arrays)
    with pytest.raises(gistline.ModelError, match="not a salience model"):
        gistline.summarize("It rains.", method=tmp_path)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([minutes(0)] * 3, "too few rows"),
        ([minutes(0), {"text": "It rains.", "summary": ""}], "line 2: the summary is empty"),
        ([{"text": "It rains."}], "summary"),
        ([{"text": "It rains.", "summary": "Sport"}] * 20, "shares a word"),
    ],
)
def test_bad_pairs_are_named_and_leave_no_model(rows, cause, tmp_path):
    with pytest.raises(gistline.InputError, match=cause):
        train("salience", tmp_path / "model", data=write_pairs(tmp_path / "pairs.jsonl", rows))
    assert not (tmp_path / "model").exists()


def test_an_abstract_is_stripped_from_its_paper():
    assert (
        without_summary("Title\nWe count owls.\nOwls are birds.", "We count owls. Few remain.")
        == "Title\nOwls are birds."
    )

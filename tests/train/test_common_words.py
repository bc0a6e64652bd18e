import json

import pytest

from gistline.core.errors import InputError
from gistline.models.folder import load_model
from gistline.train.run import train


def words_learned(text, folder):
    rows = [json.dumps({"text": text, "summary": "A ferry."})] * 10
    (folder / "rows.jsonl").write_text("\n".join(rows))
    train("common-words", folder / "out", data=folder / "rows.jsonl")
    return load_model(folder / "out", "common words").arrays["words"].tobytes().decode().split()


def test_words_are_told_from_names_by_their_case_inside_sentences(tmp_path):
    assert words_learned("Boats carry Okafor to town. Town boats leave Marlow.", tmp_path) == [
        "boats",
        "carry",
        "leave",
        "to",
        "town",
    ]


def test_an_uncased_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="no capital letters"):
        words_learned("boats carry okafor to town.", tmp_path)

import pytest
from tiny_generators import TOY_SETTINGS, write_toy_corpus

from gistline.core.errors import InputError, OutputError
from gistline.train.run import train

SETTINGS = TOY_SETTINGS | {"training.steps": 6, "training.validate_every": 2, "network.dropout": 0.2}


@pytest.fixture
def corpus(tmp_path):
    return write_toy_corpus(tmp_path / "toy.jsonl", rows=40)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def interrupt(status):
    if (status.stage, status.done) == ("Training", 3):
        raise KeyboardInterrupt


def test_the_saved_config_trains_the_same_model_again(tmp_path, corpus):
    train("laptop", tmp_path / "first", data=corpus, settings=SETTINGS)
    train(tmp_path / "first" / "config.toml", tmp_path / "second", data=corpus)
    assert contents(tmp_path / "first") == contents(tmp_path / "second")
    assert {path.name for path in (tmp_path / "first").iterdir()} == {
        "config.toml",
        "log",
        "model.safetensors",
    }


def test_a_configs_paths_start_from_its_own_folder(tmp_path, corpus):
    (tmp_path / "own.toml").write_text('extends = "laptop"\ndata = {train = "toy.jsonl", val = []}')
    assert train(tmp_path / "own.toml", tmp_path / "model", settings=SETTINGS)["step"] == 6


def test_an_interrupted_multi_task_run_goes_on_to_the_same_bytes(tmp_path, corpus):
    options = {"data": corpus, "settings": SETTINGS | {"classifier.column": "topic"}}
    train("laptop", tmp_path / "unbroken", **options)
    with pytest.raises(KeyboardInterrupt):
        train("laptop", tmp_path / "broken", on_progress=interrupt, **options)
    with pytest.raises(OutputError, match="unfinished run"):
        train("lstm-copy", tmp_path / "broken", **options)
    statuses = []
    train("laptop", tmp_path / "broken", on_progress=statuses.append, **options)
    assert [status.done for status in statuses if status.stage == "Training"] == [3, 4, 5, 6]
    assert contents(tmp_path / "broken") == contents(tmp_path / "unbroken")


def test_a_model_is_replaced_only_when_asked_and_only_by_another(tmp_path, corpus):
    out = tmp_path / "model"
    train("laptop", out, data=corpus, settings=SETTINGS)
    before, other = contents(out), SETTINGS | {"seed": 1}
    with pytest.raises(OutputError, match="already holds a model"):
        train("laptop", out, data=corpus, settings=other)
    with pytest.raises(InputError, match="does not exist"):
        train("laptop", out, data=tmp_path / "gone.jsonl", settings=other, overwrite=True)
    assert contents(out) == before
    train("laptop", out, data=corpus, settings=other, overwrite=True)
    assert contents(out)["model.safetensors"] != before["model.safetensors"]


def test_a_users_own_config_is_not_replaced(tmp_path, corpus):
    (tmp_path / "config.toml").write_text('# mine\nextends = "laptop"')
    with pytest.raises(OutputError, match=r"already holds a config\.toml"):
        train(tmp_path / "config.toml", tmp_path, data=corpus)


def test_a_folder_that_cannot_be_made_is_refused_first(corpus):
    with pytest.raises(OutputError, match="can't write into"):
        train("laptop", corpus / "model", data="unread")

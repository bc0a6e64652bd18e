import tomllib

import pytest
from needs import needs_module

from gistline.core.errors import OptionError
from gistline.train.config import config_text, read_config, shipped_configs
from gistline.train.run import load_config


def test_tables_merge_from_parents_to_child_to_settings(tmp_path):
    (tmp_path / "a.toml").write_text("x = 1\n[t]\na = 1\nb = 1\nc = 1\nlist = [1, 2]")
    (tmp_path / "b.toml").write_text("t.b = 2\nt.c = 2")
    (tmp_path / "c.toml").write_bytes(b'\xef\xbb\xbfextends = ["a.toml", "b.toml"]\r\nt.c = 3\r\n')
    table = read_config(tmp_path / "c.toml", {"t.d": "4", "t.list": '["z"]'})
    assert table == {"x": 1, "t": {"a": 1, "b": 2, "c": 3, "d": "4", "list": ["z"]}}


def test_plus_joins_files_and_shipped_names(tmp_path):
    (tmp_path / "c++.toml").write_text("context = 7")
    table = read_config(f"{tmp_path / 'c++.toml'}+clusters-2")
    assert table == {"context": 7, "classifier": {"clusters": 2}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"task = 'generator'\nseed = = 3", "line 2"),
        (b"extends = 'own.toml'", "extends itself"),
        (b"extends = 'gone.toml'", "no config .*gone.toml"),
        (b"extends = 'lstm-coverge'", "did you mean 'lstm-coverage'"),
        (b"seed = 1", "names no task"),
        (b"task = 'generater'", "did you mean 'generator'"),
        ("task = 'generator'".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(OptionError, match=message):
        load_config(tmp_path / "own.toml")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"training.epoch": "3"}, "training.epoch"),
        ({"training.epochs": "0"}, "training.epochs"),
        ({"training.learning_rate": "inf"}, "learning_rate"),
        ({"network.kind": "rnn"}, "network.kind"),
        ({"network.kind": "transformer"}, "coverage"),
        ({"classifier.clusters": "2", "classifier.column": "topic"}, "keep one"),
        ({"data.train": "[a"}, "data.train"),
        ({"context.size": "3"}, "context"),
    ],
)
def test_a_bad_key_is_named(settings, message):
    needs_module("torch")
    with pytest.raises(OptionError, match=message):
        load_config("lstm-coverage", settings)


@pytest.mark.parametrize("name", shipped_configs())
def test_every_shipped_config_loads_and_survives_being_saved(tmp_path, name):
    needs_module("torch")
    base = "nuclearity" if name.startswith("nuclearity") else "lstm-coverage"
    config = load_config(name if "task" in read_config(name) else f"{base}+{name}")
    (tmp_path / "saved.toml").write_text(config_text(config), encoding="utf-8")
    assert load_config(tmp_path / "saved.toml") == config


def test_the_papers_settings_are_shipped():
    needs_module("torch")
    table = tomllib.loads(config_text(load_config("multi-task")))
    assert (
        table["network"].items()
        >= {"kind": "gru", "embedding": 128, "hidden": 256, "vocabulary": 50_000}.items()
    )
    assert (
        table["training"].items() >= {"optimizer": "adagrad", "learning_rate": 0.15, "batch_size": 16}.items()
    )
    assert (
        table["classifier"].items() >= {"optimizer": "adam", "learning_rate": 0.001, "clusters": 10}.items()
    )

import numpy as np
import pytest
import safetensors.numpy

from gistline.core.errors import ModelError
from gistline.models import folder
from gistline.models.folder import MODEL_FILE, SHIPPED, load_model, read_header, save_model


@pytest.fixture
def saved(tmp_path):
    save_model(tmp_path, "toy", {"size": 3}, {"w": np.arange(6.0).reshape(2, 3).T})
    return tmp_path


def test_round_trip(saved):
    model = load_model(saved, "toy")
    assert model.info == {"size": 3}
    assert model.arrays["w"].tolist() == [[0, 3], [1, 4], [2, 5]]


@pytest.mark.parametrize("damage", [lambda data: data[:-5], lambda data: data[:-1] + b"\x01", lambda _: b""])
def test_damage_is_noticed(saved, damage):
    (saved / MODEL_FILE).write_bytes(damage((saved / MODEL_FILE).read_bytes()))
    with pytest.raises(ModelError, match="damaged"):
        load_model(saved, "toy")


def test_a_foreign_model_is_refused(saved):
    with pytest.raises(ModelError, match="holds a toy model"):
        load_model(saved, "parser")
    safetensors.numpy.save_file({"w": np.zeros(1)}, saved / MODEL_FILE)
    with pytest.raises(ModelError, match="not a Gistline model"):
        load_model(saved, "toy")


def test_a_later_format_asks_for_an_upgrade(saved, monkeypatch):
    monkeypatch.setattr(folder, "FORMAT_VERSION", 0)
    with pytest.raises(ModelError, match="upgrade"):
        load_model(saved, "toy")


def test_shipped_models_load_have_cards_and_configs_and_stay_small():
    for shipped in SHIPPED.iterdir():
        assert load_model(shipped, read_header(shipped).kind).arrays
        assert {file.name for file in shipped.iterdir()} == {MODEL_FILE, "README.md", "config.toml"}
    assert sum(file.stat().st_size for file in SHIPPED.rglob(MODEL_FILE)) <= 30e6

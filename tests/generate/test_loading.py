import pytest

from gistline.core.errors import GistlineError
from gistline.generate.loading import load_generator
from gistline.models.folder import save_model


@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        ("pgab", None, "did you mean 'pgabs'"),
        ("./nowhere", None, "there is no folder './nowhere'"),
        ("127.0.0.1:8080/v1", None, "start a server's URL with http://"),
        (" ", None, "the model is empty"),
        ("pgabs", "llama", "only for a model at a URL"),
        ("weights.gguf", None, "is a file; give the model's folder"),
        ("empty", None, "holds no model"),
        ("ranker", None, "holds a salience model, which writes nothing"),
    ],
)
def test_what_is_no_generator_is_refused_before_anything_is_fetched(
    model, name, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weights.gguf").touch()
    (tmp_path / "empty").mkdir()
    save_model(tmp_path / "ranker", "salience", {}, {})
    with pytest.raises(GistlineError, match=message):
        load_generator(model, name, {})

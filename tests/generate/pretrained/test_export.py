import json

import pytest
from needs import needs_module
from tiny_transformers import WORDS, save_tiny

needs_module("ctranslate2")
needs_module("transformers")

from gistline.core.errors import ModelError
from gistline.generate.generator import Request
from gistline.generate.pretrained.cache import Source, place_of
from gistline.generate.pretrained.converter import convert_once
from gistline.generate.pretrained.translator import PretrainedGenerator


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTLINE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "model"


def load(folder):
    """Converts in this process, which has Transformers imported already."""
    source = Source(str(folder), precision="float32")
    convert_once(source, place_of(source))
    return PretrainedGenerator(str(folder), {"precision": "float32"})


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


@pytest.mark.parametrize(
    ("family", "generation"),
    [
        ("bart", {"forced_bos_token_id": 0}),
        ("mbart", {"forced_bos_token_id": 9}),
        ("pegasus", {}),
        ("t5", {}),
    ],
)
def test_each_family_writes_what_transformers_writes_with_its_own_settings(folder, family, generation):
    model, tokenizer = save_tiny(folder, family, **generation)
    edit(folder / "config.json", task_specific_params={"summarization": {"prefix": "w7 w8 "}})
    text = " ".join(WORDS[10:50])
    written = model.generate(tokenizer("w7 w8 " + text, return_tensors="pt").input_ids, suppress_tokens=[3])
    (draft,) = load(folder).generate([Request(text, "en")])
    assert draft.text == tokenizer.decode(written[0], skip_special_tokens=True)
    assert len(set(draft.text.split())) > 3


def test_the_card_says_which_languages_it_knows(folder):
    save_tiny(folder)
    (folder / "README.md").write_text("---\nlanguage:\n- zh-TW\n- fr\n---\n")
    assert load(folder).languages == {"zh", "other"}


def test_code_in_the_models_folder_is_not_run(folder):
    save_tiny(folder)
    (folder / "custom.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    edit(folder / "config.json", auto_map={"AutoConfig": "custom.Config", "AutoModel": "custom.Model"})
    edit(
        folder / "tokenizer_config.json", auto_map={"AutoTokenizer": ["custom.Tokenizer", "custom.Tokenizer"]}
    )
    load(folder)
    assert not (folder / "ran").exists()


def test_missing_weights_are_not_made_up(folder):
    save_tiny(folder)
    edit(folder / "config.json", decoder_layers=3)
    with pytest.raises(ModelError, match="lacks weights"):
        load(folder)

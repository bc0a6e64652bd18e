import pytest
from articles import CHINESE, FERRY, long_report
from downloads import needs_download
from needs import needs_module

import gistline
from gistline.core.errors import ModelError
from gistline.generate.generator import Request
from gistline.generate.loading import load_generator

needs_module("ctranslate2")
transformers = needs_module("transformers")

T5 = "google-t5/t5-small"


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    needs_download(T5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GISTLINE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def test_an_article_gets_whole_traced_sentences(capfd):
    summary = gistline.summarize(FERRY, model=T5)
    assert "ferry" in summary.text or "line" in summary.text
    assert all(sentence.text.endswith(".") and sentence.support for sentence in summary.generated)
    assert (summary.model, summary.share_seen) == (T5, 1)
    assert capfd.readouterr() == ("", "")


def test_a_long_text_is_fitted_by_the_models_own_tokenizer():
    summary = gistline.summarize(f"{FERRY}\n\n{long_report(300)}", model=T5, words=30)
    read = "summarize: " + " ".join(passage.text for passage in summary.passages)
    assert 450 < len(transformers.AutoTokenizer.from_pretrained(needs_download(T5))(read).input_ids) <= 512
    assert 0 < len(summary.text.split()) <= 30


def test_a_batch_gives_what_each_text_gives_alone():
    texts = [f"{FERRY}\n\n{long_report(sentences)}" for sentences in (4, 11, 40)]
    assert list(gistline.summarize_many(texts, model=T5)) == [
        gistline.summarize(text, model=T5) for text in texts
    ]


def test_a_language_or_script_that_it_lacks_is_refused():
    with pytest.raises(ModelError, match="doesn't know Chinese"):
        gistline.summarize(CHINESE, model=T5)
    (answer,) = load_generator(T5, None, {}).generate([Request("ქალაქმა ახალი ბორანი დაამტკიცა", "other")])
    assert "can't read this script" in str(answer)


def test_a_converted_model_needs_no_download(monkeypatch):
    gistline.summarize("Short.", model=T5)
    monkeypatch.setattr("subprocess.run", None)  # only the converter's process reaches the network
    assert gistline.summarize(FERRY, model=T5, settings={"model.beams": 1}).model == T5

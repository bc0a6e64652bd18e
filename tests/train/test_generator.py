import json
import random

import pytest
from tiny_generators import TOY_SETTINGS, toy_pair, write_toy_corpus

import gistline
from gistline.core.errors import InputError, ModelError
from gistline.generate.pointer import PointerGenerator
from gistline.models.folder import load_model
from gistline.train import examples
from gistline.train.examples import commonest_spellings
from gistline.train.run import train
from gistline.train.shortening import Shortened

WITHOUT_COPYING = ["lstm-attention+small", "gru-attention+small"]
WITH_COPYING = [
    f"{name}+small" for name in ("lstm-copy", "gru-copy", "lstm-coverage", "gru-coverage", "transformer")
]


def rewrite(folder, text):
    return gistline.summarize(text, model=folder, settings={"model.short_text": 0})


@pytest.mark.parametrize("config", [*WITHOUT_COPYING, *WITH_COPYING, "laptop"])
def test_every_variant_learns_a_toy_task_and_copies_words_that_it_never_saw(tmp_path, config):
    copies = config not in WITHOUT_COPYING
    corpus = write_toy_corpus(tmp_path / "toy.jsonl", rare_names=copies)
    settings = TOY_SETTINGS | ({"network.vocabulary": 22} if copies else {"training.steps": 150})
    train(config, tmp_path / "model", data=corpus, settings=settings)
    names = ["McZed", "Xu", "Quill"] if copies else ["Ann", "Cy", "Flo"]
    for pair in map(toy_pair, names, ["farm", "mill", "shop"], ["Bob", "Dee", "Eli"]):
        assert rewrite(tmp_path / "model", pair["text"]).text == pair["summary"]


@pytest.mark.parametrize("labels", [{"classifier.column": "topic"}, {"classifier.clusters": 4}])
def test_the_classifier_learns_beside_the_generator(tmp_path, labels):
    corpus = write_toy_corpus(tmp_path / "toy.jsonl", rare_names=True)
    settings = TOY_SETTINGS | labels | {"classifier.learning_rate": 0.02}
    figures = train("gru-copy+small", tmp_path / "model", data=corpus, settings=settings)
    assert figures["accuracy"] == 1
    assert figures["loss"] < 0.1


def test_the_classifiers_batches_change_the_encoder_and_not_the_decoder(tmp_path):
    corpus, settings = write_toy_corpus(tmp_path / "toy.jsonl"), TOY_SETTINGS | {"training.steps": 1}
    train("gru-copy+small", tmp_path / "alone", data=corpus, settings=settings)
    train(
        "gru-copy+small", tmp_path / "joint", data=corpus, settings=settings | {"classifier.column": "topic"}
    )
    alone, joint = (load_model(tmp_path / name, "generator").arrays for name in ("alone", "joint"))
    changed = {name for name in alone if (alone[name] != joint[name]).any()}
    assert changed == {name for name in alone if name.startswith(("embedding", "core.encoder"))}


def test_chinese_is_learnt_by_character_and_english_is_then_refused(tmp_path):
    choose = random.Random(0)
    names = (
        chr(choose.randrange(0x5000, 0x9000)) + chr(choose.randrange(0x5000, 0x9000)) for _ in range(200)
    )
    rows = ({"text": f"今天天气很好。据说{name}去了学校。", "summary": f"{name}去了学校"} for name in names)
    (tmp_path / "toy.jsonl").write_text("\n".join(map(json.dumps, rows)))
    settings = TOY_SETTINGS | {"network.vocabulary": 17}
    train("laptop+chinese", tmp_path / "model", data=tmp_path / "toy.jsonl", settings=settings)
    assert rewrite(tmp_path / "model", "今天天气很好。据说小明去了学校。").text == "小明去了学校。"
    with pytest.raises(ModelError, match="doesn't know English"):
        rewrite(tmp_path / "model", "They say that Ann is at the farm.")


@pytest.mark.parametrize(("routing", "seen"), [("truncate", False), ("extract", True)])
def test_the_first_stage_runs_in_training_and_then_in_use(tmp_path, routing, seen):
    text = "Cats sleep all day. Birds sing at dawn. Fish swim in ponds. Zebras graze on plains."
    (tmp_path / "toy.jsonl").write_text(f"{json.dumps({'text': text, 'summary': 'Animals live.'})}\n" * 10)
    stage = {"first_stage": {"method": "sfext", "settings": {"position": -5}, "routing": routing}}
    settings = TOY_SETTINGS | stage | {"context": 12, "training.steps": 10}
    train("laptop", tmp_path / "model", data=tmp_path / "toy.jsonl", settings=settings)
    assert ("zebras" in PointerGenerator(tmp_path / "model", {}).vocabulary.words) == seen
    assert any("Zebras" in passage.text for passage in rewrite(tmp_path / "model", text).passages) == seen


def test_workers_prepare_the_same_model(tmp_path):
    corpus = write_toy_corpus(tmp_path / "toy.jsonl", rows=250)
    settings = TOY_SETTINGS | {"training.steps": 3}
    one, two = (
        train("laptop", tmp_path / str(jobs), data=corpus, settings=settings | {"data.jobs": jobs})
        for jobs in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize("row", ["{", '{"text": "No summary."}', '{"text": "...", "summary": "A."}'])
def test_a_bad_row_is_named_before_anything_is_written(tmp_path, row):
    corpus = write_toy_corpus(tmp_path / "toy.jsonl", rows=30)
    corpus.write_text(f"{corpus.read_text()}{row}\n")
    with pytest.raises(InputError, match="line 31"):
        train("laptop", tmp_path / "model", data=corpus)
    assert not (tmp_path / "model").exists()


def test_the_vocabulary_keeps_common_words_in_their_usual_spelling_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(examples, "MOST_COUNTED", 10)
    pairs = [Shortened(f"The NASA w{n} the the", f"the NASA x{n} Nasa", "en") for n in range(50)]
    assert commonest_spellings(pairs, 7)[5:] == ["the", "NASA"]

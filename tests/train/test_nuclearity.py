import math

import pytest
from needs import needs_module
from toy_discourse import write_headlines

needs_module("torch")
needs_module("accelerate")

import gistline
from gistline.train.run import train

SMALL = {
    "model.embedding": 8,
    "model.hidden": 12,
    "training.batch_size": 8,
    "training.steps": 60,
    "training.learning_rate": 0.1,
}
TEXT = "车站即将改名。渡轮即将停运。港口即将扩建。重磅隧道即将开放。市场即将关闭。"


@pytest.mark.parametrize("config", ["nuclearity", "nuclearity-paper", "nuclearity-paper-lstm"])
def test_each_model_learns_from_files_in_the_form_of_nlpcc(tmp_path, config):
    data = write_headlines(tmp_path / "train_with_summ.txt", 100)
    figures = train(config, tmp_path / "out", data=data, settings=SMALL)
    summary = gistline.summarize(TEXT, method=tmp_path / "out", chars=10)
    assert summary.text == "重磅隧道即将开放。"
    if "lstm" in config:
        assert "nuclearity_loss" not in figures
    else:
        assert figures["nuclearity_loss"] < 0.9 * math.log(3)


def test_articles_of_one_clause_give_a_finite_loss(tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "大桥通车", "summary": "别的"}\n' * 12, "utf-8")
    figures = train(
        "nuclearity", tmp_path / "out", data=tmp_path / "rows.jsonl", settings=SMALL | {"training.steps": 2}
    )
    assert math.isfinite(figures["loss"])

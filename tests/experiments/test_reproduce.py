import json
import random

import pytest
from click.testing import CliRunner
from needs import needs_module

from gistline.cli.reproduce import command
from gistline.core.errors import OptionError, OutputError
from gistline.experiments.reproduce import reproduce
from gistline.metrics.rouge import rouge

needs_module("torch")

SHORT = {"training.steps": 2, "data.val_limit": 2}
TINY_GENERATOR = SHORT | {
    "context": 20,
    "network.embedding": 8,
    "network.hidden": 8,
    "network.attention": 4,
    "search.max_tokens": 8,
    "search.beam": 1,
    "classifier.rare": 1,
}


def write_corpus(path, sentence, sentences):
    draw = random.Random(0)
    texts = [[sentence(draw) for _ in range(sentences)] for _ in range(30)]
    path.write_text("\n".join(json.dumps({"text": " ".join(text), "summary": text[0]}) for text in texts))
    return path


@pytest.fixture
def english(tmp_path):
    def sentence(draw):
        return "The w{} of w{} is in w{}.".format(*draw.sample(range(60), 3))

    return write_corpus(tmp_path / "english.jsonl", sentence, 8)


@pytest.fixture
def chinese(tmp_path):
    def sentence(draw):
        return "{}今天在{}开会，{}随后表示同意。".format(
            *draw.sample(["市长", "学校", "医院", "工厂", "记者", "居民"], 3)
        )

    return write_corpus(tmp_path / "chinese.jsonl", sentence, 6)


def column(path, name):
    return [json.loads(line)[name] for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_two_generator_papers_share_systems_and_write_their_reports(english, tmp_path):
    out = tmp_path / "out"

    claims = reproduce(["sfext-pgabs", "multi-task"], english, out, settings=TINY_GENERATOR)

    assert len(list((out / "models").iterdir())) == 19
    assert len(list((out / "summaries").iterdir())) == 26
    scores = {
        system["name"]: system
        for system in json.loads((out / "sfext-pgabs/scores.json").read_text())["systems"]
    }
    lead = rouge(
        column(out / "summaries/lead-3.jsonl", "summary"), column(out / "corpus/test.jsonl", "summary")
    )
    assert scores["lead-3"]["rouge1"]["f1"] == lead["rouge1"].f1 == pytest.approx(0.5)
    assert ["Reference sentences that find a match, per article", "did not hold", "3.8 ± 0.2", "1.00"] in [
        row[:4] for row in claims["multi-task"].rows
    ]
    markdown, page = (
        (out / "multi-task" / name).read_text(encoding="utf-8") for name in ("README.md", "report.html")
    )
    articles = column(out / "corpus/test.jsonl", "text")
    assert sum(article in page for article in articles) == 1
    assert not any(article[:20] in markdown for article in articles)
    assert "![Position distribution](position-distribution.svg)" in markdown
    assert (out / "multi-task/position-distribution.svg").exists()


def test_a_stopped_run_goes_on_to_the_same_report(chinese, tmp_path):
    settings = SHORT | {"training.checkpoint_seconds": 0}
    whole = reproduce(["nuclearity"], chinese, tmp_path / "whole", settings=settings)

    def stop_in_second_training(done, total, note):
        if note == "joint: Training 1/2":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reproduce(
            ["nuclearity"], chinese, tmp_path / "cut", settings=settings, on_progress=stop_in_second_training
        )
    notes = []
    resumed = reproduce(
        ["nuclearity"],
        chinese,
        tmp_path / "cut",
        settings=SHORT,
        on_progress=lambda *status: notes.append(status[2]),
    )

    assert resumed == whole
    assert (tmp_path / "cut/nuclearity/README.md").read_bytes() == (
        tmp_path / "whole/nuclearity/README.md"
    ).read_bytes()
    assert [note for note in notes if note.startswith(("lstm", "joint: Training"))] == ["joint: Training 2/2"]
    with pytest.raises(OutputError, match="with the settings"):
        reproduce(["nuclearity"], chinese, tmp_path / "cut", settings={"training.steps": 3})
    with pytest.raises(OutputError, match="another test limit"):
        reproduce(["nuclearity"], chinese, tmp_path / "cut", settings=SHORT, test_limit=1)


def test_the_command_runs_trials_in_worker_processes(chinese, tmp_path):
    arguments = [
        "nuclearity",
        "--data",
        chinese,
        "--out",
        tmp_path / "out",
        "--jobs",
        2,
        "--set",
        "training.steps=2",
    ]

    output = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).output

    assert "ROUGE-2 of joint is above lead" in output
    articles = column(tmp_path / "out/corpus/test.jsonl", "text")
    assert column(tmp_path / "out/summaries/lead.jsonl", "summary") == [
        text.replace(" ", "")[:60] for text in articles
    ]


@pytest.mark.parametrize(
    ("papers", "settings", "message"),
    [
        (["multitask"], {}, "did you mean 'multi-task'"),
        (["multi-task", "nuclearity"], {}, "nuclearity needs its own run"),
        (["multi-task"], {"training.stepz": 1}, "training.stepz"),
    ],
)
def test_mistakes_are_named_before_anything_is_written(english, tmp_path, papers, settings, message):
    with pytest.raises(OptionError, match=message):
        reproduce(papers, english, tmp_path / "out", settings=settings)
    assert not (tmp_path / "out").exists()


def test_a_folder_of_other_files_is_left_alone(english, tmp_path):
    with pytest.raises(OutputError, match="already holds other files"):
        reproduce(["multi-task"], english, tmp_path)

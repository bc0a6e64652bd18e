import gzip
import json

import pytest
from click.testing import CliRunner

from gistline.cli.evaluate import command
from gistline.core.errors import InputError, OptionError

SOURCE = " ".join(f"Item {word} broke." for word in "one two three four five six".split())


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        {"id": "x", "text": SOURCE, "summary": "Item six broke."},
        {"id": "y", "text": SOURCE, "summary": "Two."},
    ]
    (tmp_path / "gold.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (tmp_path / "ours.csv").write_text("id,summary,other\ny,Two.,No.\nx,Item six broke.,No.\n")
    (tmp_path / "lead.txt").write_text("Item one broke.\nItem one broke.\n")


def run(arguments):
    return CliRunner().invoke(command, arguments.split(), catch_exceptions=False).output


def test_files_of_any_kind_are_joined_and_compared():
    report = json.loads(
        run("lead.txt ours.csv --references gold.jsonl.gz --sources gold.jsonl.gz --format json")
    )
    lead, ours = report["systems"]

    assert (lead["name"], lead["rouge1"]["f1"]) == ("lead.txt", pytest.approx(1 / 3))
    assert ours["rouge1"]["against_first"]["difference"] == pytest.approx(2 / 3)
    assert ours["positions"]["counts"] == [0, 1, 0, 0, 0, 1]


def test_options_reach_the_signature():
    flags = "--no-stem --level sentence --combine best --tokenizer char --no-split"
    text = run(f"ours.csv --references gold.jsonl.gz --references lead.txt {flags}")
    assert "refs:2|combine:best|tok:char|stem:none|L:sentence-level|split:none" in text


def test_two_columns_of_one_file_can_be_compared():
    report = json.loads(run("ours.csv --references ours.csv --summary-column other --format json"))
    assert report["systems"][0]["rouge1"]["f1"] == 0


def test_html_takes_its_chart_from_the_references_file():
    assert "<svg" in run("ours.csv --references gold.jsonl.gz --format html")


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (
            "ours.csv --references gold.jsonl.gz --reference-column gold",
            InputError,
            "with --reference-column",
        ),
        ("missing.txt --references gold.jsonl.gz", InputError, "missing.txt"),
        ("ours.csv ours.csv --references gold.jsonl.gz", OptionError, "ours.csv is given twice"),
    ],
)
def test_mistakes_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        run(arguments)


def test_a_row_that_failed_in_a_batch_scores_zero(tmp_path):
    rows = [{"id": "x", "summary": "Item six broke."}, {"id": "y", "summary": None, "error": "it is empty"}]
    (tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = json.loads(run("batch.jsonl --references gold.jsonl.gz --format json"))
    assert report["systems"][0]["rouge1"]["f1"] == 0.5

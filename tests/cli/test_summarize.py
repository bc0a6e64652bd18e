import io
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import lxml.html
import pytest
from canned_chat import ARTICLE, FAITHFUL, INVENTED, canned_chat
from needs import needs_module, skip_unless
from samples import drawn

import gistline
from gistline.cli.main import main

CHINESE = "跨江大桥昨天正式通车。两岸居民过江只需十分钟。渡轮将在年底停运。"
COMMAND = [sys.executable, "-c", "from gistline.cli.main import main; main()", "summarize"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ferry.txt").write_text(ARTICLE)
    Path("bridge.txt").write_text(CHINESE, encoding="utf-8")
    Path("library.txt").write_text(
        "The town library now opens on Sundays. Volunteers staff its reading room."
    )
    Path("empty.txt").write_text(" \n")
    Path("dots.txt").write_text("... !!!")
    Path("binary.txt").write_bytes(bytes(range(256)) * 20)
    Path("folder").mkdir()


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.argv", ["gistline", "summarize", *arguments])
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def model():
    needs_module("openai")
    with canned_chat() as url:
        yield url


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--words 30 --focus parking", {"words": 30, "focus": "parking"}),
        ("--tokens 40 --method textrank", {"tokens": 40, "method": "textrank"}),
        ("--ratio 0.3 --set fill=false", {"ratio": 0.3, "settings": {"fill": False}}),
    ],
)
def test_it_prints_the_librarys_summary(run, flags, options):
    assert run("ferry.txt", *flags.split()) == (0, gistline.summarize(ARTICLE, **options).text + "\n", "")


@pytest.mark.parametrize("name", [[], ["-"]])
def test_standard_input_is_read_in_any_encoding(run, name):
    flags = ["--method", "lead", "--sentences", "1"]
    assert run(*name, *flags, stdin=ARTICLE.encode("utf-16")) == (0, FAITHFUL + "\n", "")


def test_several_files_are_headed_and_a_bad_one_stops_no_other(run):
    status, out, err = run("ferry.txt", "lost.txt", "bridge.txt", "--method", "lead", "--sentences", "1")
    assert out == f"==> ferry.txt <==\n{FAITHFUL}\n\n==> bridge.txt <==\n跨江大桥昨天正式通车。\n"
    assert (status, err) == (1, "gistline: lost.txt: no such file; check the path\n")


def test_json_is_one_object_a_document_with_exact_offsets(run):
    objects = map(json.loads, run("ferry.txt", "bridge.txt", "--format", "json")[1].splitlines())
    for found, name, text in zip(objects, ["ferry.txt", "bridge.txt"], [ARTICLE, CHINESE], strict=True):
        assert found["source"] == name
        assert found["text"].split("\n") == [text[each["start"] : each["end"]] for each in found["passages"]]


def test_merged_passages_name_their_sources(run):
    found = json.loads(run("ferry.txt", "library.txt", "--merge", "--ratio", "1", "--format", "json")[1])
    assert {passage["source"] for passage in found["passages"]} == {"ferry.txt", "library.txt"}


def test_html_of_several_files_is_one_page(run):
    page = run("ferry.txt", "bridge.txt", "--format", "html")[1]
    assert page.count("<!doctype html>") == 1
    assert lxml.html.fromstring(page).xpath("//h1/text()") == ["ferry.txt", "bridge.txt"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "empty"),
        ("empty.txt", "empty.txt"),
        ("empty.txt --format html", "empty.txt"),
        ("dots.txt", "dots.txt"),
        ("binary.txt", "binary.txt"),
        ("folder", "folder"),
        ("ferry.txt --words 10 --chars 50", "words and chars"),
        ("ferry.txt --words 0", "words"),
        ("ferry.txt --ratio -1", "ratio"),
        ("ferry.txt --method leed", "did you mean 'lead'"),
        ("ferry.txt bridge.txt --set colour=red", "colour"),
        ("ferry.txt --format pdf", "pdf"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_no_escape_sequence_reaches_the_terminal(run, form):
    name = "a\x1b[2J.txt"
    Path(name).write_text(f"The screen \x1b]0;title\x07 is cleared by this sentence. {ARTICLE}")
    _, out, err = run(name, "lost\x1b[2J.txt", "--method", "lead", "--format", form)
    assert "cleared" in out
    assert not set(out + err) & set("\x1b\x07")


def test_a_pipe_gets_bare_generated_text_and_doubts_go_to_standard_error(run, model):
    status, out, err = run("ferry.txt", "--model", model, "--words", "40")
    assert (status, out) == (0, f"{FAITHFUL}\n{INVENTED}\n")
    assert err.startswith("gistline: ferry.txt: check sentence 2: ")
    assert "93" in err


def test_a_terminal_shows_doubts_under_their_sentence(run, model, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    *sentences, doubt = run("ferry.txt", "--model", model, "--words", "40")[1].splitlines()
    assert sentences == [FAITHFUL, INVENTED]
    assert click.unstyle(doubt).startswith("  ^ check this: ")


def test_output_is_utf8_whatever_the_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    done = subprocess.run([*COMMAND, "bridge.txt", "--chars", "99"], capture_output=True, env=environment)
    assert (done.stdout.decode().replace("\n", ""), done.stderr) == (CHINESE, b"")


def test_a_closed_pipe_is_no_error_to_report():
    with subprocess.Popen([*COMMAND, "ferry.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_full_disk_is_named_in_one_line():
    skip_unless(Path("/dev/full").exists(), "there is no /dev/full")
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "ferry.txt"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("gistline: the disk is full")
    assert done.stderr.count("\n") == 1


def test_plain_text_loads_no_library_that_it_does_not_use():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "ferry.txt"], capture_output=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"jinja2", "tqdm", "torch", "fastapi", "lxml", "pypdfium2"}


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_a_scanned_page_among_text_is_reported(run, form):
    Path("mixed.pdf").write_bytes(drawn.pdf(drawn.text("The ferry runs hourly.", 400), drawn.PICTURE))
    status, out, err = run("mixed.pdf", "--format", form, "--language", "en")
    assert status == 0
    assert "The ferry runs hourly." in out
    assert err.startswith("gistline: mixed.pdf: page 2 is a picture")
    assert ("page 2 is a picture" in out) == (form != "text")

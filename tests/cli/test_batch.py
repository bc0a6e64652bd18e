import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from needs import needs_module
from samples import drawn
from samples.prose import ENGLISH

COMMAND = [sys.executable, "-c", "from gistline.cli.main import main; main()", "batch", "--method=sfext"]
ROWS = 2500


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = json.dumps({"text": ENGLISH.join(ENGLISH.sentences[:12])}) + "\n"
    Path("in.jsonl").write_text(line * ROWS)


def batch(*arguments, **how):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, text=True, timeout=120, check=False, **how
    )


def ids():
    return [json.loads(line)["id"] for line in Path("out.jsonl").read_bytes().splitlines()]


def started(*arguments):
    """A batch that has written its first rows."""
    process = subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE)
    while not (Path("out.jsonl").exists() and Path("out.jsonl").stat().st_size):
        assert process.poll() is None
        time.sleep(0.002)
    return process


def test_named_columns_a_closing_count_and_the_exit_status():
    Path("in.csv").write_text("Tickets;;\nNo;Body;Customer\n7;The printer is jammed.;Ada\n8;;Bo\n")
    result = batch("in.csv", "--out", "out.jsonl", "--text-column=body", "--id-column=no", "--keep=Customer")
    good, bad = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    assert good == {"id": "7", "summary": "The printer is jammed.", "Customer": "Ada"}
    assert (bad["id"], bad["summary"], bad["Customer"]) == ("8", None, "Bo")
    assert (result.returncode, result.stdout) == (1, "")
    assert (
        result.stderr
        == f"gistline: 2 rows in out.jsonl: 1 summarized, 1 failed. The first error: {bad['error']}\n"
    )


def test_killed_and_run_again_it_ends_with_every_row_once():
    arguments = ("in.jsonl", "--out", "out.jsonl", "--jobs", "2")
    process = started(*arguments)
    process.kill()
    process.communicate(timeout=30)  # returns only once the workers, which share the pipe, are gone too
    assert Path("out.jsonl").read_bytes().count(b"\n") < ROWS
    result = batch(*arguments)
    assert (result.returncode, "from an earlier run" in result.stderr) == (0, True)
    assert ids() == list(range(1, ROWS + 1))


def test_a_second_run_does_not_write_beside_the_first():
    process = started("in.jsonl", "--out", "out.jsonl", "--jobs", "1")
    process.send_signal(signal.SIGSTOP)
    result = batch("in.jsonl", "--out", "out.jsonl", "--overwrite")
    process.kill()
    process.communicate()
    assert (result.returncode, "another batch is writing" in result.stderr) == (1, True)


def test_a_full_disk_keeps_whole_rows_and_the_run_goes_on_later():
    resource = needs_module("resource")
    arguments = ("in.jsonl", "--out", "out.jsonl", "--jobs", "1", "--sentences", "3")
    result = batch(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "can't write out.jsonl" in result.stderr
    kept = ids()
    assert 0 < len(kept) < ROWS
    assert f"{len(kept)} from an earlier run" in batch(*arguments).stderr
    assert ids() == list(range(1, ROWS + 1))


def test_a_scanned_page_among_text_is_reported():
    Path("mixed.pdf").write_bytes(drawn.pdf(drawn.text("The ferry runs hourly.", 400), drawn.PICTURE))
    result = batch("mixed.pdf", "--out", "out.jsonl")
    assert result.returncode == 0
    assert "1 read only in part. The first: mixed.pdf: page 2 is a picture" in result.stderr

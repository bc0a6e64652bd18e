import csv
import gzip
import json
import shutil
import tracemalloc
from pathlib import Path

import pytest
from needs import needs_module
from samples.reading import SAMPLES

import gistline
from gistline.batch.encoding import OutputFormat
from gistline.batch.job import Job
from gistline.batch.run import run_batch
from gistline.core.errors import GistlineError, InputError, OutputError
from gistline.core.options import Options

FORMS = ["out.jsonl", "out.csv", "out.tsv.gz", "out.parquet"]


def run(source, out, keep=(), sentences=2, jobs=1, **how):
    if out.endswith("parquet"):
        needs_module("pyarrow")
    job = Job(
        Options.parse({"sentences": sentences, "method": "sfext"}), OutputFormat.of(Path(out)), keep=keep
    )
    return run_batch([Path(source)], Path(out), job, jobs=jobs, **how)


def load(name):
    """An output's rows, by readers that are not Gistline's."""
    if name.endswith("parquet"):
        return needs_module("pyarrow.parquet").read_table(name).to_pylist()
    with (gzip.open if name.endswith("gz") else open)(name, "rt", encoding="utf-8-sig", newline="") as file:
        if "jsonl" in name:
            return [json.loads(line) for line in file]
        return list(csv.DictReader(file, delimiter="\t" if "tsv" in name else ","))


def stop_after(rows):
    def stop(status):
        if status.tally.rows >= rows:
            raise KeyboardInterrupt

    return stop


def interrupted(source, out, rows=200):
    with pytest.raises(KeyboardInterrupt):
        run(source, out, on_progress=stop_after(rows))


@pytest.mark.parametrize("out", FORMS)
def test_each_row_gets_the_library_s_summary_in_order(write_corpus, out):
    rows = write_corpus("in.jsonl", 150)
    run("in.jsonl", out, keep=("rank",))
    summaries = gistline.summarize_many([row["text"] for row in rows], sentences=2, method="sfext")
    expected = [(row["id"], each.text, row["Rank"]) for row, each in zip(rows, summaries, strict=True)]
    assert [(row["id"], row["summary"], int(row["rank"])) for row in load(out)] == expected


def test_the_number_of_workers_changes_no_byte(write_corpus):
    write_corpus("in.jsonl", 400)
    run("in.jsonl", "one.jsonl")
    run("in.jsonl", "three.jsonl", jobs=3)
    assert Path("three.jsonl").read_bytes() == Path("one.jsonl").read_bytes()


@pytest.mark.parametrize("out", FORMS)
def test_bad_rows_get_an_error_and_the_others_go_on(write_corpus, out):
    Path("in.jsonl").write_text(
        '{"text": "Fine."}\n{oops\n{"id": "x", "text": " "}\n{"text": "Also fine."}\n'
    )
    tally = run("in.jsonl", out).tally
    rows = load(out)
    assert (tally.rows, tally.failed) == (4, 2)
    assert [(str(row["id"]), row["summary"] or None) for row in rows] == [
        ("1", "Fine."),
        ("2", None),
        ("x", None),
        ("4", "Also fine."),
    ]
    assert [(row.get("error") or "")[:16] for row in rows] == ["", "in.jsonl, line 2", "in.jsonl, line 3", ""]


def test_a_folder_may_hold_bad_files_and_the_output_itself(write_corpus):
    shutil.copy(SAMPLES / "latex-zh.pdf", "a.pdf")
    Path("b.docx").write_text("Not Word's.")
    for _ in range(2):
        run(".", "out.csv")
    good, bad = load("out.csv")
    assert good["summary"] == gistline.summarize(gistline.read("a.pdf"), sentences=2, method="sfext").text
    assert (good["id"], bad["id"], bad["error"][:21]) == ("a.pdf", "b.docx", "b.docx: it is damaged")


def test_a_cell_that_starts_like_a_formula_stays_text(write_corpus):
    Path("in.jsonl").write_text(
        json.dumps({"id": "@me", "text": "=1+1 is two.", "+n": -5, "summary": "\t=A1"})
    )
    run("in.jsonl", "out.csv", keep=("+n", "summary"))
    assert load("out.csv") == [
        {"id": "'@me", "summary": "'=1+1 is two.", "'+n": "-5", "input_summary": "'\t=A1", "error": ""}
    ]


def test_parquet_columns_take_a_type_that_fits_every_chunk(write_corpus):
    rows = [{"id": n, "text": "Words.", "size": n, "tag": None} for n in range(200)]
    rows.append({"id": "last", "text": "Words.", "size": 0.5, "tag": ["a"]})
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    run("in.jsonl", "out.parquet", keep=("size", "tag"))
    first, *_, last = [(row["id"], row["size"], row["tag"]) for row in load("out.parquet")]
    assert (first, last) == (("0", 0.0, None), ("last", 0.5, ["a"]))


@pytest.mark.parametrize("out", FORMS)
def test_a_stopped_run_goes_on_and_a_finished_one_is_left_alone(write_corpus, out):
    write_corpus("in.jsonl", 300)
    run("in.jsonl", f"whole-{out}")
    interrupted("in.jsonl", out)
    assert run("in.jsonl", out).earlier_rows == 256
    assert run("in.jsonl", out).earlier_rows == 300
    assert Path(out).read_bytes() == Path(f"whole-{out}").read_bytes()
    assert [path.name for path in Path().glob(f".{out}*")] == [f".{out}.gistline"]


@pytest.mark.parametrize("torn", ["out.csv", ".out.csv.gistline"])
@pytest.mark.parametrize(
    "tear",
    [
        lambda data: data[:-1],
        lambda data: data[: len(data) * 9 // 10],
        lambda data: data + b"doc",
        lambda data: data[:-9] + bytes(9),
    ],
)
def test_a_torn_write_is_done_again(write_corpus, torn, tear):
    rows = write_corpus("in.jsonl", 300)
    interrupted("in.jsonl", "out.csv")
    Path(torn).write_bytes(tear(Path(torn).read_bytes()))
    assert run("in.jsonl", "out.csv").earlier_rows >= 128
    assert [row["id"] for row in load("out.csv")] == [row["id"] for row in rows]


def test_a_run_goes_on_across_several_files(write_corpus):
    rows = [row for shard in range(3) for row in write_corpus(f"in/{shard}.jsonl", 100, first=100 * shard)]
    interrupted("in", "out.jsonl", rows=1)
    run("in", "out.jsonl")
    assert [row["id"] for row in load("out.jsonl")] == [row["id"] for row in rows]


def test_changed_input_or_options_are_refused_but_a_touched_file_is_not(write_corpus):
    write_corpus("in.jsonl", 300)
    interrupted("in.jsonl", "out.jsonl")
    written, original = Path("out.jsonl").read_bytes(), Path("in.jsonl").read_text()
    with pytest.raises(OutputError, match=r"other options \(sentences changed\)"):
        run("in.jsonl", "out.jsonl", sentences=3)
    Path("in.jsonl").write_text(original.replace("doc-299", "doc-992"))
    with pytest.raises(OutputError, match="the input has changed"):
        run("in.jsonl", "out.jsonl")
    assert Path("out.jsonl").read_bytes() == written
    Path("in.jsonl").write_text(original)
    assert run("in.jsonl", "out.jsonl").earlier_rows == 256


@pytest.mark.parametrize("out", ["out.jsonl", "out.parquet"])
@pytest.mark.parametrize("before", [lambda *_: None, interrupted, run], ids=["new", "stopped", "finished"])
def test_another_file_is_overwritten_only_when_asked(write_corpus, out, before):
    write_corpus("in.jsonl", 260)
    before("in.jsonl", out)
    Path(out).write_text("My own notes.\n")
    with pytest.raises(OutputError, match="already exists"):
        run("in.jsonl", out)
    assert Path(out).read_text() == "My own notes.\n"
    run("in.jsonl", out, overwrite=True)
    assert len(load(out)) == 260


def test_edits_to_a_finished_output_are_kept(write_corpus):
    write_corpus("in.jsonl", 200)
    run("in.jsonl", "out.jsonl")
    Path("out.jsonl").write_bytes(Path("out.jsonl").read_bytes().replace(b"doc-199", b"checked"))
    with pytest.raises(OutputError, match="already exists"):
        run("in.jsonl", "out.jsonl")


def test_a_deleted_output_is_written_anew_with_any_options(write_corpus):
    write_corpus("in.jsonl", 3)
    run("in.jsonl", "out.jsonl")
    Path("out.jsonl").unlink()
    assert run("in.jsonl", "out.jsonl", sentences=1).earlier_rows == 0
    assert len(load("out.jsonl")) == 3


@pytest.mark.parametrize(
    ("source", "out", "keep", "cause"),
    [
        ("in.jsonl", "in.jsonl", (), "also the input"),
        ("in.jsonl", "out.xlsx", (), "end its name in"),
        ("in.jsonl", "out.jsonl", ("author",), "no column named author"),
        ("gone.jsonl", "out.jsonl", (), "no such file"),
        ("body.jsonl", "out.jsonl", (), "--text-column"),
        ("nothing", "out.jsonl", (), "has no files"),
        ("in.jsonl", "in.jsonl/out.jsonl", (), "can't write"),
    ],
)
def test_a_mistake_in_the_command_is_refused_before_anything_is_written(
    write_corpus, source, out, keep, cause
):
    write_corpus("in.jsonl", 3)
    Path("body.jsonl").write_text('{"body": "Words."}\n')
    Path("nothing").mkdir()
    with pytest.raises(GistlineError, match=cause):
        run(source, out, keep=keep, overwrite=True)
    assert sorted(path.name for path in Path().iterdir()) == ["body.jsonl", "in.jsonl", "nothing"]


def test_an_empty_corpus_is_refused(write_corpus):
    write_corpus("in.jsonl", 0)
    with pytest.raises(InputError, match="no rows"):
        run("in.jsonl", "out.jsonl")


def test_memory_does_not_grow_with_the_rows(write_corpus):
    peaks = []
    for count in (1, 260, 1300):
        Path("in.jsonl").write_text((json.dumps({"text": "One. Two.", "other": "x" * 3000}) + "\n") * count)
        tracemalloc.start()
        run("in.jsonl", f"{count}.jsonl", keep=("other",))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]

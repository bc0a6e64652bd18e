import gzip
import json
import shutil

import pytest
from needs import needs_module
from samples.reading import SAMPLES

from gistline.core.errors import InputError
from gistline.read.corpus import Columns, read_corpus

ROWS = [("a", "The café opened.\nIt was “full”, we hear.", "Open."), ("b", "第二行；有中文。", "中文")]
JSON_LINES = "".join(
    json.dumps(dict(zip(("ID", "Article", "Highlights"), row, strict=True)), ensure_ascii=False) + "\n"
    for row in ROWS
)
CSV = "id,Content,abstract\r\n" + "".join('{},"{}",{}\r\n'.format(*row) for row in ROWS)


@pytest.fixture
def rows_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def rows_of(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_corpus(name, **{"on_error": "return"} | options))

    return rows_of


def values(rows):
    return [(row.id, row.text, row.summary) for row in rows]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", JSON_LINES),
        ("a.txt", JSON_LINES),
        ("A.CSV", CSV),
        ("a.json", "[\n" + ",".join(JSON_LINES.splitlines()) + "]"),
    ],
    ids=["jsonl", "txt", "csv", "json"],
)
def test_every_form_gives_the_same_rows(rows_of, name, text, encoding, pack):
    assert values(rows_of(name, pack(text.encode(encoding)))) == ROWS


def test_parquet_gives_the_same_rows(tmp_path, rows_of):
    pa, pq = needs_module("pyarrow"), needs_module("pyarrow.parquet")
    pq.write_table(pa.table(list(zip(*ROWS, strict=True)), names=["id", "document", "summary"]), "a.parquet")
    assert values(read_corpus("a.parquet")) == ROWS
    (row,) = rows_of("cut.parquet", (tmp_path / "a.parquet").read_bytes()[:-9])
    assert str(row.error).startswith("cut.parquet: it is damaged")


def test_one_indented_object_is_one_row(rows_of):
    assert values(rows_of("a.json", json.dumps({"id": 5, "text": "Words."}, indent=2))) == [(5, "Words.", "")]


def test_nlpcc_s_files_load_as_they_are(rows_of):
    line = '{"summarization": "标题", "article": "第一段。<Paragraph>第二段。<Paragraph>"}\n'
    assert values(rows_of("train_with_summ.txt", line)) == [(1, "第一段。\n\n第二段。", "标题")]


def test_a_bad_row_is_reported_with_its_line_and_the_others_go_on(rows_of):
    lines = [
        '{"text": "One."}',
        "",
        '{"text": "cut',
        '{"id": "x", "text": null}',
        '{"body": "No."}',
        "[1]",
        '{"text": "Six."}',
    ]
    rows = rows_of("a.jsonl", "\n".join(lines))
    assert [row.id for row in rows] == [1, 2, "x", 4, 5, 6]
    causes = [
        "line 3: not valid JSON",
        "line 4: 'text' is null",
        "line 5: no column named text",
        "line 6: not a JSON object",
    ]
    for row, cause in zip(rows[1:5], causes, strict=True):
        assert str(row.error).startswith(f"a.jsonl, {cause}")
    assert (rows[5].text, rows[5].error) == ("Six.", None)
    with pytest.raises(InputError, match="line 3"):
        rows_of("a.jsonl", "\n".join(lines), on_error="raise")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": "x", "text": "Cut sh'),
        ("a.jsonl", '{"id": "x", "text": "“Café” “'.encode() + b'\xff"}'),
        ("a.csv", "id,text\nx,One, two."),
        ("a.csv", 'id,text\nx,"Never closed.'),
    ],
)
def test_a_broken_row_keeps_its_id_where_that_can_be_made_out(rows_of, name, content):
    (row,) = rows_of(name, content)
    assert (row.id, bool(row.error)) == ("x", True)


@pytest.mark.parametrize(
    "garbage", [b"\xff\xfe\x00\x01", bytes(300), b"\x81\x8d", bytes(range(14, 256))], ids=range(4)
)
def test_a_line_of_garbage_among_plain_rows_costs_only_itself(rows_of, garbage):
    rows = rows_of("a.jsonl", b'{"text": "One."}\n' + garbage + b'\n{"text": "Three."}\n')
    assert [(row.text, bool(row.error)) for row in rows] == [("One.", False), ("", True), ("Three.", False)]


def test_what_python_writes_but_json_forbids_is_read(rows_of):
    (row,) = rows_of("a.jsonl", json.dumps({"text": "Cut here \ud83d", "score": float("nan")}))
    assert row.text == "Cut here \ufffd"


def test_a_gzip_file_that_is_cut_short_gives_its_rows_and_then_an_error(rows_of):
    packed = gzip.compress("".join(f'{{"text": "Row {number**5}."}}\n' for number in range(9000)).encode())
    *rows, last = rows_of("a.jsonl.gz", packed[:-100])
    assert len(rows) > 4000
    assert not any(row.error for row in rows)
    assert "cut short" in str(last.error)


def test_columns_may_be_named_and_summaries_may_be_several(rows_of):
    line = '{"key": 7, "text": "Not this.", "Body": "This.", "refs": ["A.", "B."]}'
    (row,) = rows_of("a.jsonl", line, columns=Columns(id="key", text="body", summary="refs"))
    assert (row.id, row.text, row.summaries, row.columns["text"]) == (7, "This.", ("A.", "B."), "Not this.")


def test_aligned_lines_keep_their_blanks(rows_of):
    rows = rows_of("a.txt", "One.\r\n\r\nThree.\r\n", needs=("summary",), lines=True)
    assert [(row.id, row.summary) for row in rows] == [(1, "One."), (2, ""), (3, "Three.")]


def test_a_folder_gives_its_documents_and_rows_in_order(tmp_path):
    (tmp_path / "sub").mkdir()
    shutil.copy(SAMPLES / "latex-en.pdf", tmp_path / "sub" / "paper.pdf")
    files = {
        "b.txt": "Plain.",
        "a.jsonl": '{"text": "Row."}',
        "empty.md": "",
        ".DS_Store": "x",
        "~$lock.docx": "x",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "sub" / "up").symlink_to(tmp_path)
    (tmp_path / "z.txt").symlink_to("gone")
    rows = list(read_corpus(tmp_path, on_error="return"))
    assert [(row.id, bool(row.error)) for row in rows] == [
        ("a.jsonl:1", False),
        ("b.txt", False),
        ("empty.md", True),
        ("sub/paper.pdf", False),
        ("z.txt", True),
    ]
    assert rows[3].document.locate(0).page == 1
    assert str(rows[2].error).startswith("empty.md: it is empty")

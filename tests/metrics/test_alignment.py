import json

import pytest

from gistline.core.errors import InputError
from gistline.metrics.alignment import CorpusFile, align
from gistline.read.columns import Columns


@pytest.fixture
def aligned(tmp_path):
    """Aligns files given as their text, or as pairs of an id and a summary."""

    def run(*contents):
        files = []
        for name, content in zip(["gold", "ours"], contents, strict=True):
            path = tmp_path / name
            rows = isinstance(content, list) and [
                json.dumps({"id": key, "summary": text}) for key, text in content
            ]
            path.write_text("\n".join(rows) if rows else content)
            files.append(CorpusFile.read(str(path), "summary", Columns()))
        return [[row.summary for row in rows] for rows in align(files)]

    return run


@pytest.mark.parametrize(
    ("gold", "ours"),
    [
        ([("x", "A"), (7, "B")], [("7", "b"), ("x", "a")]),
        ("A\nB\n", [(2, "b"), (1, "a")]),
        ("A\nB\n", [("y", "a"), ("x", "b")]),
        ([("y", "A"), ("x", "B")], "a\r\nb\r\n\r\n"),
        ("A\n\nB\n\n", "a\nb"),
        ("A\n\nB\n\n", "a\n\nb\n\n"),
    ],
)
def test_rows_line_up_by_id_or_else_by_order(aligned, gold, ours):
    assert aligned(gold, ours) == [["A", "B"], ["a", "b"]]


@pytest.mark.parametrize(("ours", "expected"), [("a\n\nc\n", ["a", "", "c"]), ("a\nb\n\n\n", ["a", "b", ""])])
def test_a_blank_line_in_a_documents_place_is_an_empty_summary(aligned, ours, expected):
    assert aligned("A\nB\nC\n", ours) == [["A", "B", "C"], expected]


@pytest.mark.parametrize(
    ("gold", "ours", "message"),
    [
        (
            [("x", "A"), ("y", "B")],
            [("x", "a"), ("z", "b")],
            r"lacks the id 'y' of .*gold and has the id 'z'",
        ),
        ([(key, "A") for key in range(6)], [(0, "a")], r"lacks 5 ids \('1', '2', '3', \.\.\.\)"),
        ([("x", "A")], [("x", "a"), ("x", "b")], r"line 2: the id 'x' is also at .*line 1"),
        ("A\nB\nC\n", "a\nb\n", r"ours has 2 rows but .*gold has 3"),
        ("\n\n", "\n\n", "only blank lines"),
    ],
)
def test_mismatches_are_named(aligned, gold, ours, message):
    with pytest.raises(InputError, match=message):
        aligned(gold, ours)

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.core.errors import InputError
from gistline.read.columns import Columns
from gistline.read.delimited import escape_formula, read_delimited


def rows_of(text):
    rows = read_delimited(io.StringIO(text, newline=""), Columns(), "text")
    return [(line, cells if isinstance(cells, dict) else str(cells)) for line, cells in rows]


@pytest.mark.parametrize(
    "saved",
    [
        'id,text\n1,"a, b; c"\n',
        'id;text\r\n1;"a, b; c"\r\n;\r\n',
        "id\ttext\r1\ta, b; c\r",
        'sep=;\nid;text\n1;"a, b; c"',
        'Content,,\nExported today,,\n,,\nid, text ,\n\n1,"a, b; c",\n\x1a',
        'id, text\n1, "a, b; c"\n',
    ],
)
def test_a_table_reads_alike_however_it_was_saved(saved):
    assert [cells for _, cells in rows_of(saved)] == [{"id": "1", "text": "a, b; c"}]


def test_in_a_single_column_commas_are_text():
    assert rows_of('text\nOne, two.\n"Three,\nfour."\n') == [
        (2, {"text": "One, two."}),
        (3, {"text": "Three,\nfour."}),
    ]


def test_unquoted_tsv_keeps_its_quotation_marks():
    rows = rows_of('id\ttext\n1\t"Go," she said.\n2\t"Never closed.\n3\tLast.\n')
    assert [cells["text"] for _, cells in rows] == ['"Go," she said.', '"Never closed.', "Last."]


def test_a_broken_row_costs_only_itself():
    rows = rows_of('id,text\n1,"Never closed.\n2,Fine.\n3,One, two.\n4,"Also fine."\n')
    assert [line for line, _ in rows] == [2, 3, 4, 5]
    assert "quotation mark is unpaired" in rows[0][1]
    assert "3 cells under 2 columns" in rows[2][1]
    assert [rows[1][1]["text"], rows[3][1]["text"]] == ["Fine.", "Also fine."]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("id;body\n1;a\n", r"found 'id', 'body'\); name it with --text-column"),
        ("text,text\na,b\n", "two columns"),
    ],
)
def test_a_header_without_one_text_column_is_refused(saved, cause):
    with pytest.raises(InputError, match=cause):
        rows_of(saved)


@given(st.lists(st.text("a=+-@' ,;\t\"\r\n中"), min_size=1), st.sampled_from(",;\t"))
def test_what_python_s_writer_saves_comes_back_and_no_cell_starts_a_formula(texts, separator):
    cells = list(map(escape_formula, texts))
    assert not any(
        cell.lstrip(" ").startswith(tuple("=+-@")) or cell.startswith(("\t", "\r")) for cell in cells
    )
    saved = io.StringIO(newline="")
    csv.writer(saved, delimiter=separator).writerows([("id", "text"), *enumerate(cells)])
    assert [row["text"] for _, row in rows_of(saved.getvalue())] == texts

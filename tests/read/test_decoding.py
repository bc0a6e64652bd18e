import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples.prose import CHINESE, ENGLISH
from samples.writers import plain_text

from gistline.read.decoding import DAMAGED, decode, decode_lines

TRADITIONAL = "鎮上的圖書館昨天重新開放，閱覽室裡擠滿了學生。\n館長說，整修工程歷時兩年，藏書增加了一萬冊。\n"
SAVED = [
    *(
        (plain_text(ENGLISH), name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    ),
    *((plain_text(CHINESE), name) for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030")),
    (TRADITIONAL, "big5"),
    (TRADITIONAL, "gb18030"),
    ("Price: £5.\n", "utf-8"),
    ("Prices rose to €5 – “a shock”, said José.\n", "cp1252"),
    ("═══╦═══ ░░▒▒▓▓ → ←\n│ α │ ✓ │ ±§¶ 🙂🙂 │\n", "utf-8"),
]


def lines_of(data):
    return list(decode_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize(("text", "encoding"), SAVED, ids=[encoding for _, encoding in SAVED])
def test_common_encodings_are_read_exactly(text, encoding):
    assert decode(text.encode(encoding)) == text
    assert lines_of(text.encode(encoding)) == text.splitlines(keepends=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "gb18030"])
def test_a_long_stream_is_read_across_its_blocks(encoding):
    text = plain_text(CHINESE).replace("\n", "\r\n") * 300
    assert lines_of(text.encode(encoding)) == text.splitlines(keepends=True)


def test_the_encoding_may_show_only_far_into_a_stream():
    text = "Nothing but plain letters here.\n" * 20_000 + plain_text(ENGLISH)
    assert "".join(lines_of(text.encode("cp1252"))) == text


def test_a_damaged_line_is_marked_and_leaves_the_others_alone():
    good = "The café is open — come in.\n"
    lines = lines_of(good.encode() + b"Stray \xff\xfe bytes.\n" + good.encode())
    assert (lines[0], lines[2]) == (good, good)
    assert DAMAGED in lines[1]


@given(st.text("ab \r\n\x0c"))
def test_lines_end_where_python_s_own_do(text):
    assert lines_of(text.encode()) == io.StringIO(text, newline="").readlines()

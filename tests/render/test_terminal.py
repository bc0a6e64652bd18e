import json
import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from gistline.render.terminal import printable, printable_json, printable_line

ANY_TEXT = st.text(st.characters())


def test_escape_sequences_are_spelled_out():
    assert printable("a\x1b[2Jb\x9b31m\x07\r\u202e") == r"a\x1b[2Jb\x9b31m\x07\r\u202e"


def test_ordinary_text_is_unaltered():
    text = "naïve\u00a0café\t中文\u3000👩\u200d🔬\nنص"
    assert printable(text) == text


@given(ANY_TEXT)
def test_a_line_has_no_break_or_control_character(text):
    line = printable_line(text)
    assert len(line.splitlines()) <= 1
    assert not {unicodedata.category(character) for character in line.replace("\t", "")} & {"Cc", "Cs"}


@given(st.text())
@example("\x9b\x7f\u2028\u202e\udcff中")
def test_json_is_one_safe_line_that_decodes_exactly(text):
    encoded = printable_json({"text": text})
    assert json.loads(encoded.encode()) == {"text": text}
    assert encoded == printable_line(encoded)

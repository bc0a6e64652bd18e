import textwrap

import pytest
from texts import CHINESE, ENGLISH

from gistline.text.document import Document
from gistline.text.lines import unwrap


def sentences(text):
    return [unwrap(text[start:end]) for start, end in Document(text).sentences]


@pytest.mark.parametrize(
    ("wrapped", "joined"),
    [
        ("one\r\n  two", "one two"),
        ("well-\nknown", "well-known"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("wait --\nno", "wait -- no"),
        ("海绵\n城市", "海绵城市"),
        ("他说：“\n好”", "他说：“好”"),
    ],
)
def test_unwrap(wrapped, joined):
    assert unwrap(wrapped) == joined


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_a_wrapped_copy_gives_the_same_sentences(width, line_end, gap):
    paragraphs = ENGLISH.strip().split("\n\n")[1:]
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in paragraphs).replace("\n", line_end)
    if width > 30 or gap == "\n\n":  # at 30, a heading fills its line, and only a blank one sets it apart
        assert sentences(wrapped) == sentences("\n\n".join(paragraphs))
    else:
        assert " ".join(sentences(wrapped)) == " ".join(paragraphs)


@pytest.mark.parametrize("width", [20, 28, 40])
def test_so_does_a_wrapped_copy_in_chinese(width):
    wrapped = "\n".join(
        line[start : start + width]
        for line in CHINESE.split("\n")
        for start in range(0, len(line) + 1, width)
    )
    assert sentences(wrapped) == sentences(CHINESE)


def test_short_unpunctuated_lines_stay_apart():
    notes = [
        "buy milk and bread",
        "call the plumber about the leak upstairs",
        "book train",
        "pay the gas bill",
        "rest",
    ]
    assert sentences("\n".join(notes)) == notes


def test_lettered_clauses_stay_in_their_sentence():
    lines = [
        "We refund the fee if:",
        "(a) the ferry is late;",
        "(b) Deck A is full; or",
        "(c) it does not sail.",
    ]
    assert sentences("\n  ".join(lines)) == [" ".join(lines)]

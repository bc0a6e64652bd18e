import unicodedata

import pytest

from gistline.read.pdf.spelling import is_garbled, respell


@pytest.mark.parametrize(
    ("drawn", "typed"),
    [
        ("the oﬃce ﬂoor", "the office floor"),
        ("the o\x1ece \x1door", "the office floor"),
        ("a caf´e for na¨ıve `users'", "a café for naïve `users'"),
        (
            unicodedata.lookup("KANGXI RADICAL WATER") + unicodedata.lookup("CJK RADICAL C-SIMPLIFIED GATE"),
            "水门",
        ),
        ("x \ud835\udc65 \ud835", "x 𝑥 \ufffd"),
        ("全角，１２ m²", "全角，１２ m²"),
    ],
    ids=range(6),
)
def test_glyphs_become_the_characters_that_were_typed(drawn, typed):
    assert respell(drawn) == typed


def test_only_text_that_is_mostly_private_glyphs_is_garbled():
    assert is_garbled("\ue001\ue002\ue003 a")
    assert not is_garbled("\ue001 marks a bullet")

import pytest

from gistline.metrics.tokenizers import TOKENIZERS, detect


@pytest.mark.parametrize(
    ("text", "tokenizer"),
    [
        ("Plain English.", "perl"),
        ("It cost £5 — “cheap”, said Zoë.", "perl"),
        ("The city of Beijing (北京) said on Monday that it would close its parks.", "perl"),
        ("iPhone 15 Pro Max 发布", "char"),
        ("臺灣發生地震", "char"),
        ("Новые меры", "char"),
    ],
)
def test_perl_reads_what_it_can(text, tokenizer):
    assert detect(text) == tokenizer


def test_characters_stand_alone_and_other_words_stay_whole():
    assert TOKENIZERS["char"]("ＧＤＰ增长7%，Straße हिन्दी").decode().split() == [
        "gdp", "增", "长", "7", "strasse", "हिन्दी",
    ]  # fmt: skip


def test_words_keep_their_line_breaks():
    assert [line.split() for line in TOKENIZERS["word"]("北京欢迎你。\n你好").decode().split("\n")] == [
        ["北京", "欢迎", "你"],
        ["你好"],
    ]

import pytest
from samples.reading import place, prose

from gistline.core.errors import InputError
from gistline.read import read_bytes

SRT = """1
00:00:01,500 --> 00:00:03,000
{\\an8}<i>The storm came</i>
[thunder]

2
00:00:08,000 --> 00:00:09,000
at night. Nobody slept.

3
01:02:03,250 --> 01:02:05,000
- Was the boat safe?
- It was.
"""
ROLLING = """WEBVTT
Kind: captions

00:01.000 --> 00:03.000 align:start
\x20
so<00:00:01.500><c> today</c> we bake

00:03.000 --> 00:03.010
so today we bake
\x20

00:03.010 --> 00:05.000
so today we bake
bread &amp; buns

00:15.000 --> 00:17.000
first heat the oven
"""


def test_a_sentence_crosses_cues_and_has_the_time_at_which_it_starts():
    document = read_bytes(SRT.encode(), "a.srt")
    assert prose(document) == ["The storm came at night.", "Nobody slept.", "Was the boat safe?", "It was."]
    assert [place(document, words).time for words in ("The storm", "Nobody", "It was")] == [1.5, 8, 3723.25]


def test_rolling_captions_are_read_once_and_cut_at_pauses():
    assert prose(read_bytes(ROLLING.encode(), "a.vtt")) == [
        "so today we bake bread & buns",
        "first heat the oven",
    ]


def test_chinese_cues_without_punctuation_stay_apart():
    cues = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v 小王>今天下雨\n\n00:02.000 --> 00:03.000\n我们不出门\n"
    assert read_bytes(cues.encode(), "a.vtt").text == "今天下雨 我们不出门"


def test_spaces_at_the_ends_of_lines_change_nothing():
    assert (
        read_bytes(SRT.replace("\n", " \n").encode(), "a.srt").text == read_bytes(SRT.encode(), "a.srt").text
    )


def test_a_cue_that_cannot_be_read_is_not_passed_over():
    with pytest.raises(InputError, match="1 of 3 cues"):
        read_bytes(SRT.replace("00:00:08,000", "00:0x").encode(), "a.srt")

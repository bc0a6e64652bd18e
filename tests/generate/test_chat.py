import pytest

from gistline.generate.chat import prompt_for, summary_in
from gistline.generate.generator import Request


@pytest.mark.parametrize(
    ("asked", "phrases"),
    [
        (Request("Text.", "en"), ["Text.", "3 sentences", "English"]),
        (Request("Text.", "en", 16, 1), ["one sentence"]),
        (Request("Texte.", "other", 80, focus="fares"), ["80 words", "own language", "fares"]),
        (Request("正文。", "zh", 60, focus="票价"), ["正文。", "60个字", "票价"]),
    ],
)
def test_the_prompt_holds_the_text_length_language_and_focus(asked, phrases):
    assert [phrase for phrase in phrases if phrase not in prompt_for(asked)] == []


@pytest.mark.parametrize(
    ("reply", "summary"),
    [
        ("<think>Let me see.</think>\nIt rained.", "It rained."),
        ("<think>Let me see, and", ""),
        ("Here is a summary of the text:\n\nIt **rained**.", "It rained."),
        ("## Summary\nIt rained.", "It rained."),
        ("**Summary:** It rained.", "It rained."),
        ("摘要：下雨了。", "下雨了。"),
        ("Okafor: it rained.", "Okafor: it rained."),
    ],
)
def test_only_the_summary_is_kept_of_a_reply(reply, summary):
    assert summary_in(reply) == summary

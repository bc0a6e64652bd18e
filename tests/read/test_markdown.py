import pytest
from samples.reading import prose

from gistline.read import read_bytes


@pytest.mark.parametrize(
    ("markdown", "sentences"),
    [
        ("See [the *full* report](http://example.com) and `run` it.", ["See the full report and run it."]),
        ("It costs $5 or $6.\n\n$$\nx = y.\n$$", ["It costs $5 or $6."]),
        ("Title\n=====\n\n> It was\n> quoted.\n\n    It is code.", ["It was quoted."]),
        ("- [x] Book the hall.\n- [ ] Print the cards.", ["Book the hall.", "Print the cards."]),
        ("![A cat asleep.](cat.png)\n\nIt is ~~bad~~ good.", ["It is good."]),
        (
            "<div align='center'>It opens with HTML.</div>\n\nIt is **Markdown**.",
            ["It opens with HTML.", "It is Markdown."],
        ),
        (
            "The <title> tag names a page.\n\nA <script> tag runs.",
            ["The <title> tag names a page.", "A <script> tag runs."],
        ),
        ("It returns a List<String> at once.", ["It returns a List<String> at once."]),
        ("这是**“重点”**内容。", ["这是“重点”内容。"]),
    ],
)
def test_markup_is_taken_out_of_sentences(markdown, sentences):
    assert prose(read_bytes(markdown.encode(), "a.md")) == sentences

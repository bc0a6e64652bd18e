import re

from texts import made_up_english

import gistline


def test_gives_the_first_sentences_of_the_prose_however_long_the_text():
    body = made_up_english(1500)
    summary = gistline.summarize("A title\n\n" + body, method="lead", sentences=200)
    assert summary.text.splitlines() == re.findall(r"\S[^.]*\.", body)[:200]

import random

import pytest

from gistline.metrics.terms import Terms


@pytest.mark.parametrize("count", [50, 20_000])
def test_words_of_any_length_share_an_id_only_when_equal(count):
    draw = random.Random(count)
    words = [
        "a" * draw.randrange(40) + "".join(draw.choices("abé", k=draw.randint(1, 6))) for _ in range(count)
    ]

    ids = Terms.of([" ".join(words).encode()], stem=False).ids.tolist()

    assert len(set(zip(words, ids, strict=True))) == len(set(words)) == len(set(ids))


def test_bounds_keep_empty_texts_and_skip_empty_lines():
    terms = Terms.of([b"A b\n\n.\r\nc", b"", b"a-C"], stem=False)

    assert terms.text_bounds.tolist() == [0, 3, 3, 5]
    assert terms.sentence_bounds.tolist() == [0, 2, 3, 5]
    assert terms.ids[[0, 2]].tolist() == terms.ids[3:].tolist()

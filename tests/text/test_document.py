import pytest
from hypothesis import given, settings
from texts import AWKWARD

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.text.document import MAX_CHARACTERS, Document


@settings(max_examples=300)
@given(AWKWARD)
def test_every_layer_is_ordered_spans_with_no_space_at_their_ends(text):
    document = Document(text)
    for spans in (
        document.paragraphs,
        document.headings,
        document.sentences,
        document.clauses,
        document.tokens,
    ):
        previous_end = 0
        for start, end in spans:
            assert previous_end <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip()
            previous_end = end
    assert len(document.is_prose) == len(document.sentences)


@given(AWKWARD)
def test_blocks_hold_every_token_and_clauses_every_sentence(text):
    document = Document(text)
    assert all(any(a <= start and end <= b for a, b, _ in document.blocks) for start, end in document.tokens)

    def visible(spans):
        return "".join("".join(text[start:end].split()) for start, end in spans)

    assert visible(document.clauses) == visible(document.sentences)


def test_locates_by_page_and_heading():
    text = "It begins.\n\n# Costs\n\nThey rose. They fell."
    document = Document(text, anchors=[(0, Location(page=1)), (text.index("They fell"), Location(page=2))])
    assert document.locate(0) == Location(page=1)
    assert document.locate(text.index("They rose")) == Location(page=1, heading="Costs")
    assert document.locate(len(text) - 1) == Location(page=2, heading="Costs")
    assert Document("It begins.").locate(0) is None


def test_refuses_text_over_the_limit():
    with pytest.raises(InputError, match="over the limit"):
        Document("a" * (MAX_CHARACTERS + 1))

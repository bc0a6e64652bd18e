from hypothesis import given
from hypothesis import strategies as st

from gistline.core.summary import Passage
from gistline.render.highlights import Highlights
from gistline.text.document import Document

TEXT = "abcdefghijklmnopqrstuvwxyz"
SPANS = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(sorted)


def passage(start, end, document=0):
    return Passage(TEXT[start:end], start, end, 1.0, document=document)


@given(st.lists(SPANS, max_size=6), SPANS)
def test_pieces_hold_the_text_and_mark_just_the_passages(spans, block):
    passages = [passage(*span) for span in spans]
    highlights = Highlights([Document(TEXT)], passages)
    pieces = highlights.pieces(0, *block)
    shown = TEXT[slice(*block)]
    assert "".join(piece.text for piece in pieces) == shown
    marked = "".join(piece.text for piece in pieces if piece.mark)
    assert set(marked) == set("".join(each.text for each in passages)) & set(shown)


@given(st.lists(SPANS, min_size=1, max_size=6))
def test_each_passage_leads_to_a_mark_that_holds_it(spans):
    passages = [passage(*span) for span in spans]
    highlights = Highlights([Document(TEXT)], passages)
    marks = {piece.mark.id: piece.text for piece in highlights.pieces(0, 0, len(TEXT)) if piece.mark}
    for each in passages:
        assert each.text in marks[highlights.mark_ids([each])[0]]


def test_the_strip_lays_documents_end_to_end():
    highlights = Highlights([Document(TEXT[:5]), Document(TEXT[:15])], [passage(5, 10, document=1)])
    assert [(tick.left, tick.width) for tick in highlights.ticks()] == [(50, 25)]
    assert highlights.seams() == [25]

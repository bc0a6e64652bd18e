import pytest
from texts import made_up_english

from gistline.text.clauses import split_clauses
from gistline.text.document import Document


@pytest.mark.parametrize(
    "marked",
    [
        "雨停了，|风也小了；|我们出发。",
        "他说：|“好，走吧”，|就出了门。",
        "《山，海》很好看，|票价1,200元。",
        "It rained,| so we sold 1,200 coats (red, blue) at 9:30;| then we left.",
    ],
)
def test_cuts_at_pauses_outside_short_brackets(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b in split_clauses(text, 0, len(text))] == [
        part.strip() for part in marked.split("|")
    ]


def test_speech_without_punctuation_is_cut_into_pieces_that_lose_nothing():
    text = " ".join(made_up_english(100).lower().replace(".", "").split())
    pieces = [text[start:end] for start, end in Document(text).sentences]
    assert " ".join(pieces) == text
    assert all(12 <= len(piece.split()) <= 48 for piece in pieces)


def test_a_long_punctuated_sentence_stays_whole():
    text = "The tenant shall " + ", ".join(f"keep room number {n} in good repair" for n in range(18)) + "."
    assert list(Document(text).sentences) == [(0, len(text))]


def test_thai_is_cut_at_the_spaces_between_its_phrases():
    phrases = ["รัฐบาลประกาศมาตรการเศรษฐกิจใหม่เมื่อวันจันทร์", "โดยจะแจกเงินให้ครอบครัวที่มีรายได้น้อยทั่วประเทศ"]
    text = " ".join(phrases * 5)
    assert [text[start:end] for start, end in Document(text).sentences] == [" ".join(phrases)] * 5

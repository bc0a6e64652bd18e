import textwrap
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from samples.drawn import PICTURE, column, pdf, text
from samples.prose import ENGLISH
from samples.reading import SAMPLES, headings, place, prose

from gistline.core.errors import InputError
from gistline.read import read, read_bytes

SENTENCES = ENGLISH.sentences[:7]
LINES = textwrap.wrap(" ".join(SENTENCES).replace("é", "e"), 70, break_on_hyphens=False)
SENTENCES = [sentence.replace("é", "e") for sentence in SENTENCES]
LOCKED = f"/ID [(a)(a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ({'o' * 32}) /U ({'u' * 32}) >>"


def drawn(*pages, **options):
    return read_bytes(pdf(*pages, **options), "a.pdf")


@pytest.mark.parametrize("producer", ["libreoffice", "chromium", "latex"])
def test_a_sentence_has_the_page_on_which_it_starts(producer):
    path = SAMPLES / f"{producer}-en.pdf"
    pages = [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]
    document = read(path)
    starts = {sentence: " ".join(sentence.split()[:3]) for sentence in ENGLISH.sentences}
    found = {
        sentence: [n for n, page in enumerate(pages, 1) if start in page]
        for sentence, start in starts.items()
    }
    sure = {sentence: numbers[0] for sentence, numbers in found.items() if len(numbers) == 1}
    assert len(set(sure.values())) >= 3
    assert {sentence: place(document, sentence).page for sentence in sure} == sure


def test_a_sentence_crosses_a_footnote_a_page_number_a_head_and_a_caption():
    first = column(LINES[:3]) + text("1 A note in small type.", 700, size=8) + text("- 1 -", 800, left=290)
    second = text("Tides and ledgers", 40) + text("Figure 1: The staff.", 80) + column(LINES[3:], top=120)
    document = drawn(text("Tides and ledgers", 40) + first, second + text("- 2 -", 800, left=290))
    assert prose(document) == SENTENCES
    assert "Tides and ledgers" not in document.text


def test_pages_that_repeat_their_text_keep_it():
    assert prose(drawn(*[column(LINES)] * 3)) == SENTENCES * 3


def test_a_page_lying_on_its_side_is_read_and_a_stamp_across_a_page_is_not():
    stamp = "q 0 1 -1 0 800 100 cm " + text("Preprint, not yet reviewed.", 70) + "Q "
    assert prose(drawn("0 1 -1 0 842 0 cm " + column(LINES, top=300))) == SENTENCES
    assert prose(drawn(column(LINES[:4]) + stamp + column(LINES[4:], top=156))) == SENTENCES


def test_scaled_type_is_measured_as_it_shows():
    heading = "BT /roman 1 Tf 18 0 0 18 72 780 Tm (Old ledgers) Tj ET "
    assert headings(drawn(heading + column(LINES))) == ["Old ledgers"]


def test_a_manuscript_s_line_numbers_are_left_out():
    numbered = (
        text(str(41 + n), 100 + 14 * n, left=40) + text(line, 100 + 14 * n) for n, line in enumerate(LINES)
    )
    assert prose(drawn("".join(numbered))) == SENTENCES


def test_a_large_initial_goes_back_on_its_word():
    start = text(LINES[0][0], 114, size=32) + column([LINES[0][1:], LINES[1]], left=91)
    assert prose(drawn(start + column(LINES[2:], top=128))) == SENTENCES


def test_numbered_clauses_are_not_a_table():
    clauses = ["The tenant pays the rent monthly.", "The owner repairs the roof.", "Either may give notice."]
    page = "".join(
        text(f"4.{n}", 100 + 20 * n) + text(each, 100 + 20 * n, left=130) for n, each in enumerate(clauses)
    )
    assert [sentence.partition(" ")[2] for sentence in prose(drawn(page))] == clauses


def test_a_typewritten_document_is_not_code():
    assert prose(drawn(column(LINES, font="mono", size=10))) == SENTENCES


def test_a_table_of_contents_is_not_prose():
    contents = column(
        [f"{title} {'. ' * 30}{n}" for n, title in enumerate(["Why we measure.", "What we found."], 1)]
    )
    assert prose(drawn(contents, column(LINES))) == SENTENCES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE, PICTURE), "scanned: 2 of 2 pages"),
        (pdf(column(LINES), PICTURE + " " + text("Scanned by a machine", 800), PICTURE), "scanned: 2 of 3"),
        (pdf(""), "no text"),
        (
            pdf(
                column(LINES),
                trailer=LOCKED,
            ),
            "encrypted",
        ),
        ((SAMPLES / "latex-en.pdf").read_bytes()[:9000], "damaged"),
    ],
    ids=["scanned", "mostly scanned", "blank", "encrypted", "cut short"],
)
def test_a_pdf_without_readable_text_says_why(data, cause):
    with pytest.raises(InputError, match=rf"^a\.pdf: .*{cause}"):
        read_bytes(data, "a.pdf")


def test_threads_may_read_at_once():
    with ThreadPoolExecutor(4) as threads:
        documents = list(threads.map(read, [SAMPLES / "chromium-en.pdf"] * 8))
    assert [prose(document) for document in documents] == [ENGLISH.sentences] * 8


def test_absurdly_large_type_takes_no_longer():
    assert prose(drawn(text("It is vast.", 100, size=99_999_999))) == ["It is vast."]


def test_scanned_pages_among_text_are_named():
    page = column(LINES)
    document = read_bytes(pdf(PICTURE, page, page, PICTURE, PICTURE, page, page), "a.pdf")
    (warning,) = document.warnings
    assert warning.startswith("a.pdf: pages 1, 4-5 are pictures")
    assert not read_bytes(pdf(page), "a.pdf").warnings

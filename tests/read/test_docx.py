import io

import pytest
from needs import needs_module
from samples.reading import headings, prose, zipped

from gistline.core.errors import InputError
from gistline.read import read_bytes
from gistline.read.limits import MAX_TEXT_BYTES

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def word(body, namespace=TRANSITIONAL):
    xml = f'<w:document xmlns:w="{namespace}" xmlns:mc="urn:mc"><w:body>{body}</w:body></w:document>'
    return read_bytes(zipped({"word/document.xml": xml}), "a.docx")


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_s_own_styles_tell_headings_captions_and_lists():
    made = needs_module("docx").Document()
    made.sections[0].header.paragraphs[0].text = "This head runs on every page."
    made.add_heading("Annual report", 0)
    made.add_heading("What went well?", 2)
    made.add_paragraph("Sales rose in spring.")
    made.add_paragraph("Cheaper shipping", "List Bullet")
    made.add_paragraph("The warehouse at dawn.", "Caption")
    for cell in made.add_table(1, 2).rows[0].cells:
        cell.text = "This cell holds a sentence."
    made.save(saved := io.BytesIO())
    document = read_bytes(saved.getvalue(), "a.docx")
    assert headings(document) == ["Annual report", "What went well?"]
    assert prose(document) == ["Sales rose in spring.", "Cheaper shipping"]


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
def test_tracked_changes_are_read_as_accepted_and_hidden_text_is_left_out(namespace):
    changed = (
        f"<w:ins>{run('rose')}</w:ins><w:moveFrom>{run('fell')}</w:moveFrom>{run(' wildly', '<w:vanish/>')}"
    )
    link = f"<w:hyperlink>{run('Costs fell.')}</w:hyperlink>"
    control = f"<w:sdt><w:sdtContent><w:p>{link}</w:p></w:sdtContent></w:sdt>"
    document = word(f"<w:p>{run('Sales ')}{changed}{run('.')}</w:p>{control}", namespace)
    assert prose(document) == ["Sales rose.", "Costs fell."]


def test_a_text_box_is_read_once_after_the_sentence_that_it_is_anchored_in():
    box = f"<w:txbxContent><w:p>{run('This is boxed.')}</w:p></w:txbxContent>"
    drawing = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    assert prose(word(f"<w:p>{run('Sales ')}{drawing}{run('rose.')}</w:p>")) == [
        "Sales rose.",
        "This is boxed.",
    ]


def test_bold_and_typewriter_paragraphs_are_headings_and_code():
    courier = '<w:rFonts w:ascii="Courier New"/>'
    runs = [
        run("Why now?", "<w:b/>"),
        run("Never do this.", "<w:b/>"),
        run("make all, then install:", courier),
    ]
    document = word("".join(f"<w:p>{each}</w:p>" for each in runs))
    assert (headings(document), prose(document)) == (["Why now?"], ["Never do this."])


def test_a_table_that_only_frames_the_text_is_prose():
    document = word(
        f"<w:tbl><w:tr><w:tc><w:p>{run('The whole letter is in here.')}</w:p></w:tc></w:tr></w:tbl>"
    )
    assert prose(document) == ["The whole letter is in here."]


def test_an_archive_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="unpacked, it is over the size limit"):
        read_bytes(zipped({"word/document.xml": bytes(MAX_TEXT_BYTES + 1)}), "a.docx")

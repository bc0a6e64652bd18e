import pytest
from samples.prose import ARTICLES
from samples.reading import SAMPLES, place, prose, zipped

from gistline.core.errors import InputError
from gistline.read import archive, read, read_bytes

PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
<item id="two" href="text/a.xhtml"/><item id="one" href="text/b%20c.xhtml"/>
<item id="nav" href="nav.xhtml" properties="nav"/></manifest>
<spine><itemref idref="nav"/><itemref idref="one"/><itemref idref="two"/></spine></package>"""
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": PACKAGE,
    "book/nav.xhtml": "<p>Choose a chapter to read.</p>",
    "book/text/b c.xhtml": '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>'
    '<h1>Dawn</h1><p>The boat left<a epub:type="noteref" href="#n">1</a> early.</p>'
    '<div epub:type="footnote"><p>It was a small boat.</p></div></body></html>',
    "book/text/a.xhtml": "<h1>Dusk</h1><p>It came back late.</p>",
}


def encrypted(path):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{path}"/></encryption>'}


def test_chapters_come_in_the_spine_s_order_without_contents_and_notes():
    document = read_bytes(zipped(BOOK), "a.epub")
    assert prose(document) == ["The boat left early.", "It came back late."]
    assert place(document, "It came back").heading == "Dusk"


@pytest.mark.parametrize("language", ARTICLES)
def test_libreoffice_s_export_gives_every_sentence(language):
    sentences = prose(read(SAMPLES / f"libreoffice-{language}.epub"))
    # It marks code only by a font in its style sheet, so a line that ends like prose passes for it.
    assert [each for each in sentences if not each.endswith("():")] == ARTICLES[language].sentences


def test_an_encrypted_chapter_is_refused_but_an_obfuscated_font_is_not():
    with pytest.raises(InputError, match=r"a\.epub: it is encrypted"):
        read_bytes(zipped(BOOK | encrypted("book/text/a.xhtml")), "a.epub")
    assert len(prose(read_bytes(zipped(BOOK | encrypted("book/font.otf")), "a.epub"))) == 2


def test_a_missing_chapter_is_not_passed_over():
    with pytest.raises(InputError, match="damaged"):
        read_bytes(zipped({name: part for name, part in BOOK.items() if "a.xhtml" not in name}), "a.epub")


def test_the_size_limit_holds_for_all_chapters_together(monkeypatch):
    monkeypatch.setattr(archive, "MAX_TEXT_BYTES", 3000)
    padded = {name: part.ljust(1000) if name.endswith("xhtml") else part for name, part in BOOK.items()}
    with pytest.raises(InputError, match="size limit"):
        read_bytes(zipped(padded), "a.epub")

import gzip
import random
import subprocess
import sys

import pytest
from samples import writers
from samples.prose import ARTICLES, ENGLISH
from samples.reading import SAMPLES, place, prose

import gistline
from gistline.core.errors import InputError
from gistline.read import read, read_bytes
from gistline.read.limits import MAX_TEXT_BYTES
from gistline.text.document import MAX_CHARACTERS

WRITERS = {
    "a.txt": writers.plain_text,
    "a.md": writers.markdown,
    "a.html": writers.web_page,
    "a.srt": lambda article: writers.subtitles(article, "srt"),
    "a.vtt": lambda article: writers.subtitles(article, "vtt"),
}
PRODUCED = ["libreoffice-{}.pdf", "chromium-{}.pdf", "latex-{}.pdf", "libreoffice-{}.docx"]


def content(name, language="en"):
    if name in WRITERS:
        return WRITERS[name](ARTICLES[language]).encode()
    return (SAMPLES / name.format(language)).read_bytes()


@pytest.mark.parametrize("language", ARTICLES)
@pytest.mark.parametrize("name", [*WRITERS, *PRODUCED])
def test_the_same_prose_gives_the_same_sentences_in_every_format(name, language):
    document = read_bytes(content(name, language), name)
    assert prose(document) == ARTICLES[language].sentences
    assert document.language == language


@pytest.mark.parametrize("language", ARTICLES)
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", *PRODUCED, "libreoffice-{}.epub"])
def test_every_sentence_stands_under_its_heading(name, language):
    document = read_bytes(content(name, language), name)
    for heading, paragraphs in ARTICLES[language].sections.items():
        assert {place(document, sentence).heading for each in paragraphs for sentence in each} == {heading}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8-sig", "\r\n")]
)
def test_encodings_and_line_ends_change_nothing(name, encoding, line_end):
    saved = WRITERS[name](ENGLISH).replace("\n", line_end).encode(encoding)
    assert prose(read_bytes(saved, name)) == ENGLISH.sentences


@pytest.mark.parametrize("name", ["a.html", "a.srt", "a.vtt", *PRODUCED])
def test_a_format_is_told_without_a_name_and_through_gzip(name):
    assert prose(read_bytes(gzip.compress(content(name)))) == ENGLISH.sentences


def test_a_file_is_summarized_with_its_name_and_pages():
    path = SAMPLES / "latex-en.pdf"
    document = gistline.read(path)
    passages = gistline.summarize(document, sentences=3).passages
    assert len(passages) == 3
    for passage in passages:
        assert passage.text == document.text[passage.start : passage.end]
        assert passage.text in ENGLISH.sentences
        assert passage.source == str(path)
        assert passage.location.page >= 1


def test_plain_text_is_kept_as_it_is(tmp_path):
    (tmp_path / "NOTES").write_bytes(b"  One line,\r\nwrapped.\r\n")
    assert read(tmp_path / "NOTES").text == "  One line,\r\nwrapped.\r\n"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.pdf", b"", "empty"),
        ("a.txt", b" \n\t\n", "empty"),
        ("a.txt", random.Random(0).randbytes(5000), "binary"),
        ("a.txt", bytes(5000), "binary"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0\x1f\x15\xc4\x89", "binary"),
        ("a.html", b"<html><script>load()</script></html>", "no text"),
        ("a.pdf", b"Not a PDF at all.", "damaged"),
        ("a.docx", b"Not a ZIP at all.", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "encrypted"),
        ("a.srt", b"No cues here.", "damaged"),
        ("a.txt.gz", gzip.compress(b"Cut short. " * 500)[:-20], "damaged"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
        ("a.csv", b"id,text\n1,The ferry runs hourly.\n", "gistline batch"),
        ("a.jsonl", b'{"text": "The ferry runs hourly."}', "gistline batch"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(name, data, cause):
    with pytest.raises(InputError, match=rf"^{name}: [^\n]*{cause}[^\n]*\Z"):
        read_bytes(data, name)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="it is a folder"):
        read(tmp_path)


def test_what_is_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(InputError, match="size limit of 100 MB"):
        read(tmp_path / "huge.txt")
    with pytest.raises(InputError, match="size limit of 100 MB"):
        read_bytes(gzip.compress(b"word " * 2**18) * 1000, "bomb.txt.gz")
    with pytest.raises(InputError, match=r"^long\.txt: it is over the size limit of 20,000,000 characters"):
        read_bytes(b"word " * (MAX_CHARACTERS // 5 + 1), "long.txt")


@pytest.mark.parametrize(
    "name", [*WRITERS, "libreoffice-{}.pdf", "libreoffice-{}.docx", "libreoffice-{}.epub"]
)
def test_a_corrupted_file_is_read_or_refused_and_never_crashes(name):
    chance = random.Random(name)
    for _ in range(15):
        data = bytearray(content(name))
        for _ in range(chance.choice((1, 10))):
            start = chance.randrange(len(data))
            data[start : start + chance.choice((1, 40))] = chance.randbytes(chance.choice((0, 1)))
        try:
            outcome = read_bytes(bytes(data), name).source
        except InputError as error:
            outcome = str(error).partition(":")[0]
        assert outcome == name


def test_plain_text_loads_no_other_format_s_library():
    script = (
        "import sys; from gistline.read import read_bytes; read_bytes(b'Some text.'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"lxml", "pypdfium2", "markdown_it", "webvtt", "trafilatura", "pyarrow"} & set(loaded.split())


def test_a_web_address_is_not_taken_for_a_mistyped_path():
    with pytest.raises(InputError, match="save the page"):
        read("http://127.0.0.1/report.html")


def test_the_command_is_ready_for_ctrl_c_before_numpy_loads():
    check = "import sys, gistline.cli.main; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0

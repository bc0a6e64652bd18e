"""How fast and how faithfully PDFs are read. It needs the programs that tests/samples/producers.py names."""

import dataclasses
import functools
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from common import GISTLINE, arguments, best_seconds, load, print_table

from gistline.read import read_bytes
from gistline.text.document import Document

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from samples.producers import chromium, latex, libreoffice
from samples.prose import ARTICLES
from samples.reading import prose
from samples.writers import plain_text

A4 = (21, 29.7)
PAGES = 300
CORPORA = {"en": "cnndm_cased.test", "zh": "headlines.test"}
HEADINGS = {"en": "Report from the field", "zh": "各地消息汇总"}
PRODUCERS = {
    "LibreOffice": functools.partial(libreoffice, page=A4),
    "Chromium": functools.partial(chromium, page=A4),
    "pdfLaTeX, two columns": functools.partial(latex, page=A4),
}


def report(rows, language):
    """News articles as the sections of one report, among the sample's notes, tables, code and references."""
    sections = {}
    for number, row in enumerate(rows, 1):
        whole = (" ".join(sentence.split()).replace("'", "’") for sentence in prose(Document(row["text"])))
        sentences = [sentence for sentence in whole if can_be_typeset(sentence, language)]
        size = 2 + number % 4
        if paragraphs := [sentences[first : first + size] for first in range(0, len(sentences), size)]:
            sections[f"{number} {HEADINGS[language]}"] = paragraphs
    return dataclasses.replace(ARTICLES[language], sections=sections)


def can_be_typeset(sentence, language):
    """Whether all three producers have its characters, and none would change them."""
    plain = sentence.replace("’", "")
    known = plain.encode("ascii" if language == "en" else "gb2312", "ignore").decode("gb2312")
    is_whole = sentence[-1] in ".。" and not sentence[0].islower()
    return is_whole and known == plain and "--" not in plain and not set(plain) & set('~^\\<>|_{}"`—·')


def raw_text(data):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))


def fidelity(data):
    table = []
    for language, corpus in CORPORA.items():
        article = report(load(data, corpus, 40), language)
        wanted = set(prose(Document(plain_text(article))))
        for name, producer in PRODUCERS.items():
            pdf = producer(article)
            row = [name, language, len(wanted)]
            for document in (read_bytes(pdf, "report.pdf"), Document(raw_text(pdf))):
                found = {sentence.replace("\r\n", " " * (language == "en")) for sentence in prose(document)}
                row += [f"{len(found & wanted) / len(wanted):.1%}", len(found - wanted)]
            table.append(row)
    header = ["Producer", "Language", "Sentences", "Exact", "Others", "PDFium alone: exact", "Others"]
    print_table(header, table)


def speed(data, folder):
    table = []
    for name, language in (("LibreOffice", "en"), ("pdfLaTeX, two columns", "en"), ("LibreOffice", "zh")):
        path = folder / f"{name.partition(',')[0]}-{language}.pdf"
        if not path.exists():
            rows = (load(data, CORPORA[language], 800) * 2)[:800]
            path.write_bytes(first_pages(PRODUCERS[name](report(rows, language))))
        content = path.read_bytes()
        command = functools.partial(
            subprocess.run, [GISTLINE, "summarize", path], check=True, capture_output=True
        )
        seconds = best_seconds(command), best_seconds(functools.partial(raw_text, content))
        table.append([name, language, f"{len(raw_text(content)):,}", *(f"{each:.2f}" for each in seconds)])
    print_table(
        ["Producer", "Language", "Characters", "Cold command, seconds", "PDFium alone, seconds"], table
    )


def first_pages(data):
    whole, cut = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new()
    cut.import_pages(whole, list(range(PAGES)))
    cut.save(saved := io.BytesIO())
    return saved.getvalue()


def main():
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["speed", "fidelity"])
    parser.add_argument("--pdfs", type=Path, help="a folder in which to keep the long PDFs between runs")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.only != "fidelity":
            speed(args.data, args.pdfs or Path(folder))
        if args.only != "speed":
            fidelity(args.data)


if __name__ == "__main__":
    main()

"""PDF: glyphs placed on pages, back to the paragraphs that they were set from.

pages (PDFium's characters) -> lines -> margins (running heads go) -> tables -> blocks -> flow (blocks that
a column, a page or a figure cut are joined) -> hyphens.
"""

from collections.abc import Iterator

from gistline.read.paragraphs import Omission, Paragraph
from gistline.read.pdf.blocks import find_blocks
from gistline.read.pdf.flow import join_blocks, to_paragraph
from gistline.read.pdf.hyphens import Hyphens
from gistline.read.pdf.layout import Layout
from gistline.read.pdf.margins import without_running_heads
from gistline.read.pdf.pages import read_pages, report_scans
from gistline.read.pdf.tables import mark_tables


def read_paragraphs(data: bytes) -> Iterator[Paragraph | Omission]:
    pages, scans, producer = read_pages(data)
    if scans:
        yield report_scans(scans)
    layout = Layout(pages)
    pages = without_running_heads(pages, layout)
    hyphens = Hyphens([line.text for page in pages for line in page], producer)
    for page in pages:
        mark_tables(page, layout)
    for block in join_blocks([block for page in pages for block in find_blocks(page, layout)], layout):
        yield to_paragraph(block, hyphens)

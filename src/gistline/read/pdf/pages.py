"""Opening a PDF and going through its pages."""

import itertools
import threading
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from gistline.core.errors import InputError
from gistline.read.limits import check_length
from gistline.read.paragraphs import Omission
from gistline.read.pdf.glyphs import Glyphs
from gistline.read.pdf.lines import Line, find_lines
from gistline.read.pdf.spelling import is_garbled

_ONE_THREAD = threading.Lock()  # PDFium crashes if two threads are in it, even with different files
_STAMP_LENGTH = 100  # characters; a scanner or a library may stamp this much on a page
_SCAN_COVER = 0.5  # the share of a page that its picture covers
_OCR = "run OCR on it first, with ocrmypdf for one"


def read_pages(data: bytes) -> tuple[list[list[Line]], list[int], str]:
    """Each page's lines as they are drawn, the scanned pages' numbers, and what made the file."""
    with _ONE_THREAD:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                pages, scans = _read_all(document)
                producer = _producer(document)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("it is encrypted; save a copy without a password") from error
            raise InputError("it is damaged, or not a PDF; get a whole copy, or save it again") from error
    if not any(pages):
        raise InputError(f"it has no text: its pages are empty or only drawn; if they show words, {_OCR}")
    if is_garbled("".join(line.text for page in pages for line in page)):
        raise InputError(f"its fonts don't say which characters they show; {_OCR}")
    return pages, scans, producer


def report_scans(scans: list[int]) -> Omission:
    runs = [list(run) for _, run in itertools.groupby(enumerate(scans), lambda pair: pair[1] - pair[0])]
    numbers = ", ".join(f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs)
    pictures = f"pages {numbers} are pictures" if len(scans) > 1 else f"page {numbers} is a picture"
    return Omission(f"{pictures} with no text, which the summary can't draw on; for any words there, {_OCR}")


def _read_all(document: pdfium.PdfDocument) -> tuple[list[list[Line]], list[int]]:
    pages, scans = [], []
    length = 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
            count = text_page.count_chars()
            length += count
            check_length(length)
            if count < _STAMP_LENGTH and _is_picture(page):
                scans.append(index + 1)
            pages.append(find_lines(Glyphs(text_page), index + 1))
    if 2 * len(scans) > len(pages):
        raise InputError(
            f"it is scanned: {len(scans)} of {len(pages)} pages are pictures with no text; {_OCR}"
        )
    return pages, scans


def _is_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > _SCAN_COVER * page.get_width() * page.get_height())


def _producer(document: pdfium.PdfDocument) -> str:
    try:
        return " ".join(document.get_metadata_value(key) for key in ("Creator", "Producer"))
    except UnicodeDecodeError:
        return ""

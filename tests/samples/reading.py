"""What the readers' tests ask of a document."""

import io
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).parent


def prose(document):
    """The sentences that a summary may choose."""
    spans = zip(document.sentences, document.is_prose, strict=True)
    return [document.text[start:end] for (start, end), is_prose in spans if is_prose]


def headings(document):
    return [document.text[start:end] for start, end in document.headings]


def place(document, words):
    return document.locate(document.text.index(words))


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()

"""How much of a file is read before it is refused."""

from gistline.core.errors import InputError
from gistline.text.document import MAX_CHARACTERS

MEGABYTE = 2**20
MAX_FILE_BYTES = 1024 * MEGABYTE  # PDF, DOCX and EPUB, whose bulk is pictures that are never unpacked
MAX_TEXT_BYTES = 100 * MEGABYTE  # text with its markup, once unpacked; one line of a corpus


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise InputError(f"{what} is over the size limit of {limit // MEGABYTE:,} MB; split it into parts")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"it is over the size limit of {MAX_CHARACTERS:,} characters; split it into parts")

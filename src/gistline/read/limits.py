"""How much of a file is read before it is refused."""

from gistline.core.errors import InputError

MEGABYTE = 2**20
MAX_FILE_BYTES = 1024 * MEGABYTE  # PDF, DOCX and EPUB, whose bulk is pictures that are never unpacked
MAX_TEXT_BYTES = 100 * MEGABYTE  # text with its markup, once unpacked; one line of a corpus


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise InputError(f"{what} is over the size limit of {limit // MEGABYTE:,} MB; split it into parts")

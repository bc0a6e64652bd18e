"""A row of a corpus file by column, or what is wrong with it."""

from collections.abc import Iterable
from typing import Any

from gistline.core.errors import InputError
from gistline.read.decoding import DAMAGED

Cells = dict[str, Any] | InputError

STRAY_BYTES = "it holds bytes that are not text in the file's encoding; save it as UTF-8"


class BrokenRowError(InputError):
    """A row can't be used, though some of its cells, its id perhaps, can still be made out."""

    def __init__(self, message: str, legible: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(message)
        self.legible = {name: cell for name, cell in legible if DAMAGED not in f"{name}{cell}"}

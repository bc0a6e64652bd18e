"""Rows from CSV and TSV, as spreadsheets save them."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Iterator

from gistline.core.errors import InputError
from gistline.read.cells import STRAY_BYTES, BrokenRowError, Cells
from gistline.read.columns import USUAL_NAMES, Columns, Role
from gistline.read.decoding import DAMAGED
from gistline.read.limits import MAX_TEXT_BYTES

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # in a file of one column, commas are text
_HEADER_WITHIN = 30  # lines; titles and notes may stand above it
_FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")


def escape_formula(cell: str) -> str:
    """Keep a spreadsheet from running a cell, by the apostrophe that marks text. Reading takes it off."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def read_delimited(lines: Iterator[str], columns: Columns, role: Role) -> Iterator[tuple[int, Cells]]:
    """The rows below the header, which is the line that names a column for `role`."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    top = list(itertools.islice(lines, _HEADER_WITHIN))
    if not "".join(top).strip():
        return
    above, separator, header = _find_header(top, columns, role)
    is_padded = f"{separator} " in top[above]  # as people type it, with a space after each comma
    body = itertools.chain(top[above + 1 :], lines)
    for number, cells, is_sound in _split(body, separator, is_padded, len(header)):
        if not is_sound:
            unpaired = "a quotation mark is unpaired; double it"
            yield above + 1 + number, BrokenRowError(unpaired, zip(header, cells, strict=False))
        elif any(cell.strip(" \t\x1a") for cell in cells):
            yield above + 1 + number, _by_column(header, cells)


def _find_header(top: list[str], columns: Columns, role: Role) -> tuple[int, str, list[str]]:
    def fit(candidate: tuple[int, str, list[str]]) -> tuple[bool, int, int]:
        names = tuple(name for name in candidate[2] if name)
        known = sum(columns.find(other, names) is not None for other in USUAL_NAMES)
        return columns.find(role, names) is not None, known, len(names) if known else -candidate[0]

    candidates = [
        (index, separator, [name.strip() for name in next(csv.reader([line], delimiter=separator), [])])
        for index, line in enumerate(top)
        for separator in _SEPARATORS
        if line.strip()
    ]
    index, separator, header = max(candidates, key=fit)
    if columns.find(role, tuple(header)) is None:
        widest = max((names for at, _, names in candidates if at == index), key=len)
        raise columns.missing(role, widest)
    if header.count(name := columns.find(role, tuple(header)) or "") > 1:
        raise InputError(f"two columns are named {name!r}; rename one")
    return index, separator if len(header) > 1 else _NO_SEPARATOR, header


def _split(
    lines: Iterator[str], separator: str, is_padded: bool, width: int
) -> Iterator[tuple[int, list[str], bool]]:
    """Each row's first line, its cells, and whether it is sound. A stray quotation mark costs one row."""
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=is_padded, strict=True):
                yield number, cells, True
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Programs write TSV with no quoting at all, so there the mark may be part of the text.
            cells = taken[0].rstrip("\r\n").split(separator)
            unquoted = separator in ("\t", _NO_SEPARATOR) and len(cells) == width
            yield number, cells, unquoted
            number += 1
            returned.extendleft(reversed(taken[1:]))
            taken.clear()


def _by_column(header: list[str], cells: list[str]) -> Cells:
    if any(DAMAGED in cell for cell in cells):
        return BrokenRowError(STRAY_BYTES, zip(header, cells, strict=False))
    if any(cell.strip() for cell in cells[len(header) :]):
        problem = f"{len(cells)} cells under {len(header)} columns; put the text in quotation marks"
        return BrokenRowError(problem, zip(header, cells, strict=False))
    padded = itertools.chain(cells, itertools.repeat(""))
    return {name: _unescape(cell) for name, cell in zip(header, padded, strict=False) if name}


def _unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

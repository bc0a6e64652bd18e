"""Files of summaries, references and sources, lined up document by document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from gistline.core.errors import InputError
from gistline.read.columns import Columns, Role
from gistline.read.corpus import Row, read_corpus

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class CorpusFile:
    """A file's rows, read for one of their columns."""

    name: str
    role: Role
    rows: list[Row]

    @classmethod
    def read(cls, path: str, role: Role, columns: Columns) -> Self:
        """A plain text file has one text a line, but in a folder it is one text."""
        rows = read_corpus(path, needs=(role,), columns=columns, lines=not Path(path).is_dir())
        return cls(path, role, list(rows))

    @property
    def has_ids(self) -> bool:
        return any(row.has_id for row in self.rows)

    def is_blank(self, row: Row) -> bool:
        return not row.has_id and not (row.text if self.role == "text" else "".join(row.summaries)).strip()


def align(files: Sequence[CorpusFile]) -> list[list[Row]]:
    """Each file's rows in the order of the first file's: by id where both have ids, else as they come."""
    first, *others = _without_stray_blanks(files)
    return [first.rows, *(_in_order_of(first, other) for other in others)]


def _without_stray_blanks(files: Sequence[CorpusFile]) -> list[CorpusFile]:
    """A blank line is an empty text where that makes the files line up, and otherwise only spacing."""
    filled = [[place for place, row in enumerate(file.rows) if not file.is_blank(row)] for file in files]
    used = sorted(set().union(*filled))
    if not used:
        raise InputError(f"{files[0].name} has only blank lines; give a file with text in it")
    counts = {len(places) for places in filled}
    lengths = {len(file.rows) for file in files}
    if len(lengths) > 1 and len(counts) == 1:
        kept = filled
    elif min(lengths) > used[-1]:
        kept = [used] * len(files)
    else:
        return list(files)
    return [
        replace(file, rows=[file.rows[place] for place in places])
        for file, places in zip(files, kept, strict=True)
    ]


def _in_order_of(first: CorpusFile, other: CorpusFile) -> list[Row]:
    wanted, found = _by_id(first), _by_id(other)
    # `gistline batch` gives a row without an id its number, so those join too.
    if wanted.keys() == found.keys():
        return [found[key] for key in wanted]
    if first.has_ids and other.has_ids:
        missing = [key for key in wanted if key not in found]
        extra = [key for key in found if key not in wanted]
        faults = [f"lacks {_name_ids(missing)} of {first.name}"] if missing else []
        faults += [f"has {_name_ids(extra)} that {first.name} lacks"] if extra else []
        raise InputError(f"{other.name} {' and '.join(faults)}; give both files the same documents")
    if len(first.rows) != len(other.rows):
        raise InputError(
            f"{other.name} has {len(other.rows):,} rows but {first.name} has {len(first.rows):,}; "
            "give one row, or one line, for each document"
        )
    return other.rows


def _by_id(file: CorpusFile) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for row in file.rows:
        if (earlier := rows.setdefault(str(row.id), row)) is not row:
            raise InputError(
                f"{row.place}: the id {row.id!r:.60} is also at {earlier.place}; "
                "give each document one row, with several references as a list"
            )
    return rows


def _name_ids(ids: list[str]) -> str:
    named = ", ".join(f"{key!r:.60}" for key in ids[:_MOST_NAMED]) + ", ..." * (len(ids) > _MOST_NAMED)
    return f"the id {named}" if len(ids) == 1 else f"{len(ids):,} ids ({named})"

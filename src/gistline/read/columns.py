"""Which of a corpus's columns hold the id, the text and the summary."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gistline.core.errors import InputError

Role = Literal["id", "text", "summary"]

USUAL_NAMES: dict[Role, tuple[str, ...]] = {
    "id": ("id",),
    "text": ("text", "article", "document", "content"),
    "summary": ("summary", "highlights", "abstract", "summarization"),
}
_MOST_LISTED = 12


class MissingColumnError(InputError):
    """A row or a whole file lacks a column that is needed."""

    @classmethod
    def among(cls, present: Iterable[str], names: tuple[str, ...], option: str) -> "MissingColumnError":
        found = ", ".join(repr(name[:40]) for name in list(present)[:_MOST_LISTED]) or "none"
        return cls(f"no column named {' or '.join(names)} (found {found}); name it with {option}")


@dataclass(frozen=True, slots=True)
class Columns:
    """The names of columns that don't have a usual one."""

    id: str | None = None
    text: str | None = None
    summary: str | None = None

    def names(self, role: Role) -> tuple[str, ...]:
        named: str | None = getattr(self, role)
        return USUAL_NAMES[role] if named is None else (named,)

    def find(self, role: Role, present: tuple[str, ...]) -> str | None:
        return find_column(self.names(role), present)

    def missing(self, role: Role, present: Iterable[str]) -> MissingColumnError:
        return MissingColumnError.among(present, self.names(role), f"--{role}-column")


@lru_cache(maxsize=256)
def find_column(names: tuple[str, ...], present: tuple[str, ...]) -> str | None:
    """The column that has the earliest of `names`, in any letter case."""
    loosely = {column.strip().casefold(): column for column in reversed(present)}
    for name in names:
        if name in present:
            return name
        if column := loosely.get(name.strip().casefold()):
            return column
    return None

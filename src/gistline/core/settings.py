"""Typed settings, filled from `--set` strings, keywords, TOML or JSON."""

import difflib
import math
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from gistline.core.errors import OptionError

Count = Annotated[int, msgspec.Meta(ge=1)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
NonNegative = Annotated[float, msgspec.Meta(ge=0)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every group of settings. A field may itself be a group."""

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{name} must be a finite number")


SettingsT = TypeVar("SettingsT", bound=Settings)

_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`str`": "text",
    "`object`": "a table",
    "`array`": "a list",
    "Invalid enum value": "unknown value",
    "Object missing required field": "missing",
    "Expected": "expected",
}


def parse_settings(group: type[SettingsT], values: Mapping[str, Any], what: str) -> SettingsT:
    """Check `values` against `group`, reading strings as numbers or booleans where it asks for them.

    `what` names one such value in messages, as in "sfext setting".
    """
    try:
        return msgspec.convert(values, group, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
        path = place.rstrip("`")
        if unknown := _UNKNOWN_FIELD.match(problem):
            known = () if path else group.__struct_fields__
            raise unknown_name(what, f"{path}.{unknown[1]}".lstrip("."), known) from None
        problem = problem.replace(" | null", "")
        for jargon, plain in _PLAIN_WORDS.items():
            problem = problem.replace(jargon, plain)
        raise OptionError(f"{what} {path}".rstrip() + f": {problem}") from None


def unknown_name(what: str, name: str, known: Iterable[str]) -> OptionError:
    """The error for a name that is not among `known`, with the nearest or else all of them."""
    choices = list(known)
    if nearest := difflib.get_close_matches(name, choices, n=1):
        return OptionError(f"unknown {what} {name!r}; did you mean {nearest[0]!r}?")
    mend = f"choose from {', '.join(choices)}" if choices else "remove it"
    return OptionError(f"unknown {what} {name!r}; {mend}")

"""What every format's reader gives: paragraphs, each on one line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gistline.core.summary import Location
from gistline.text.blocks import Kind
from gistline.text.lines import unwrap

BULLET = "• "  # put before a list's items, which are prose however short they are

_TYPESETTING_HINTS = re.compile("[\xad\u200b\u2060\ufeff]")  # where a line may or may not break
_SPACES = re.compile(r"[ \t]{2,}|\t")


class Paragraph(NamedTuple):
    text: str
    kind: Kind = Kind.PROSE
    anchors: Sequence[tuple[int, Location]] = ()  # offsets into `text`


class Omission(NamedTuple):
    """A part of the file that could not be read."""

    message: str


def one_line(text: str) -> str:
    """Text as a reader sees it, without the line ends and indentation of its markup."""
    return _SPACES.sub(" ", unwrap(_TYPESETTING_HINTS.sub("", text).strip()))


def joint(line: str, following: str) -> str:
    """What stands between two lines once they are one: a space, or in Chinese nothing."""
    end, start = line[-4:].lstrip(), following[:5].rstrip()
    return " " if len(unwrap(f"{end}\n{start}")) > len(end) + len(start) else ""

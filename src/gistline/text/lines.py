"""Line breaks: which only wrap a paragraph, and how to take those out."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from gistline.text.characters import is_wide

STOPS = ".!?…。！？｡।؟۔"
CLOSERS = "\"'”’)]»」』）】》"
AFTER_STOP = CLOSERS + " *_"

_INVISIBLE = "\ufeff\u200b\x7f\x00"
_SLACK = 0.9  # proportional type wraps at a width, not at a number of characters
_MIN_WRAP_WIDTH = 14
_UNBREAKABLE = re.compile(r"[^\s\u3000-\U0010ffff]{1,40}")
_QUOTE_MARKS = re.compile(r"^(?!>>> )>[> ]*", re.MULTILINE)  # three are Python's prompt
_HANGING = re.compile(r"(?:[,，、]|\w-|\b(?:a|an|and|by|for|from|in|of|or|that|the|to|with))$")


class Line(NamedTuple):
    """A line that is not blank, without the space around it."""

    text: str
    start: int
    end: int
    indent: int
    follows_blank: bool

    @property
    def is_closed(self) -> bool:
        """Whether it ends as a sentence does."""
        return self.text[-8:].rstrip(AFTER_STOP)[-1:] in STOPS


def find_lines(text: str) -> list[Line]:
    lines = []
    offset, follows_blank = 0, True
    for raw in text.splitlines(keepends=True):
        if content := raw.strip().strip(_INVISIBLE).strip():
            indent = raw.index(content[0])
            width = len(raw[:indent].strip(_INVISIBLE).expandtabs(4)) if indent else 0
            lines.append(Line(content, offset + indent, offset + indent + len(content), width, follows_blank))
        follows_blank = not content
        offset += len(raw)
    return list(_unquoted(lines)) if _has_quoted_lines(text) else lines


def _has_quoted_lines(text: str) -> bool:
    return ">" in text and "\n>" in text  # one character is found many times faster than two


def _unquoted(lines: list[Line]) -> Iterator[Line]:
    """The lines without the marks that quote a letter in its reply. On one line alone, ">" may be a sign."""
    last_depth: int | None = 0  # None after a quoted blank line
    for is_quoted, group in itertools.groupby(
        lines, lambda line: not line.indent and bool(_QUOTE_MARKS.match(line.text))
    ):
        run = list(group)
        for line in run:
            content = line.text.lstrip("> ").lstrip() if is_quoted and len(run) > 1 else line.text
            width = len(line.text) - len(content)
            depth = line.text.count(">", 0, width)
            if content:
                is_apart = line.follows_blank or depth != last_depth
                yield Line(content, line.start + width, line.end, line.indent + width, is_apart)
            last_depth = depth if content else None


class Wrapping:
    """Tells a break that wraps a paragraph from one that ends it, by how the whole text is laid out."""

    def __init__(self, lines: list[Line]) -> None:
        pairs = [pair for pair in itertools.pairwise(lines) if not pair[1].follows_blank]
        self._is_punctuated = bool(pairs) and any(stop in line.text for line in lines for stop in ".。!?！？")
        reaches = sorted(_reach(*pair) for pair in pairs if not pair[0].is_closed and _runs_on(*pair))
        self._full = float("inf")
        if reaches and 5 * len(reaches) >= len(pairs):
            short, typical = reaches[len(reaches) // 10], reaches[len(reaches) // 2]
            longest = sorted(len(line.text) for line in lines)[len(lines) * 9 // 10]
            if typical >= max(0.75 * longest, _MIN_WRAP_WIDTH) and (
                self._is_punctuated or short > 0.85 * typical
            ):
                self._full = _SLACK * max(short, 0.8 * typical)

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word could not have stood on this line."""
        return _reach(line, following) >= self._full

    def continues(self, line: Line, following: Line) -> bool:
        if following.follows_blank:
            return False
        if line.is_closed:
            return self.is_full(line, following)
        if self.is_full(line, following) or _HANGING.search(line.text, len(line.text) - 4):
            return True
        return self._is_punctuated and following.text[0].islower() and following.text[:3].islower()


def unwrap(text: str) -> str:
    """`text` on one line. No space is added in Chinese, or after a word's hyphen."""
    lines = text.splitlines()
    if len(lines) == 1:
        return lines[0]
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts and not _joins_without_space(parts[-1], line):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def unwrap_span(text: str, start: int, end: int) -> str:
    """`text[start:end]` on one line, without its lines' quoting marks if it stands in a quoted letter."""
    span = text[start:end]
    if _has_quoted_lines(span) and _QUOTE_MARKS.match(text, text.rfind("\n", 0, start) + 1):
        span = _QUOTE_MARKS.sub("", span)
    return unwrap(span)


def _joins_without_space(line: str, following: str) -> bool:
    if line[-1] == "-":
        return line[-2:-1].isalnum() and not following.startswith(("and ", "or "))
    return any(map(is_wide, line.rstrip("“”‘’…—")[-1:] + following.lstrip("“”‘’…—")[:1]))


def _runs_on(line: Line, following: Line) -> bool:
    """Whether a break plainly stands inside a sentence."""
    if is_wide(line.text[-1]) or is_wide(following.text[0]):
        return any(mark in line.text + following.text[:8] for mark in "，。；")
    return following.text[0].islower() or line.text[-1] == ","


def _reach(line: Line, following: Line) -> int:
    """How long a line would be with the next word on it."""
    word = _UNBREAKABLE.match(following.text)
    return line.indent + len(line.text) + 1 + (word.end() if word else 0)

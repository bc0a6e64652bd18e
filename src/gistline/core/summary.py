"""A summary, and where each part of it came from."""

from dataclasses import dataclass
from typing import Any

import msgspec


@dataclass(frozen=True, slots=True)
class Location:
    """Where a passage stands, in the terms of its format."""

    page: int | None = None  # from 1
    heading: str | None = None
    time: float | None = None  # seconds from the start of a recording

    def __str__(self) -> str:
        parts = []
        if self.page is not None:
            parts.append(f"page {self.page}")
        if self.time is not None:
            minutes, seconds = divmod(int(self.time), 60)
            parts.append(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")
        if self.heading is not None:
            parts.append(self.heading)
        return ", ".join(parts)


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a source: `text` is exactly `document.text[start:end]`."""

    text: str
    start: int
    end: int
    score: float
    source: str | None = None  # the document's name, such as its path
    location: Location | None = None
    document: int = 0  # which of several merged documents


@dataclass(frozen=True, slots=True)
class GeneratedSentence:
    """A sentence that a model wrote, with the passages that support it."""

    text: str
    support: tuple[Passage, ...]
    doubts: tuple[str, ...] = ()  # reasons to check it against the source, in plain words


@dataclass(frozen=True, slots=True)
class Summary:
    """The result of summarizing one document, or several merged."""

    text: str  # one sentence a line
    passages: tuple[Passage, ...]  # in source order; with a model, what it was given to read
    method: str  # the method that ran, which for a language without weights is not the default
    language: str  # "en", "zh" or "other"
    keywords: tuple[str, ...] = ()
    model: str | None = None
    generated: tuple[GeneratedSentence, ...] = ()
    share_seen: float | None = None  # the share of the source's words that the model read
    warnings: tuple[str, ...] = ()  # what of the sources could not be read, in plain words

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain values, ready for JSON."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain

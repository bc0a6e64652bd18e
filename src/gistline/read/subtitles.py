"""SRT and WebVTT subtitles: cues joined back into the speech that they cut up."""

import html
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from gistline.core.errors import InputError
from gistline.core.summary import Location
from gistline.read.looks import ends_sentence
from gistline.read.paragraphs import Paragraph, joint, one_line
from gistline.text.blocks import Kind

_PAUSE = 2.0  # seconds of silence that end a paragraph
_PUNCTUATED_SHARE = 0.05  # of the lines, that hold a sentence's end; automatic captions have none
_STOP = re.compile(r"[.!?](?!\w)|[。！？]")
_TIMES = re.compile(r"\d\S*\s*-->\s*\d")
_MARKUP = re.compile(r"<rt>.*?</rt>|</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|【[^【】]*】|\([A-Z ]{5,}ING\)|[♪♫]|^[(（][^()（）]*[)）]$")
_NEW_SPEAKER = re.compile(r"^(?:>>+|[-–](?![\d-]))\s*")


class _Line(NamedTuple):
    text: str
    time: float
    follows_pause: bool
    changes_speaker: bool


def read_paragraphs(text: str) -> Iterator[Paragraph]:
    lines = list(_spoken_lines(_parse(text)))
    is_punctuated = sum(bool(_STOP.search(line.text)) for line in lines) > _PUNCTUATED_SHARE * len(lines)
    pieces: list[str] = []
    anchors: list[tuple[int, Location]] = []
    length = 0
    for line in lines:
        if pieces:
            may_end = not is_punctuated or ends_sentence(pieces[-1])
            if may_end and (line.follows_pause or line.changes_speaker):
                yield Paragraph("".join(pieces), Kind.PROSE, anchors)
                pieces, anchors, length = [], [], 0
            else:
                # Chinese subtitles often leave out punctuation, and then only the cues part the clauses.
                pieces.append(joint(pieces[-1], line.text) if is_punctuated else " ")
                length += len(pieces[-1])
        anchors.append((length, Location(time=line.time)))
        pieces.append(line.text)
        length += len(line.text)
    yield Paragraph("".join(pieces), Kind.PROSE, anchors)


def _parse(text: str) -> list[webvtt.Caption]:
    form = "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    lines = [line.strip() or line for line in text.strip().splitlines()]  # a line of spaces ends no cue
    try:
        cues = list(webvtt.WebVTT.from_buffer(lines, form).captions)
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError("it is damaged, or neither SRT nor WebVTT; check its first lines") from error
    # The library passes over a cue that it can't parse without a word.
    spoken = sum(bool(_TIMES.match(line) and after.strip()) for line, after in itertools.pairwise(lines))
    if (lost := spoken - sum(bool(cue.lines and cue.lines[0].strip()) for cue in cues)) > 0:
        raise InputError(f"it is damaged: {lost} of {spoken} cues can't be read; check their times")
    return cues


def _spoken_lines(cues: list[webvtt.Caption]) -> Iterator[_Line]:
    shown: list[str] = []
    speaker, last_end = None, 0.0
    for cue in cues:
        start = _seconds(cue.start_time)
        lines = list(filter(None, (one_line(html.unescape(_MARKUP.sub("", line))) for line in cue.lines)))
        follows_pause, changes_speaker = start - last_end >= _PAUSE, cue.voice not in (None, speaker)
        for line in lines if follows_pause else _without_overlap(shown, lines):
            words, dashes = _NEW_SPEAKER.subn("", line)
            if words := one_line(_NOT_SPEECH.sub("", words)):
                yield _Line(words, start, follows_pause, changes_speaker or bool(dashes))
                follows_pause = changes_speaker = False
        shown, speaker, last_end = lines or shown, cue.voice or speaker, _seconds(cue.end_time)


def _without_overlap(shown: list[str], lines: list[str]) -> list[str]:
    """Rolling captions show a line again as the next one appears below it."""
    repeated = next(
        (count for count in (3, 2, 1) if len(lines) >= count and shown[-count:] == lines[:count]), 0
    )
    return lines[repeated:]


def _seconds(time: webvtt.models.Timestamp) -> float:
    hours, minutes, seconds, milliseconds = time.to_tuple()
    return float(((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds) / 1000

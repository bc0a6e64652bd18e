"""What a stretch of text is, going by how it looks, where its format doesn't say."""

import re
from collections.abc import Iterator, Sequence

from gistline.read.paragraphs import Paragraph, one_line
from gistline.text.blocks import Kind
from gistline.text.lines import CLOSERS, STOPS

_SENTENCE_END = re.compile(rf"[{STOPS}][{re.escape(CLOSERS)}]*(?:\[[\d, –-]+\])*$")
_LONGEST_HEADING = 100  # characters
_PROSE_CELL = 300  # characters
_MONOSPACE = re.compile(
    r"mono(?!type)|cour|consol|menlo|monaco|typewriter|code|(?:cm|sf|ec|tx)[a-z]{0,2}tt|nimbusmon|t1xtt",
    re.IGNORECASE,
)
_WRAPPED_LINE = 50  # characters; a break after a shorter line is meant


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-16:]))


def could_be_heading(text: str) -> bool:
    """Whether text that stands alone in bold is a heading, and not a stressed sentence."""
    return len(text) <= _LONGEST_HEADING and (text.endswith(("?", "？")) or not ends_sentence(text))


def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font))


def holds_data(cell_lengths: Sequence[int]) -> bool:
    """Whether a table is one, and not a frame that lays out prose."""
    filled = [length for length in cell_lengths if length]
    return len(filled) > 1 and sum(filled) < _PROSE_CELL * len(filled)


def split_at_breaks(text: str, kind: Kind) -> Iterator[Paragraph]:
    """Forced line breaks part paragraphs, unless they only wrap a sentence."""
    lines: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if lines and kind is Kind.PROSE and not _runs_on(lines[-1], line):
            yield Paragraph(one_line("\n".join(lines)), kind)
            lines = []
        lines.append(line)
    yield Paragraph(one_line("\n".join(lines)), kind)


def _runs_on(line: str, following: str) -> bool:
    if not line or not following:
        return False
    if following[0].islower() or line.endswith((",", "，", "、")):
        return True
    return len(line.encode()) >= _WRAPPED_LINE and not ends_sentence(line)

"""A summary as Markdown."""

import re
from collections.abc import Iterator

from gistline.render.labels import Labels
from gistline.render.reading import Line, Reading
from gistline.render.terminal import printable_line
from gistline.text.lines import unwrap

# What opens markup anywhere, in CommonMark or GitHub's dialect, and what opens a list at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+]|^\d+[.)](?= |$)")


def to_markdown(reading: Reading, labels: Labels) -> str:
    parts = [f"## {escape(reading.title or labels.summary)}"]
    parts.append("\n".join(row for line in reading.lines() for row in _item(line, reading, labels)))
    if reading.summary.keywords:
        parts.append(f"**{labels.keywords}:** {escape(', '.join(reading.summary.keywords))}")
    parts.append(f"*{escape(' · '.join(labels.facts(reading)))}*")
    return "\n\n".join(parts)


def escape(text: str) -> str:
    """One line of Markdown that shows `text` as it is."""
    return _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", printable_line(text).strip())


def _item(line: Line, reading: Reading, labels: Labels) -> Iterator[str]:
    if not reading.summary.generated:
        yield f"- {_cited(line.text, labels.origins(line.passages, reading.merged))}"
        return
    yield f"- {escape(line.text)}"
    if line.doubts:
        yield f"  - **{labels.check}:** {escape('; '.join(line.doubts))}"
    for passage in line.passages:
        origins = labels.origins([passage], reading.merged)
        yield f"  - {labels.support}: {_cited(unwrap(passage.text), origins)}"


def _cited(text: str, origins: list[str]) -> str:
    return f"{escape(text)} *({escape('; '.join(origins))})*" if origins else escape(text)

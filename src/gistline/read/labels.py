"""Short paragraphs that a format's markup leaves unexplained, told by the rules for plain text."""

import itertools
from collections.abc import Iterator

from gistline.read.looks import could_be_heading, ends_sentence
from gistline.read.paragraphs import Paragraph
from gistline.text.blocks import Kind, find_blocks


def with_labels_told(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Where a writer marked no headings, these are the headings; else they are bylines and buttons."""
    label_kind = Kind.ASIDE if sum(each.kind is Kind.HEADING for each in paragraphs) > 1 else Kind.HEADING
    for is_open, group in itertools.groupby(paragraphs, key=_is_open):
        run = list(group)
        blocks = find_blocks("\n\n".join([*(each.text for each in run), "More follows."])) if is_open else []
        if len(blocks) != len(run) + 1:
            yield from run
            continue
        for paragraph, (_, _, kind) in zip(run, blocks, strict=False):
            yield paragraph._replace(kind=label_kind if kind is Kind.HEADING else kind)


def _is_open(paragraph: Paragraph) -> bool:
    is_placed = bool(paragraph.anchors)  # a reader that knows pages or times has had more to go by
    return (
        not is_placed
        and paragraph.kind is Kind.PROSE
        and could_be_heading(paragraph.text)
        and not ends_sentence(paragraph.text)
    )

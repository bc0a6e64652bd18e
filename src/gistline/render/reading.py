"""A summary together with its sources: what every format shows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gistline.core.summary import Passage, Summary
from gistline.text.document import Document

_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence of a summary, with the passages that it quotes or that support it."""

    text: str
    passages: Sequence[Passage]
    doubts: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    summary: Summary
    documents: Sequence[Document]

    @property
    def merged(self) -> bool:
        return len(self.documents) > 1

    @property
    def title(self) -> str:
        return ", ".join(document.source for document in self.documents if document.source)

    def lines(self) -> list[Line]:
        if self.summary.generated:
            return [Line(each.text, each.support, each.doubts) for each in self.summary.generated]
        texts, passages = self.summary.text.split("\n"), self.summary.passages
        if len(texts) == len(passages):
            return [Line(text, [passage]) for text, passage in zip(texts, passages, strict=True)]
        # A line may join several clauses, with other spacing and punctuation but the same letters.
        line_edges, passage_edges = _letter_edges(texts), _letter_edges(each.text for each in passages)
        return [
            Line(text, passages[bisect_right(passage_edges, start) - 1 : bisect_left(passage_edges, end)])
            for text, start, end in zip(texts, line_edges, line_edges[1:], strict=False)
        ]


def _letter_edges(texts: Iterable[str]) -> list[int]:
    return list(accumulate((len(_NOT_LETTERS.sub("", text)) for text in texts), initial=0))

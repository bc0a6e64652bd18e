"""The summaries and references that a caller gives, checked and cut into sentences."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from gistline.core.errors import InputError
from gistline.core.summary import Summary
from gistline.text.document import Document, tokenize_together

Text = str | Summary
Texts = Text | Iterable[Text]
References = Text | Iterable[Texts]

_TEXTS_AT_ONCE = 256


def as_strings(texts: Texts, what: str) -> list[str]:
    """One text, or several, as a list. `what` names them in messages."""
    items = _as_list(texts)
    for number, item in enumerate(items, 1):
        if not isinstance(item, (str, Summary)):
            raise InputError(f"item {number} of the {what} is {type(item).__name__}, not text; give strings")
    return list(map(str, items))


def as_reference_sets(references: References, summaries: int) -> list[list[str]]:
    """The references of each summary: one or several."""
    sets = [
        [item] if type(item) is str else as_strings(item, f"references of summary {number}")
        for number, item in enumerate(_as_list(references), 1)
    ]
    if len(sets) != summaries:
        raise InputError(
            f"got {summaries} summaries but {len(sets)} references; "
            "give one reference, or one list of references, for each summary"
        )
    if not sets:
        raise InputError("there is nothing to score; give at least one summary and its reference")
    if [] in sets:
        raise InputError(f"summary {sets.index([]) + 1} has no reference; give it at least one")
    return sets


def _as_list(texts: References) -> list[Texts]:
    if isinstance(texts, Mapping | Set):
        raise InputError(
            f"texts are paired by their order, so a {type(texts).__name__} won't do; give a list"
        )
    return list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str | bytes) else [texts]


@dataclass(frozen=True, slots=True)
class Lines:
    """A set of texts with one sentence a line."""

    texts: list[str]
    was_split: bool

    @classmethod
    def of(cls, texts: list[str], *, split: bool) -> Self:
        """A set with no line break at all was saved one text a line, so its sentences have to be found."""
        if not split or any("\n" in text.strip() for text in texts):
            return cls(texts, was_split=False)
        return cls(one_sentence_a_line(texts), was_split=True)


def one_sentence_a_line(texts: Sequence[str]) -> list[str]:
    """The same words, with line breaks between the text layer's sentences and nowhere else."""
    lines: list[str] = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        documents = [Document(text) for text in texts[start : start + _TEXTS_AT_ONCE]]
        tokenize_together(documents)
        lines += map(_break_lines, documents)
    return lines


def _break_lines(document: Document) -> str:
    cuts = [0, *document.sentences.starts[1:].tolist(), len(document.text)]
    return "\n".join(document.text[start:end].replace("\n", " ") for start, end in pairwise(cuts))

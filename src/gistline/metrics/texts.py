"""The summaries and references that a caller gives, checked and cut into sentences."""

from collections.abc import Iterable, Sequence

from gistline.core.errors import InputError
from gistline.core.summary import Summary

Text = str | Summary
Texts = Text | Iterable[Text]
References = Text | Iterable[Texts]


def as_strings(texts: Texts, what: str) -> list[str]:
    """One text, or several, as a list. `what` names them in messages."""
    items = _as_list(texts)
    for number, item in enumerate(items, 1):
        if not isinstance(item, Text):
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
    if not all(sets):
        raise InputError(f"summary {sets.index([]) + 1} has no reference; give it at least one")
    return sets


def _as_list(texts: References) -> list[Texts]:
    return list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]


def has_line_breaks(texts: Iterable[str]) -> bool:
    return any("\n" in text.strip() for text in texts)


def one_sentence_a_line(texts: Sequence[str]) -> list[str]:
    """Each text with a line break put before each sentence that the text layer finds, and nothing lost."""
    from gistline.text.document import Document  # slow to import, and most sets have their own breaks

    def split(text: str) -> str:
        cuts = Document(text).sentences.starts[1:].tolist() if text.strip() else []
        return "\n".join(text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))

    return [split(text) for text in texts]

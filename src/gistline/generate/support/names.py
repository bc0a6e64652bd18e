"""The names in a sentence: by capitals where it has them, by rarity where not, and by tagging in Chinese."""

import functools
from collections.abc import Iterator

import numpy as np

from gistline.models.folder import SHIPPED, load_model
from gistline.text import lexicon
from gistline.text.spans import Bools, Span
from gistline.text.tokens import Tokens, tokenize

COMMON_WORDS_KIND = "common words"

_NAME_TAGS = frozenset({"nr", "nrfg", "nrt", "ns", "nt"})  # people, places and organizations


@functools.cache
def _common_terms() -> frozenset[int]:
    words = load_model(SHIPPED / "common-words", COMMON_WORDS_KIND).info["words"]
    return frozenset(tokenize([words])[0].terms.tolist())


def is_common(term: int) -> bool:
    """Whether English writes this word in lower case, as a rule."""
    return term in _common_terms()


def find_names(text: str, tokens: Tokens, language: str) -> Iterator[Span]:
    """Each name in the sentence `text`, as a range of its tokens."""
    is_name = _name_words(text, tokens, language)
    first = 0
    for index in np.flatnonzero(is_name).tolist():
        if index == 0 or not is_name[index - 1] or _is_break(text, tokens, index - 1):
            first = index
        if index + 1 == len(tokens) or not is_name[index + 1] or _is_break(text, tokens, index):
            yield first, index + 1
    if language == "zh":
        yield from _chinese_names(text, tokens)


def _name_words(text: str, tokens: Tokens, language: str) -> Bools:
    could_be = tokens.is_content & (tokens.traits & lexicon.NUMBER == 0) & (tokens.terms > 0x10FFFF)
    capitalized = tokens.traits & lexicon.CAPITALIZED != 0
    if language == "zh":
        return could_be & (tokens.ends - tokens.starts > 1)
    is_rare = np.array([language == "en" and not is_common(term) for term in tokens.terms.tolist()], bool)
    if text.isupper() or not len(tokens):
        return could_be & is_rare
    if text[tokens.starts[0]].islower():  # uncased, or from a model that is careless of case
        return could_be & (is_rare | capitalized)
    # Any word has a capital at the start of a sentence or of a quotation.
    opens = np.array(
        [text[max(start - 3, 0) : start].rstrip()[-1:] in "\"'‘“:" for start in tokens.starts.tolist()]
    )
    opens[0] = True
    is_acronym = np.array([end - start > 1 and text[start:end].isupper() for start, end in tokens])
    return (could_be & capitalized & (is_rare | ~opens)) | (
        is_acronym & (tokens.traits & lexicon.NUMBER == 0)
    )


def _is_break(text: str, tokens: Tokens, index: int) -> bool:
    return text[tokens.ends[index] : tokens.starts[index + 1]] not in (" ", ".", "'")


def _chinese_names(text: str, tokens: Tokens) -> Iterator[Span]:
    import rjieba

    start = 0
    for word, tag in rjieba.tag(text.encode(errors="replace").decode()):
        if tag in _NAME_TAGS and len(word) > 1:
            first, last = tokens.starts.searchsorted([start, start + len(word)]).tolist()
            if first < last:
                yield first, last
        start += len(word)

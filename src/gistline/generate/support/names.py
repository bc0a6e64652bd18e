"""The names in a sentence: by capitals where it has them, by rarity where not, and by tagging in Chinese."""

import functools
import re
from collections.abc import Iterator

from gistline.models.folder import SHIPPED, load_model
from gistline.text.characters import is_wide
from gistline.text.spans import Span
from gistline.text.stopwords import STOP_WORDS
from gistline.text.tokens import Tokens

COMMON_WORDS_KIND = "common words"

_NAME_TAGS = frozenset({"nr", "nrfg", "nrt", "ns", "nt"})  # people, places and organizations
_ENDING = re.compile("(?:e?s|ed|ing|ly)$")
_OPENERS = ('"', "'", "‘", "“", ":")  # any word may have a capital after these, as at a sentence's start


@functools.cache
def _common_words() -> frozenset[str]:
    spelled = load_model(SHIPPED / "common-words", COMMON_WORDS_KIND).arrays["words"]
    return STOP_WORDS.union(spelled.tobytes().decode().split())


def is_common(word: str) -> bool:
    """Whether English writes this word in lower case, as a rule."""
    return word.lower() in _common_words()


def find_names(text: str, tokens: Tokens, language: str) -> Iterator[Span]:
    """Each name in the sentence `text`, as a range of its tokens."""
    spans = list(tokens)
    # Capitals tell nothing in a sentence that has no other letters, and not enough in one that opens without.
    is_cased = not (text.isupper() or (spans and text[spans[0][0]].islower()))
    names: list[Span] = []
    for index, (start, end) in enumerate(spans):
        word, gap = text[start:end], text[spans[index - 1][1] : start] if index else '"'
        if word[0].isdigit() or is_wide(word[0]):
            continue
        is_rare = language != "other" and len(word) > 1 and not is_common(word)
        if word[0].islower() or text.isupper():
            is_name = is_rare and (language == "zh" or not (is_cased or _is_inflected(word)))
        elif word.isupper():
            is_name = len(word) > 1 or gap == "." or text.startswith(".", end)
        else:
            is_free = gap.rstrip().endswith(_OPENERS) or (word.lower() in STOP_WORDS and word != "May")
            is_name = is_rare or not is_free
        if is_name and names and names[-1][1] == index and gap in (" ", ".", "'", "-"):
            names[-1] = (names[-1][0], index + 1)
        elif is_name:
            names.append((index, index + 1))
    yield from names
    if language == "zh":
        yield from _chinese_names(text, tokens)


def _is_inflected(word: str) -> bool:
    """Whether this is a form of a common word, too seldom seen to be listed itself."""
    root = _ENDING.sub("", word.lower())
    return len(word) > len(root) > 4 and (is_common(root) or is_common(f"{root}e"))


def _chinese_names(text: str, tokens: Tokens) -> Iterator[Span]:
    import rjieba

    start = 0
    for word, tag in rjieba.tag(text.encode(errors="replace").decode()):
        if tag in _NAME_TAGS and len(word) > 1 and is_wide(word[0]):
            first, last = tokens.starts.searchsorted([start, start + len(word)]).tolist()
            if first < last:
                yield first, last
        start += len(word)

"""Words and their rough parts of speech: what the segmenter, the parser and the joint model see of a text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gistline.text.stopwords import ENGLISH

# Contractions are cut as tokenized corpora cut them, so that both give the same words.
_SPACED_WORD = re.compile(r"\w+(?=n't)|n't|'(?:s|d|m|re|ve|ll)\b|\w+|\S", re.IGNORECASE)
_AUXILIARIES = frozenset(
    """
    am is are was were has have had do does did can could may might must shall should will would
    'm 're 've 'll 'd
    """.split()
)
_SUBJECTS = frozenset("i you he she it we they".split())
_ENDING = re.compile(r"(?<=..)(?:ing|ed|ly|ion|est|er|al|ive|ous|s)$")
_PLAIN_MARKS = str.maketrans("，；：！？（）“”「」『』‘’—–", ',;:!?()""""""\'\'--')
# The tagger takes quadratic time over a run of characters that it doesn't know.
_RUN = re.compile(r".{1,500}", re.DOTALL)
_DESCRIBED_WORDS = 40


class Words(NamedTuple):
    """A stretch of text as lower-case words and marks, with a tag for each. A mark is its own tag."""

    forms: list[str]
    tags: list[str]

    def content(self) -> list[str]:
        """The words that say what the stretch is about."""
        pairs = zip(self.forms, self.tags, strict=True)
        return [form for form, tag in pairs if form != tag and len(form) > 1]


def tag_words(text: str, language: str) -> Words:
    pairs = _tag_chinese(text) if language == "zh" else _tag_spaced(text)
    return Words([form for form, _ in pairs], [tag for _, tag in pairs])


def join_words(parts: Iterable[Words]) -> Words:
    joined = Words([], [])
    for part in parts:
        joined.forms.extend(part.forms)
        joined.tags.extend(part.tags)
    return joined


def describe(words: Words) -> list[str]:
    """A clause as named features: how it begins, how it ends, and what it holds."""
    forms, tags = words
    if not forms:
        return []
    last = -1 if len(forms) == 1 or forms[-1][0].isalnum() else -2  # the last word before any mark
    return [
        f"length {length_class(words)}",
        f"first {forms[0]}",
        f"first two {' '.join(forms[:2])}",
        f"second {''.join(forms[1:2])}",
        f"first letter {forms[0][0]}",
        f"first tag {tags[0]}",
        f"first tags {' '.join(tags[:2])}",
        f"first three tags {' '.join(tags[:3])}",
        f"mark {forms[-1] if last == -2 else ''}",
        f"last {forms[last]}",
        f"last two {' '.join(forms[-2:])}",
        f"last letter {forms[last][-1]}",
        f"last tag {tags[last]}",
        f"last tags {' '.join(tags[-3:])}",
        f"outer tags {tags[0]} {tags[last]}",
        *["w " + form for form in dict.fromkeys(forms[:_DESCRIBED_WORDS])],
        *["t " + tag for tag in dict.fromkeys(tags[:_DESCRIBED_WORDS])],
    ]


def length_class(words: Words) -> int:
    count = len(words.forms)
    return count if count < 6 else min((count // 3).bit_length() + 4, 9)


def _tag_chinese(text: str) -> list[tuple[str, str]]:
    import rjieba

    # Without spaces, a treebank's spaced words and a wrapped line read as running text does.
    runs = _RUN.findall("".join(text.split()).encode(errors="replace").decode())
    return [_chinese_word(form, tag) for run in runs for form, tag in rjieba.tag(run)]


@lru_cache(maxsize=2**16)
def _chinese_word(form: str, tag: str) -> tuple[str, str]:
    if form[0].isalnum():
        return form.lower(), tag.upper()
    mark = form[0].translate(_PLAIN_MARKS)
    return mark, mark


def _tag_spaced(text: str) -> list[tuple[str, str]]:
    plain = text.translate(_PLAIN_MARKS).replace("``", '"').replace("''", '"')
    return list(map(_spaced_word, _SPACED_WORD.findall(plain)))


@lru_cache(maxsize=2**16)
def _spaced_word(word: str) -> tuple[str, str]:
    form = word.lower()
    if form[0].isdigit():
        return form, "NUMBER"
    if form in _AUXILIARIES:
        return form, "V"
    if form in _SUBJECTS:
        return form, "SUBJECT"
    if len(form) <= 2 or form in ENGLISH:  # marks and function words
        return form, form
    if word[0].isupper():
        return form, "NAME"
    return form, f"-{ending[0]}" if (ending := _ENDING.search(form)) else "WORD"

"""The words that our own generators read and write.

Raw text and the research corpora's differently tokenized copies of it all give the same words.
"""

import re
from collections.abc import Iterator

from gistline.nn.symbols import SENTENCE_END, SYMBOLS
from gistline.text.characters import HAN, KANA

LINE_END = SYMBOLS[SENTENCE_END]
QUOTE = '"'

_LETTER = rf"[^\W_{HAN}{KANA}]"
_WORD = re.compile(
    rf"""
      (?: {_LETTER}+?(?=n['’]t\b)                 # the "do" of "don't"
        | n['’]t\b
        | (?:[a-z]\.){{2,}}                       # U.S.
        | \d+(?:[.,:]\d+)+
        | {_LETTER}+
      ) (?:[\u0300-\u036f]+{_LETTER}*)*           # accents that are stored apart
    | ['’](?:s|re|ve|ll|d|m)\b
    | -[lr][rsc]b- | `` | '' | -{{2,}} | \.{{2,}}
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SAME_AS = {
    **dict.fromkeys(("``", "''", "`", "'", "‘", "’", "“", "”"), QUOTE),
    **dict.fromkeys(("–", "—", "---"), "--"),
    **dict.fromkeys(("…", "..", "...."), "..."),
    **{f"’{clitic}": f"'{clitic}" for clitic in ("s", "re", "ve", "ll", "d", "m")},
    **dict(zip(("-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"), "()[]{}", strict=True)),
    "n’t": "n't",
}


def split_words(text: str) -> list[str]:
    """The plain forms of the words of a text with one sentence a line. `LINE_END` follows each sentence."""
    return [plain_form(spelling) for spelling in split_spellings(text)]


def split_spellings(text: str) -> list[str]:
    """The same words, as the text spells them."""
    spellings: list[str] = []
    for line in text.splitlines():
        if found := _WORD.findall(line):
            spellings += [*found, LINE_END]
    return spellings


def spaces_before(text: str) -> Iterator[str]:
    """What stands between each of those words and the one before; `LINE_END` at a sentence's start."""
    for line in text.splitlines():
        if spaces := _WORD.split(line)[:-1]:
            yield from (LINE_END, *spaces[1:], "")


def plain_form(spelling: str) -> str:
    lower = spelling.lower()
    return _SAME_AS.get(lower, lower)


def count_tokens(text: str) -> int:
    return len(split_spellings(text))

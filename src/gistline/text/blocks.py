"""The blocks of a plain text: paragraphs, headings, and what stands aside from the prose."""

import enum
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gistline.text.characters import is_wide
from gistline.text.lines import Line, Wrapping, find_lines


class Kind(enum.Enum):
    PROSE = "prose"
    HEADING = "heading"
    ASIDE = "aside"  # code, a table, a caption, a note, a reference


class Block(NamedTuple):
    start: int
    end: int
    kind: Kind


LIST_MARKER = re.compile(
    r"[-*+•◦▪‣·]\s+|[•●■◆]\s*|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]\s+|\d{1,2}(?:、|[.．](?=[\u4e00-\u9fff]))|[（(]\d{1,2}[）)]"
)
MARKED_HEADING = re.compile(r"#{1,6}\s+")

_FENCES = ("```", "~~~")
_RULE = re.compile(r"(?:[-=*_~+|:─━═] ?){3,}$")
_TABLE_ROW = re.compile(
    r"\|.*\|$|[^|]*(?: \| [^|]*){2}|[^\t]*\t+[^\t]+\t|(?:\S+(?: \S+){0,4} {3,}){2}|.*(?:\. ?){5}\s*\d+$"
)
_CODE = re.compile(
    r"""(?:\$|>>>)\ \S | (?:def|class|function)\ \w+[(:] | import\ [\w.]+$ | from\ [\w.]+\ import\b
    | \#include | [\w.\[\]]+\ [-+]?=\ \S+.{0,60}(?<![a-z]\.)$
    | [\w.]+\(.*\);?$ | .*[{}]$ | .*\w\(.*\);$ | </?\w+[^>]*>$""",
    re.VERBOSE,
)
NOTE = re.compile(
    r"""(?i:figure|fig\.|table|chart|exhibit|listing)\ ?[A-Z]?\d+(?:[.-]\d+)*(?:\ ?[:.—–|-]\s|\s+[A-Z]|$)
    | [图圖表]\s?\d+(?:[.-]\d+)*[\s：:](?!\s*[显顯给給列展所中是为為]) | [图圖][为為][^，]* | [资資]料[图圖]
    | (?i:photo|photograph|image|picture|caption|credit|sources?|keywords|tags)\s?:
    | (?:[来來]源|[关關][键鍵][词詞字]|作者)[：:] | [(（【\[]?(?:[责責]任)?[编編][辑輯][：:]
    | By\ (?:[A-Z][\w.'’-]*+,?\ ?|and\ |for\ ){2,10}$ | Copyright\ [©(\d] | ©
    | \[\^?\d{1,3}\]:?\s*\S | https?://\S+$""",
    re.VERBOSE,
)
REFERENCES = re.compile(
    r"(?:#+\s*)?(?:[\dIVX]+\.?\s+)?(?:references|bibliography|works cited|literature cited"
    r"|[参參]考(?:文[献獻]|[资資]料))\s*[:：]?$",
    re.IGNORECASE,
)
_CITATION = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bpp\.|^\[?\d+[\].]|, [A-Z]\.")
SECTION_NUMBER = re.compile(
    r"\d+(?:\.\d+)*\.?\s+\S|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十]+[）)]|第\w{1,4}[章节節]"
)
# What opens a turn in a chat or a transcript: a time, a speaker's name, or both.
_TURN = re.compile(
    r"\[[^]]{0,12}\d:\d\d[^]]{0,9}\]"
    r"|(?:\d\d?:\d\d(?::\d\d)? )?(?:<\w+> |[\w.]{1,20}+(?: \w{1,20}+)?(?:: |：))"
)
_LETTERED_CLAUSE = re.compile(r"\((?:\d{1,2}|[a-z]|[ivx]{2,4})\)\s")
_TELLING_LINES = 6
_LONGEST_HEADING = 110
_LONGEST_NOTE = 900
_LONGEST_ROW = 400
_MOST_HEADINGS_IN_A_ROW = 3


def find_blocks(text: str) -> list[Block]:
    """Cut a plain text into blocks, which together hold all that is visible in it but quoting marks."""
    return _demote_lists(text, set_apparatus_aside(text, _blocks(find_lines(text))))


def set_apparatus_aside(text: str, blocks: Iterable[Block]) -> list[Block]:
    """Mark captions, credits and reference lists, which show by their wording in any format."""
    result = []
    in_references = False  # from the list's heading to the next heading that cites nothing
    for block in blocks:
        start, end, kind = block
        if end - start < 30 and REFERENCES.match(text, start, end):
            in_references, kind = True, Kind.HEADING
        elif in_references and kind is Kind.HEADING and not _CITATION.search(text[start:end]):
            in_references = False
        elif (NOTE.match(text, start, end) and _width(text[start:end]) < _LONGEST_NOTE) or (
            in_references and (end - start < _LONGEST_ROW or _CITATION.search(text[start:end]))
        ):
            kind = Kind.ASIDE
        result.append(block if kind is block.kind else Block(start, end, kind))
    return result


def _blocks(lines: list[Line]) -> Iterator[Block]:
    wrapping = Wrapping(lines)
    is_talk = _is_talk(lines)
    paragraph: list[Line] = []
    for line, kind in zip(lines, _marked_kinds(lines), strict=True):
        if paragraph and (
            kind or (is_talk and _TURN.match(line.text)) or not _belongs(paragraph, line, wrapping)
        ):
            underlined = kind and len(paragraph) == 1 and not line.follows_blank and not line.text.strip("=-")
            yield Block(
                paragraph[0].start,
                paragraph[-1].end,
                Kind.HEADING if underlined else _kind(paragraph, is_talk),
            )
            paragraph = []
        if kind:
            yield Block(line.start, line.end, kind)
        else:
            paragraph.append(line)
    if paragraph:
        yield Block(paragraph[0].start, paragraph[-1].end, _kind(paragraph, is_talk))


def _is_talk(lines: list[Line]) -> bool:
    """Whether most lines open a speaker's turn, going by a few from all over the text."""
    sample = lines[:: max(len(lines) // _TELLING_LINES, 1)]
    most = max(len(sample), _TELLING_LINES) / 2
    return len(sample) > most and sum(bool(_TURN.match(line.text)) for line in sample) > most


def _marked_kinds(lines: list[Line]) -> Iterator[Kind | None]:
    """The kind of each line that shows it by itself, whatever its neighbours are."""
    fences = [index for index, line in enumerate(lines) if line.text.startswith(_FENCES)]
    fenced = {
        index
        for first, last in zip(fences[::2], fences[1::2], strict=False)
        for index in range(first, last + 1)
    }
    in_code = in_table = False
    for index, line in enumerate(lines):
        may_be_row = len(line.text) < _LONGEST_ROW and not line.is_closed
        in_code = may_be_row and (bool(_CODE.match(line.text)) or (in_code and line.indent >= 2))
        # Under another row, a row's last cell may end as a sentence does.
        goes_on = in_table and not line.follows_blank and len(line.text) < _LONGEST_ROW
        in_table = (may_be_row or goes_on) and bool(
            _TABLE_ROW.match(line.text) or (goes_on and _RULE.match(line.text))
        )
        if (
            in_code
            or in_table
            or index in fenced
            or _RULE.match(line.text)
            or line.text[0] == "|" == line.text[-1]
        ):
            yield Kind.ASIDE
        else:
            yield Kind.HEADING if MARKED_HEADING.match(line.text) else None


def _belongs(paragraph: list[Line], line: Line, wrapping: Wrapping) -> bool:
    last = paragraph[-1]
    if (
        line.text[0] == "("
        and not line.follows_blank
        and last.text.endswith((":", ";", ",", " or", " and"))
        and _LETTERED_CLAUSE.match(line.text)
    ):
        return True  # one sentence, set out as a list
    if not wrapping.continues(last, line):
        return False
    ends_a_thought = last.is_closed or last.text[-1] in ":;：；"
    if LIST_MARKER.match(line.text):
        return (
            wrapping.is_full(last, line) and not ends_a_thought and not LIST_MARKER.match(paragraph[0].text)
        )
    return not (ends_a_thought and (NOTE.match(line.text) or REFERENCES.match(line.text)))


def _kind(paragraph: list[Line], is_talk: bool) -> Kind:
    first = paragraph[0]
    if len(paragraph) > 1 or first.is_closed or first.text[-1] in ",;:，；：":
        return Kind.PROSE
    if (is_talk and _TURN.match(first.text)) or (
        LIST_MARKER.match(first.text) and not SECTION_NUMBER.match(first.text)
    ):
        return Kind.PROSE
    holds_sentence = "。" in first.text or re.search(r"[a-z]{3}[.!?] ", first.text)
    return Kind.HEADING if _width(first.text) <= _LONGEST_HEADING and not holds_sentence else Kind.PROSE


def _width(text: str) -> int:
    """A length in letters, with a Chinese character worth three."""
    return len(text) * (3 if is_wide(text[-1:]) else 1)


def _demote_lists(text: str, blocks: list[Block]) -> list[Block]:
    """Many short lines in a row are notes, verse or talk, and a last short line heads nothing."""
    result: list[Block] = []
    for kind, group in itertools.groupby(blocks, key=lambda block: block.kind):
        run = list(group)
        if kind is Kind.HEADING and (len(run) > _MOST_HEADINGS_IN_A_ROW or run[-1] is blocks[-1]):
            run = [
                block if MARKED_HEADING.match(text, block.start) else block._replace(kind=Kind.PROSE)
                for block in run
            ]
        result += run
    return result

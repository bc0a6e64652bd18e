"""What the wording of a sentence or clause shows about whether it can stand alone."""

import re

from gistline.text.characters import is_wide
from gistline.text.lines import AFTER_STOP, STOPS

PRONOUN = re.compile(
    r"\W*(?:(?i:he|she|they|his|her|their|its)\b"
    r"|(?i:it)\b(?!\s?(?:'s|’s|is|was|has been|seems|appears)\b.{0,40}\b(?:that|to|whether)\b)"
    r"|[^,\"“]{1,22}, (?:he|she|they)\b|\w+ of them\b|(?:他|她|它)(?!人))|[\"“].*[,?!][\"”] s?he "
)
LOOKS_BACK = re.compile(
    r"""\W*(?:(?i:however|but|yet|and|or|so(?!\ far|\s?-)|also|instead|moreover|furthermore|therefore|thus
    |hence|because|then|nevertheless|nonetheless|consequently|additionally|similarly|likewise|conversely
    |(?:further|second|third|finally|next|besides|still|in\ (?:addition|contrast|other\ words))\s?,
    |otherwise|by\ contrast|as\ a\ result\s?,|for\ (?:example|instance)|on\ the\ other\ hand
    |the\ (?:latter|former\ (?:is|was))|such|that(?=\s?(?:is|was|'s|’s|means|would|will|has))|those(?!\ who)
    |(?:this|these)(?!\ (?:paper|study|report|article|work|review|chapter|book|document|guide|manual
        |agreement|license|policy|section|year|month|week|weekend|morning|season|summer|winter
        |is\ the\ (?:\w+\ ){0,2}moment|results|findings|data)))\b
    |但是?|然而|不过|不過|可是|而且|并且|並且|因此|所以|于是|於是|此外|另外|同时|同時
    |与此同时|與此同時|其中|对此|對此|为此|為此|由此|例如|比如|否则|否則|随后|隨後|然后|然後
    |这|這|那(?:么|麼|个|個|些|种|種)|上述|[该該](?!不))""",
    re.VERBOSE,
)

# A clause that only says who spoke.
NAMES_SPEAKER = re.compile(r"\w{1,8}(?:[说說称稱]|表示|认为|認為|介绍|介紹)道?。")
# An earlier clause that only sets the scene for the one after.
LEADS_IN = re.compile(
    r"(?:如果|若|虽然|雖然|尽管|儘管|由于|由於|因为|因為|随着|隨著|为了|為了|只要|只有|即使|无论|無論|不仅|不僅|除了|根据|根據|[据據]|截至|针对|針對|当|當(?!地))"
    r"|.*(?:表示|指出|认为|認為|强调|強調|介绍|介紹|显示|顯示|发现|發現|获悉|獲悉|消息|报道|報道|[说說称稱时時后後前中下上里裡来來日]|期间|期間|方面)[，,：:]$"
)

SPEECH = re.compile(r"[\"“‘'「]|(?:I|You|[我你])\b")

_FURNITURE = (
    "contributed to this|scroll down|click here|all rights reserved|follow us|sign up for"
    "|subscribe to|read more:|or's note|or’s note|er's note|project gutenberg"
).split("|")
_LABEL = re.compile(r"(?:watch|read|related|video|photos?|opinion)\s?:")
_CHINESE_FURNITURE = re.compile(
    r"[编編][辑輯][:：]|[摄攝][)）]?$|供[图圖]|[扫掃][码碼]|[点點][击擊]查看|版[权權]所有"
)
# The title that opens a section of a contract, closed like a sentence.
_TITLE = re.compile(
    r"(?:[\d.]+\s)?(?:[A-Z][a-z][\w'’-]*+[,;]?\s(?:(?:and|by|for|from|in|of|on|or|the|this|to|with)\s)*+){0,9}[A-Z][a-z]+\.$"
)
# A contract's glossary repeats its key terms, and so looks like its gist.
_DEFINITION = re.compile(
    r"""(?:[\d.]+\s|(?:A|An|The|To)\s(?:term\s)?)?["“][^"”]{2,50}["”][^.,]{0,40}?\s(?:means?|refers to)\b"""
)
_ITEM_LETTER = re.compile(r"(?<!\S)\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)\s+\Z")
_ITEM_NUMBER = re.compile(r"^[ \t]*(?:[\d.]+\.|•)\s+\Z", re.MULTILINE)
_MARKER_REACH = 16
_PAIRS = ("“”", "「」", "『』", "()", "（）", "《》", "[]")
_ANY_MARK = re.compile(f"[{re.escape(''.join(_PAIRS))}]")
_OPENING_SINGLE = re.compile(r"['‘](?<![^\s:].)(?=[A-Za-z]{3}|[A-Z])")
_CLOSING_SINGLE = re.compile(r"['’](?<=\S.)(?!\w)")
_CLOSES_SPEECH = re.compile(r"['’](?<=[.,!?].)(?!\w)")


def is_flawed(line: str, *, is_clause: bool) -> bool:
    """Whether this reads badly in any company: a question, a fragment, half a quotation, a credit."""
    last = line.rstrip(AFTER_STOP)[-1:]
    if last in "?？" or not (is_clause or last in STOPS + ";；"):
        return True
    return _has_open_pair(line) or _is_furniture(line.lower())


def is_outline_scrap(line: str, text: str, start: int) -> bool:
    """Whether `line`, at `start` in `text`, is a numbered title, a definition or a lettered item."""
    if _DEFINITION.match(line):
        return True
    reach = max(start - _MARKER_REACH, 0)
    if line[0].islower():
        return bool(_ITEM_LETTER.search(text, reach, start))
    return bool(_TITLE.match(line) and (line[0].isdigit() or _ITEM_NUMBER.search(text, reach, start)))


def _is_furniture(line: str) -> bool:
    if is_wide(line[-1]):
        return _CHINESE_FURNITURE.search(line) is not None
    return _LABEL.match(line) is not None or any(map(line.__contains__, _FURNITURE))


def _has_open_pair(line: str) -> bool:
    if line.count('"') % 2:
        return True
    if _ANY_MARK.search(line) and any(line.count(pair[0]) != line.count(pair[1]) for pair in _PAIRS):
        return True
    if not any(map(line.__contains__, "'`‘’")):
        return False
    if line.count("``") != line.count("''"):
        return True
    openings = len(_OPENING_SINGLE.findall(line))
    if openings and openings > len(_CLOSING_SINGLE.findall(line)):
        return True
    return len(_CLOSES_SPEECH.findall(line)) > openings

"""Where sentences end: in English, in Chinese, and in text that a tokenizer has spaced out."""

import re
from collections.abc import Iterator

from gistline.text import stopwords
from gistline.text.characters import is_wide
from gistline.text.lines import CLOSERS, STOPS
from gistline.text.spans import Span

# Stops, whatever closes after them (quotation marks, brackets, a footnote's number), and the next space.
_ENDING = re.compile(
    rf"([{STOPS}][{STOPS}]*+)((?:[{re.escape(CLOSERS)}*]|\[\d{{1,3}}\]|\s+[”」』）]|\s(?:''|[)\]]|-rrb-)(?!\S))*+)(\s*+)"
)
_NEXT_WORD = re.compile(r"[\"'“‘(\[]*(\w*)(\.?)")
_LONE_QUOTE = re.compile(r"([\"'])(?!\S)\s*")
_SPEAKER = re.compile(
    r"(?:[A-Z][\w.]*\s){1,3}(?:said|asked|cried|shouted|replied|whispered|demanded)\b(?!\s+that)"
)
_CHINESE_RUN_ON = re.compile(r"\s*[，、；,》的]")
_CHINESE_SPEAKER = re.compile(r"\w{0,10}[说說问問道喊答叫]。")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_MEASURE = re.compile(r"\d [ghms]$")  # a unit, though it looks like an initial

_NEVER_LAST = frozenset(
    """
    mr mrs ms mx dr prof rev hon fr sen rep gov gen col lt sgt capt cmdr maj cpl pvt adm det supt insp pres
    messrs mme mt e.g i.e eg ie cf vs viz approx
    """.split()
)
_BEFORE_NUMBERS = frozenset(
    """
    no nos fig figs eq eqs ref refs sec sect ch chap art para vol vols pp tab ex op ca est tel ext
    jan feb mar apr jun jul aug sep sept oct nov dec
    """.split()
)
_SOMETIMES_LAST = frozenset(
    """
    al inc ltd co corp bros plc jr sr esq st ft ave blvd rd dept univ assn ed eds sp spp resp lb lbs oz hr hrs
    calif fla ariz colo conn tenn mich
    """.split()
)
_ABBREVIATIONS = _NEVER_LAST | _BEFORE_NUMBERS | _SOMETIMES_LAST | {"etc"}
_LONGEST_ABBREVIATION = 12

# Most endings need no closer look: lower-case letters that end no abbreviation, a period, a capital.
_PLAIN_ENDING = r"""(?<=[a-z]{3}\.|[a-z]{2}\ \.) ["”'’]? (\s++) (?=["“'‘]?[A-Z])"""
_ANY_ENDING = re.compile(rf"[{STOPS}] (?:{_PLAIN_ENDING} | [{STOPS}]*+)", re.VERBOSE)
_ABBREVIATION_TAILS = frozenset(word[-3:] for word in _ABBREVIATIONS)


def split_sentences(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of the paragraph `text[start:end]`, which has no space at either end."""
    unquoted = start  # the last place known to be outside a quotation
    for found in _ANY_ENDING.finditer(text, start, end):
        period = found.start()
        if found.lastindex and text[period - 3 : period] not in _ABBREVIATION_TAILS:
            yield start, found.start(1)
            start = found.end()
            continue
        ending = _ENDING.match(text, period, end)
        assert ending is not None
        stop, following = ending.span(3)
        if following == end:
            break
        if period <= start or not _ends_sentence(text, start, ending):
            continue
        if text[following] in "\"'" and (quote := _LONE_QUOTE.match(text, following, end)):
            # Tokenized text spaces a quotation mark on both sides; only counting tells which way it faces.
            is_open = _opens_quotation(text[start:stop], quote[1])
            if is_open or _opens_quotation(text[unquoted:start], '"') or quote.end() == end:
                stop, following = quote.end(1), quote.end()
            unquoted = following
        elif ending[2][-1:] == '"' and not ending[3] and text.count('"', start, stop - 1) % 2 == 0:
            stop = following = stop - 1  # in Chinese, a straight mark that opens the next sentence
        yield start, stop
        start = following
    if start < end:
        yield start, end


def _opens_quotation(tokenized: str, mark: str) -> bool:
    return f" {tokenized}".count(f" {mark} ") % 2 == 1


def _ends_sentence(text: str, start: int, ending: re.Match[str]) -> bool:
    stops, closers, space = ending.groups()
    following = text[ending.end()]
    if stops[-1] > "…" or following > "\u2fff":
        return _ends_chinese_sentence(text, ending)
    if following in ",;:" or following in STOPS:
        return False
    if not space:  # "3.5" and "example.org" are no ends, but "it ended.The next" lost a space
        return text[ending.start() - 2 : ending.start()].islower() and _opens_sentence(text, ending.end())
    if stops == ".":
        return _period_ends_sentence(text, start, ending)
    if stops[-1] in ".…":
        return following.isupper()
    if closers and _SPEAKER.match(text, ending.end()):
        return False
    return not following.islower() or _is_uncased(text, start, ending)


def _period_ends_sentence(text: str, start: int, ending: re.Match[str]) -> bool:
    period, following = ending.start(), text[ending.end()]
    before = text[max(start, period - _LONGEST_ABBREVIATION) : period]
    if before[-1].isspace():
        return before[-2:-1] != "." or following.isupper()  # tokenized text; or the last dot of ". . ."
    word = before.rsplit(maxsplit=1)[-1].lstrip("\"'“‘([").lower()
    if word in _ABBREVIATIONS or ((len(word) < 2 or "." in word) and _INITIALS.fullmatch(word)):
        if word in _NEVER_LAST:
            return False
        if _MEASURE.search(before):
            return following.isupper()
        if word in _BEFORE_NUMBERS or word == "etc" or ending[2][-1:] in ('"', "”"):
            return following.isupper() or following in '"“' or (word == "no" and not following.isdigit())
        return _opens_sentence(text, ending.end())
    if period - start < 6 and not before.strip("0123456789.IVX"):  # the number of a section or an item
        return False
    return not following.islower() or len(word) > 4 or _is_uncased(text, start, ending)


def _ends_chinese_sentence(text: str, ending: re.Match[str]) -> bool:
    stops, closers, _ = ending.groups()
    if _CHINESE_RUN_ON.match(text, ending.end()) or "》" in closers:
        return False
    if stops[-1] == "…":
        return bool(closers)
    if stops[-1] == ".":  # beside Latin letters or digits it marks an abbreviation or an item
        before = text[max(ending.start() - 4, 0) : ending.start()]
        return is_wide(before[-1]) or (bool(ending[3]) and before.isalpha() and before.islower())
    return not (closers and stops[-1] != "。" and _CHINESE_SPEAKER.match(text, ending.end()))


def _opens_sentence(text: str, offset: int) -> bool:
    """Whether a capitalized function word stands here, as it does only at a sentence's start."""
    match = _NEXT_WORD.match(text, offset)
    return match is not None and not match[2] and match[1].istitle() and match[1].lower() in stopwords.ENGLISH


def _is_uncased(text: str, start: int, ending: re.Match[str]) -> bool:
    """Whether this sentence began in lower case, so that the next one may too."""
    return text[start : min(start + 12, ending.start())].islower()

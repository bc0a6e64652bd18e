"""Numbers by value, however they are spelled: 2,500,000, 2.5m, twenty-five, 250万, 两百五十万."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

_UNITS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen
    """.split()
_ORDINALS = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    """.split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SHORT_SCALES = {"bn": 1e9, "m": 1e6, "k": 1e3}
_LOOSE = dict.fromkeys(("both", "twice", "pair", "couple", "double", "twins"), 2) | {"trio": 3, "decade": 10}
_WORDS: dict[str, float] = {
    **{word: value for value, word in enumerate(_UNITS)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **_SCALES,
    **_LOOSE,
}
# As often figures of speech as numbers: they bear a number out, but claim none.
_FIGURATIVE = frozenset({"one", "first", "second", "third", *_LOOSE})

_CHINESE_DIGITS = {
    digit: value
    for value, digits in enumerate("零〇 一 二两兩 三 四 五 六 七 八 九".split())
    for digit in digits
}
_CHINESE_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_COUNTED = tuple("个個名人位年月日天次家件起岁歲元条條项項种種倍周时時米吨噸辆輛届屆")
_FACTORS: dict[str, float] = {**_SCALES, **_SHORT_SCALES, **_CHINESE_POWERS}

_FIGURE = r"\d{1,3}(?:,\d{3}){1,6}(?!\d)(?:\.\d+)?|\d{1,40}(?:[.．]\d+)?"
_COMPOUND = rf"(?:{'|'.join(_TENS)})(?:\s?-\s?|\s)(?:{'|'.join(_UNITS[1:10] + _ORDINALS[:9])})"
_SCALE = (
    rf"(?:[\s-]?(?:{'|'.join(_SCALES)}|bn)\b){{1,3}}|[km]\b|\s?[多余餘]?[百千万萬亿億]{{1,3}}(?![米克瓦分])"
)
_CHINESE = f"[{''.join(_CHINESE_DIGITS)}十百千][{''.join(_CHINESE_DIGITS | _CHINESE_POWERS)}]{{0,20}}"
_NUMBER = re.compile(
    rf"(?:(?P<figure>{_FIGURE})|\b(?P<word>{_COMPOUND}|{'|'.join(_WORDS)})\b)(?P<scale>{_SCALE})?"
    rf"|(?P<chinese>{_CHINESE})",
    re.IGNORECASE,
)
_FACTOR = re.compile("|".join(_FACTORS))
_HEDGE_BEFORE = re.compile(
    r"(?:about|almost|approximately|around|least|nearly|over|roughly|some|than|under|up to|[近约約超逾过過])"
    r"\W{0,3}$",
    re.IGNORECASE,
)
_HEDGE_AFTER = re.compile("[多余餘]|左右")
_ROUNDING = 0.15


class Number(NamedTuple):
    start: int
    end: int
    value: float
    bare: float  # without its scale: the 5 of "5 million", which "5 to 6 million" leaves unsaid
    is_claim: bool
    slack: float  # how far off the source's number may be, as a share, where this one is given as rough

    def agrees_with(self, other: "Number") -> bool:
        is_close = abs(self.value - other.value) <= (self.slack + 1e-9) * self.value
        is_rounded = self.bare == round(other.bare) and self.value * other.bare == other.value * self.bare
        return is_close or is_rounded or self.value == other.bare or self.bare == other.value


def find_numbers(text: str) -> Iterator[Number]:
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        word, scale = (match["word"] or "").casefold(), (match["scale"] or "").casefold()
        if chinese := match["chinese"]:
            bare = _chinese_value(chinese)
            is_claim = chinese not in ("一", "百", "千") and (
                len(chinese) > 2 or text.startswith(_COUNTED, end)
            )
        elif word:
            bare = sum(_WORDS.get(part, 0) for part in re.findall(r"\w+", word))
            is_claim = bool(scale) or word not in _FIGURATIVE
        else:
            bare, is_claim = float(match["figure"].replace(",", "").replace("．", ".")), True
        value = bare * math.prod(_FACTORS[factor] for factor in _FACTOR.findall(scale))
        is_rough = _HEDGE_BEFORE.search(text, max(start - 16, 0), start) or _HEDGE_AFTER.search(
            text, start, end + 2
        )
        yield Number(start, end, value, bare, is_claim, _ROUNDING if is_rough and _is_round(value) else 0)


def _is_round(value: float) -> bool:
    return value >= 10 and value % 5 == 0 and float(f"{value:.2g}") == value


def _chinese_value(numeral: str) -> float:
    total = section = digits = 0
    for character in numeral:
        power = _CHINESE_POWERS.get(character)
        if power is None:
            digits = 10 * digits + _CHINESE_DIGITS[character]  # years go digit by digit
        elif power < 10**4:
            section, digits = section + (digits or 1) * power, 0
        else:
            lower = total % power
            total, section, digits = total - lower + (lower + section + digits) * power, 0, 0
    return total + section + digits

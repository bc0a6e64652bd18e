"""The stems of ROUGE-1.5.5's `-m`: WordNet's irregular forms, and otherwise its variant of Porter's rules.

A whole vocabulary is stemmed at once. Its words are written backwards, one a line, so that each rule is a
single search for what follows a line break. Conditions on the stem therefore read from right to left too.
"""

import functools
import re
from collections.abc import Mapping, Sequence
from importlib import resources

_LONGEST_UNSTEMMED = 3

_V = "[aeiouy]"  # a y that acts as a consonant is written Y while the rules run
_C = "[^aeiouy\n]"
_HAS_VOWEL = f"(?={_C}*{_V})"
_MEASURE_OVER_0 = f"(?={_V}*{_C}+{_V})"
_MEASURE_OVER_1 = f"(?={_V}*{_C}+{_V}+{_C}+{_V})"
_SHORT = f"[^aeiouywxY\n]{_V}{_C}+\n"  # the whole stem is one syllable, like "hop"

_STEP_2 = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble",
    "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate",
    "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al",
    "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_STEP_3 = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
_STEP_4 = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"


def stem_all(words: Sequence[str]) -> list[str]:
    """The stem of each word, given in lower case and without punctuation."""
    return list(map(_irregular_forms().get, words, _porter(words)))


@functools.cache
def _irregular_forms() -> dict[str, str]:
    fields = (resources.files(__package__) / "wordnet" / "exceptions.txt").read_text("ascii").split()
    pairs = zip(fields[::2], fields[1::2], strict=True)
    return {form: base for form, base in pairs if len(form) > _LONGEST_UNSTEMMED}


def _porter(words: Sequence[str]) -> list[str]:
    forwards = re.sub("y(?<=[aeiou\n]y)", "Y", "\n" + "\n".join(words) + "\n")
    forwards = re.sub("yy", "yY", forwards)
    # No rule matches after a "!".
    lines = re.sub(f"\n(?=.{{1,{_LONGEST_UNSTEMMED}}}\n)", "\n!", forwards[::-1])

    lines = re.sub("\ns(?:e(?=ss|i)|(?=[^s\n]))", "\n", lines)
    lines = re.sub(f"\nd(?=ee{_MEASURE_OVER_0})|\n(?:de(?!e)|gni){_HAS_VOWEL}()", _mark_cut, lines)
    lines = re.sub(f"\n-(?=ta|lb|zi|{_SHORT})", "\ne", lines)
    lines = re.sub("\n-(?:([^aeiouyYlsz\n])(?=\\1))?", "\n", lines)
    lines = re.sub(f"\n[yY]{_HAS_VOWEL}", "\ni", lines)

    lines = _replace_suffixes(lines, _STEP_2)
    lines = _replace_suffixes(lines, _STEP_3)

    # Porter removes one of these suffixes at most; ROUGE-1.5.5 tries "ment" and "ent" on what is left.
    for suffix in (_longest_of(_STEP_4.split()), "tnem"):
        lines = re.sub(f"\n{suffix}{_MEASURE_OVER_1}", "\n", lines)
    lines = re.sub(f"\n(?:tne|noi(?=[st])){_MEASURE_OVER_1}", "\n", lines)

    lines = re.sub(f"\ne{_MEASURE_OVER_0}(?!{_SHORT})", "\n", lines)
    lines = re.sub(f"\nl(?=l){_MEASURE_OVER_1}", "\n", lines)
    return lines[::-1].replace("Y", "y").replace("!", "").split("\n")[1:-1]


def _mark_cut(match: re.Match[str]) -> str:
    """A hyphen stands where "ed" or "ing" was, until the stem's end has been mended."""
    return "\n-" if match.lastindex else "\n"


def _longest_of(suffixes: Sequence[str]) -> str:
    """A pattern that commits to the longest suffix, even if its condition then fails."""
    return "(?>" + "|".join(suffix[::-1] for suffix in sorted(suffixes, key=len, reverse=True)) + ")"


def _replace_suffixes(lines: str, endings: Mapping[str, str]) -> str:
    pattern = f"\n{_longest_of(list(endings))}{_MEASURE_OVER_0}"
    return re.sub(pattern, lambda match: "\n" + endings[match[0][:0:-1]][::-1], lines)

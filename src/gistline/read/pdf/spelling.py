"""The characters that fonts draw, back to the characters that were typed."""

import re
import unicodedata

LINE_END_HYPHENS = "\ufffe\x02"  # PDFium's stand-ins for a hyphen that ends a line
SOFT_HYPHEN = "\xad"

_LIGATURES = range(0xFB00, 0xFB07)
_KANGXI_RADICALS = range(0x2F00, 0x2FD6)  # fonts share one glyph between a radical and its character
_OTHER_RADICALS = (
    "⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻓长⻔门⻘青⻙韦⻚页⻛风"
    "⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻬齐⻮齿⻰龙⻳龟"
)
_TEX_T1 = {
    0x10: "“",
    0x11: "”",
    0x15: "–",
    0x16: "—",
    0x1B: "ff",
    0x1C: "fi",
    0x1D: "fl",
    0x1E: "ffi",
    0x1F: "ffl",
}
_RESPELLED = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF, 0xFFFF], ""),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in (*_LIGATURES, *_KANGXI_RADICALS)},
    **dict(zip(map(ord, _OTHER_RADICALS[::2]), _OTHER_RADICALS[1::2], strict=True)),
    **_TEX_T1,
    **dict.fromkeys(map(ord, "\t\r\n\xa0"), " "),
    **dict.fromkeys(map(ord, LINE_END_HYPHENS + "‐‑"), "-"),
    **dict.fromkeys((0x88, 0xF0A7, 0xF0B7, 0xF0D8, 0xF0FC, 0xF06C), "•"),  # TeX's, Symbol's and Wingdings'
}
_ACCENTS = {
    "´": "\u0301",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¨": "\u0308",
    "ˇ": "\u030c",
    "˚": "\u030a",
    "`": "\u0300",
}
_LOOSE_ACCENT = re.compile(r"([´ˆ˜¨ˇ˚]|(?<=[a-z])`(?=[aeiou]))([A-Za-zı])")  # TeX draws it, then its letter
_SURROGATES = re.compile("[\ud800-\udfff]+")
_UNREADABLE = re.compile("[\ue000-\uf8ff\ufffd]")
_PLAIN = re.compile(r"[ -_a-~]*")


def respell(text: str) -> str:
    if not _PLAIN.fullmatch(text):
        text = _LOOSE_ACCENT.sub(_accented, text.translate(_RESPELLED))
        text = _SURROGATES.sub(
            lambda run: run[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace"), text
        )
        text = text[:-1].replace(SOFT_HYPHEN, "") + text[-1:]
    return " ".join(text.split())


def is_garbled(text: str) -> bool:
    """Whether a document's fonts give glyph numbers in place of characters."""
    return 2 * len(_UNREADABLE.findall(text)) > len(text)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])

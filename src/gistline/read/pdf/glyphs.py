"""A page's characters with their places and fonts, as PDFium gives them."""

import ctypes
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_FONT_NAME_BYTES = 128
_DIRECTION_SAMPLES = 9
_QUARTER_TURNS = (1, -1j, -1, 1j)
_SLANT = 0.2  # radians by which text may stray from the page's direction


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """A PDFium function without its argument checks, which take longer than a call for each word does."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result))


_get_origin = _unchecked(raw.FPDFText_GetCharOrigin)
_get_box = _unchecked(raw.FPDFText_GetCharBox)
_get_object = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_get_matrix = _unchecked(raw.FPDFText_GetMatrix)
_get_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_get_name = _unchecked(raw.FPDFText_GetFontInfo)


class Font(NamedTuple):
    name: str
    size: float  # in points, as shown
    angle: float  # of the baseline, in radians


class Glyphs:
    """Places are in points, on the page turned so that its text runs to the right; y grows downward."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._pointers = list(map(ctypes.byref, self._numbers))
        self._matrix = raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(_FONT_NAME_BYTES)
        self._fonts: dict[int | None, Font] = {}  # by the text object, all of whose characters share one
        count = page.count_chars()
        self.text: str = page.get_text_range(errors="replace") if count else ""
        if len(self.text) != count:  # PDFium leaves some characters out of the text, which shifts the rest
            self.text = "".join(chr(raw.FPDFText_GetUnicode(self._page, index)) for index in range(count))
        samples = [i for i in range(0, count, count // _DIRECTION_SAMPLES + 1) if not self.text[i].isspace()]
        turns = Counter(round(self.font(index).angle / (math.pi / 2)) % 4 for index in samples)
        self._turn = max(turns, key=turns.__getitem__, default=0)
        self._upright = _QUARTER_TURNS[self._turn]

    def origins(self, indexes: Sequence[int]) -> tuple[list[float], list[float]]:
        """Where characters start, and their baselines."""
        (x, y), (to_x, to_y), page = self._numbers[:2], self._pointers[:2], self._page
        points = [(x.value, y.value) for index in indexes if _get_origin(page, index, to_x, to_y)]
        if self._turn:
            points = [self._turned(*point) for point in points]
        return [x for x, _ in points], [-y for _, y in points]

    def baseline(self, index: int) -> float:
        _get_origin(self._page, index, self._pointers[0], self._pointers[1])
        return -self._turned(self._numbers[0].value, self._numbers[1].value)[1]

    def right_edges(self, indexes: Sequence[int]) -> list[float]:
        side = self._numbers[(1, 3, 0, 2)[self._turn]]
        sign = 1 if self._turn < 2 else -1
        page, (left, right, bottom, top) = self._page, self._pointers
        return [sign * side.value for index in indexes if _get_box(page, index, left, right, bottom, top)]

    def font(self, index: int) -> Font:
        key = _get_object(self._page, index)
        if key is None or key not in self._fonts:
            self._fonts[key] = self._read_font(index)
        return self._fonts[key]

    def is_turned(self, font: Font) -> bool:
        """Whether text runs across the rest of the page, like a watermark or a stamp in the margin."""
        return abs(math.remainder(font.angle - self._turn * math.pi / 2, math.tau)) > _SLANT

    def is_guessed(self, index: int) -> bool:
        """Whether a space is not in the file, but stands for a gap that PDFium saw."""
        return bool(raw.FPDFText_IsGenerated(self._page, index))

    def _read_font(self, index: int) -> Font:
        self._name.value = b""  # a font without a name leaves the buffer as it was
        _get_name(self._page, index, self._name, ctypes.c_ulong(_FONT_NAME_BYTES), None)
        _get_matrix(self._page, index, ctypes.byref(self._matrix))
        a, b, c, d = self._matrix.a, self._matrix.b, self._matrix.c, self._matrix.d
        # The stated size ignores scaling: some producers set every font at one point and scale it.
        size = abs(_get_size(self._page, index) * (a * d - b * c)) / (math.hypot(a, b) or 1)
        return Font(self._name.value.decode("latin-1"), size, math.atan2(b, a))

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        point = complex(x, y) * self._upright
        return point.real, point.imag

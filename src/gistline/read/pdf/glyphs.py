"""A page's characters with their places and fonts, as PDFium gives them."""

import ctypes
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_FONT_NAME_BYTES = 128
_DIRECTION_SAMPLES = 9
_QUARTER_TURNS = (1, -1j, -1, 1j)


class Font(NamedTuple):
    name: str
    size: float  # in points, as shown
    is_turned: bool  # it runs across the page's other text, like a watermark or a stamp in the margin


class Glyphs:
    """Places are in points, on the page turned so that its text runs to the right; y grows downward."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(_FONT_NAME_BYTES)
        count = page.count_chars()
        self.text: str = page.get_text_range(errors="replace") if count else ""
        if len(self.text) != count:  # PDFium leaves some characters out of the text, which shifts the rest
            self.text = "".join(chr(raw.FPDFText_GetUnicode(self._page, index)) for index in range(count))
        samples = range(0, count, max(1, count // _DIRECTION_SAMPLES))
        turns = Counter(self._turn_of(index) for index in samples if not self.text[index].isspace())
        self._turn = max(turns, key=turns.__getitem__, default=0)
        self._upright = _QUARTER_TURNS[self._turn]

    def origins(self, indexes: Sequence[int]) -> tuple[list[float], list[float]]:
        """Where characters start, and their baselines."""
        x, y = self._numbers[:2]
        page, origin = self._page, raw.FPDFText_GetCharOrigin
        points = [complex(x.value, y.value) * self._upright for i in indexes if origin(page, i, x, y)]
        return [point.real for point in points], [-point.imag for point in points]

    def baseline(self, index: int) -> float:
        return self.origins([index])[1][0]

    def right_edges(self, indexes: Sequence[int]) -> list[float]:
        left, right, bottom, top = self._numbers
        x, y = (right, top) if self._turn < 2 else (left, bottom)
        page, box = self._page, raw.FPDFText_GetCharBox
        corners = (complex(x.value, y.value) for i in indexes if box(page, i, left, right, bottom, top))
        return [(corner * self._upright).real for corner in corners]

    def font(self, index: int) -> Font:
        raw.FPDFText_GetFontInfo(self._page, index, self._name, _FONT_NAME_BYTES, None)
        name = self._name.value.decode("latin-1")
        self._name.value = b""  # a font without a name leaves the buffer as it was
        is_turned = abs(math.remainder(self._angle(index) - self._turn * math.pi / 2, math.tau)) > 0.2
        return Font(name, self.size(index), is_turned)

    def size(self, index: int) -> float:
        # The stated size ignores scaling: some producers set every font at one point and scale it.
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        m = self._matrix
        scale = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)
        return float(abs(raw.FPDFText_GetFontSize(self._page, index)) * scale)

    def is_guessed(self, index: int) -> bool:
        """Whether a space is not in the file, but stands for a gap that PDFium saw."""
        return bool(raw.FPDFText_IsGenerated(self._page, index))

    def _angle(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        return math.atan2(self._matrix.b, self._matrix.a)

    def _turn_of(self, index: int) -> int:
        return round(self._angle(index) / (math.pi / 2)) % 4

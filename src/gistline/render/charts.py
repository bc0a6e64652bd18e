"""A line chart, laid out for the template `chart.svg`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gistline.render.jinja import render_template

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 500, 16, 296
_MOST_TICKS = 6
_MOST_CATEGORIES_NAMED = 12


@dataclass(frozen=True, slots=True)
class LineChart:
    """One line for each series, over the same categories."""

    title: str
    x_label: str
    y_label: str
    categories: Sequence[str]
    series: Mapping[str, Sequence[float]]

    def to_svg(self) -> str:
        """An image that stands alone, and takes the page's colours when it is placed in one."""
        ticks = _round_ticks([value for values in self.series.values() for value in values])
        step = (_RIGHT - _LEFT) / len(self.categories)
        xs = [round(_LEFT + step * (place + 0.5), 1) for place in range(len(self.categories))]

        def y_of(value: float) -> float:
            return round(_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

        return render_template(
            "chart.svg",
            chart=self,
            box={"left": _LEFT, "right": _RIGHT, "top": _TOP, "bottom": _BOTTOM},
            x_ticks=list(zip(xs, self.categories, strict=True))[
                :: math.ceil(len(xs) / _MOST_CATEGORIES_NAMED)
            ],
            y_ticks=[(y_of(tick), f"{tick:g}") for tick in ticks],
            lines={
                name: list(zip(xs, map(y_of, values), values, strict=True))
                for name, values in self.series.items()
            },
        )


def _round_ticks(values: list[float]) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten that enclose the values."""
    low, high = min(values), max(values)
    least_step = (high - low or 1) / _MOST_TICKS
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
    first = math.floor(low / step)
    return [round(step * tick, 10) for tick in range(first, max(math.ceil(high / step), first + 1) + 1)]

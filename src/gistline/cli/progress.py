"""A progress bar on standard error, which appears only in a terminal and only once work proves long."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from gistline.render.terminal import printable_line

DELAY_SECONDS = 1.0
REFRESH_SECONDS = 0.25

_USUAL_COLUMNS = 80


class Progress:
    """Counts work inside a `with` block. A thread draws it, so its clock runs through one long step.

    `done`, `total` and `note` may be assigned at any time.
    """

    def __init__(self, description: str, total: int | None = None, unit: str = "doc", done: int = 0) -> None:
        self.done = done
        self.total = total
        self.note = ""
        self._description = description
        self._unit = unit
        self._drawn_width = 0
        self._screen = threading.Lock()
        self._finished = threading.Event()
        self._drawer = threading.Thread(target=self._draw, args=(done, time.monotonic()), daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._drawer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        if self._drawer.is_alive():
            self._drawer.join()
        self._erase()

    def advance(self, steps: int = 1) -> None:
        self.done += steps

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Take the bar off the screen while the block prints."""
        with self._screen:
            self._erase()
            yield

    def _draw(self, initial: int, started: float) -> None:
        if self._finished.wait(DELAY_SECONDS):
            return
        from tqdm import tqdm

        while not self._finished.wait(REFRESH_SECONDS):
            width = _columns() - 1
            bar = tqdm.format_meter(
                self.done,
                self.total or 0,
                time.monotonic() - started,
                ncols=width,
                prefix=printable_line(self._description),
                ascii=sys.stderr.encoding != "utf-8",
                unit=self._unit,
                bar_format="{desc} [{elapsed}{postfix}]" if self.total == 1 else None,
                postfix=printable_line(self.note),
                initial=initial,
            )
            with self.hidden():
                print(bar, end="", file=sys.stderr, flush=True)
                self._drawn_width = width

    def _erase(self) -> None:
        if self._drawn_width:
            print(f"\r{' ' * self._drawn_width}\r", end="", file=sys.stderr, flush=True)
            self._drawn_width = 0


def _columns() -> int:
    # Not `shutil`'s, which asks standard output: that is often a file while the bar is drawn.
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_COLUMNS
    except OSError:
        return _USUAL_COLUMNS

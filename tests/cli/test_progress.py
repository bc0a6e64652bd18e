import io
import threading

import pytest

from gistline.cli import progress
from gistline.cli.progress import Progress


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal = is_terminal
        self.drawn = threading.Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        self.drawn.set()
        return super().write(text)


@pytest.fixture
def screen_with(monkeypatch):
    def install(*, is_terminal, delay):
        screen = Screen(is_terminal)
        monkeypatch.setattr("sys.stderr", screen)
        monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
        monkeypatch.setattr(progress, "REFRESH_SECONDS", 0.01)
        return screen

    return install


def test_long_work_draws_a_bar_and_erases_it(screen_with):
    screen = screen_with(is_terminal=True, delay=0)
    with Progress("Reading \x1b[2J", total=4, done=3):
        assert screen.drawn.wait(30)
    first, *_, blank, rest = screen.getvalue().split("\r")
    assert first.startswith(r"Reading \x1b[2J:  75%")
    assert (blank.strip(), rest) == ("", "")
    assert len(blank) >= len(first)


@pytest.mark.parametrize(("is_terminal", "delay"), [(False, 0), (True, 60)])
def test_nothing_is_drawn_in_a_pipe_or_for_short_work(screen_with, is_terminal, delay):
    screen = screen_with(is_terminal=is_terminal, delay=delay)
    with Progress("Reading", total=4):
        assert not screen.drawn.wait(0.2)
    assert screen.getvalue() == ""

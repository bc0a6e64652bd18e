"""Writing results to standard output and messages to standard error."""

import sys

from gistline.render.terminal import printable_line


def write(text: str) -> None:
    """Print a result and a newline: in a terminal's own encoding, and anywhere else in UTF-8."""
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    unwritten = memoryview(f"{text}\n".encode(encoding, "backslashreplace"))
    sys.stdout.flush()
    while unwritten:  # under `python -u` the stream is raw, and may take only a part
        unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
    sys.stdout.buffer.flush()


def report(message: str) -> None:
    """Print one line on standard error."""
    print(f"gistline: {printable_line(message)}", file=sys.stderr, flush=True)

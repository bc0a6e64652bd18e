"""The exceptions that Gistline raises. Each message is one line: the cause, then the mend."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class GistlineError(Exception):
    """The base of every error that a caller can mend."""


class OptionError(GistlineError, ValueError):
    """An option, a setting or a config is unknown, out of range or at odds with another."""


class InputError(GistlineError, ValueError):
    """A text, a file or a corpus can't be used."""


class OutputError(GistlineError):
    """A result can't be written where it was asked for."""


class ModelError(GistlineError):
    """A model can't be found, loaded, reached or applied to this text."""


class TrainingError(GistlineError):
    """A training run had to stop."""


class MissingExtraError(GistlineError, ImportError):
    """A feature needs an extra that is not installed."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("gistline"):
            raise
        command = f'{shlex.quote(sys.executable)} -m pip install "gistline[{extra}]"'
        raise MissingExtraError(f"{feature} needs the {extra} extra; install it with: {command}") from error

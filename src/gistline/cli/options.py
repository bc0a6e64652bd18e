"""The flags that commands share, derived from the library's options."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, get_args, get_type_hints

import click

from gistline.core.errors import OptionError
from gistline.core.options import Options

Command = Callable[..., Any]

_METAVARS = {
    "method": "NAME|FOLDER",
    "ratio": "R",
    "tokenizer": "PATH",
    "focus": "TEXT",
    "model": "NAME|FOLDER|URL",
    "model_name": "NAME",
    "language": "en|zh",
}


def summary_options(command: Command) -> Command:
    """Give a command one flag for each field of `Options`. It receives them, checked, as `options`."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> Any:
        given = {name: arguments.pop(name) for name in Options.__struct_fields__}
        return command(options=Options.parse(given), **arguments)

    decorated: Command = with_options
    for name in reversed(Options.__struct_fields__):
        decorated = summary_option(name)(decorated)
    return decorated


def summary_option(name: str, **overrides: Any) -> Callable[[Command], Command]:
    """The flag for one field of `Options`. Its value stays a string, for the library to check."""
    description = get_args(_field_types()[name])[-1].description
    if name == "settings":
        return set_option(description)
    attributes = {"metavar": _METAVARS.get(name, "N"), "help": description} | overrides
    return click.option(f"--{name.replace('_', '-')}", **attributes)


def set_option(description: str) -> Callable[[Command], Command]:
    """A repeatable `--set NAME=VALUE`. The command receives a dictionary of strings as `settings`."""
    return click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        callback=lambda _context, _parameter, assignments: parse_assignments(assignments),
        help=description,
    )


def format_option(formats: Sequence[str], description: str) -> Callable[[Command], Command]:
    """`--format`, by default the first of `formats`. The command receives it as `form`."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", "form", type=choice, default=formats[0], help=description)


def parse_assignments(assignments: Sequence[str]) -> dict[str, str]:
    settings = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals or not name.strip():
            raise OptionError(f"--set {assignment!r} is not a setting; write it as NAME=VALUE")
        settings[name.strip()] = value
    return settings


@functools.cache
def _field_types() -> dict[str, Any]:
    return get_type_hints(Options, include_extras=True)

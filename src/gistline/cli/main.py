"""The entry point: finds the subcommand, and turns every failure into one line and a status."""

import errno
import importlib
import logging
import os
import sys
from typing import NoReturn

import click

from gistline.cli.output import report
from gistline.core.errors import GistlineError, OptionError
from gistline.core.settings import unknown_name
from gistline.core.version import __version__

SUBCOMMANDS = ("summarize", "batch", "evaluate", "train", "discourse", "serve", "reproduce")

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


class LazyGroup(click.Group):
    """Imports only the subcommand that runs, so that each starts without the others' libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in SUBCOMMANDS:
            raise unknown_name("command", cmd_name, SUBCOMMANDS)
        command: click.Command = importlib.import_module(f"gistline.cli.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gistline", message="%(prog)s %(version)s")
def gistline() -> None:
    """Summarize English and Chinese documents on your own machine.

    \b
    Examples:
      gistline summarize report.pdf
      gistline summarize notes.txt --words 100 --focus "next steps"
      gistline batch articles.jsonl --out summaries.jsonl
      gistline evaluate summaries.jsonl --references articles.jsonl
      gistline serve
    """


def main() -> NoReturn:
    if sys.stderr.isatty():  # a model's first download takes minutes, and says so
        log = logging.getLogger("gistline")
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)
    try:
        status = gistline.main(prog_name="gistline", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = MISUSED
    except click.ClickException as error:
        report(error.format_message())
        status = error.exit_code
    except GistlineError as error:
        report(str(error))
        status = MISUSED if isinstance(error, OptionError) else FAILED
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except OSError as error:
        if error.errno == errno.ENOSPC:
            report("the disk is full, so the output is incomplete; make room and run this again")
        elif not isinstance(error, BrokenPipeError):
            report(str(error))
        # Python flushes standard output at exit, and would report the same failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = FAILED
    sys.exit(status if isinstance(status, int) else 0)

"""`gistline summarize`."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

import click

from gistline.api import Summarizer
from gistline.cli.arguments import STANDARD_INPUT, read_argument
from gistline.cli.options import format_option, summary_options
from gistline.cli.output import report, write
from gistline.cli.progress import Progress
from gistline.core.errors import InputError, OptionError
from gistline.core.options import Options
from gistline.render.html import to_html
from gistline.render.labels import ENGLISH, percent
from gistline.render.reading import Reading
from gistline.render.summaries import FORMATS, Format, render_summary
from gistline.render.terminal import printable, printable_line
from gistline.text.document import Document


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@summary_options
@click.option("--merge", is_flag=True, help="Give one summary of all the files, without repeats.")
@format_option(FORMATS, "JSON gives one object a line; HTML shows the source with the passages highlighted.")
def command(files: Sequence[str], options: Options, merge: bool, form: Format) -> int:
    """Summarize files, or standard input.

    A FILE is plain text, Markdown, HTML, PDF, DOCX, EPUB, SRT or VTT; `-` is standard input. Give at most
    one of --sentences, --words, --chars, --ratio and --tokens. Without one, the length suits the document.

    \b
    Examples:
      gistline summarize report.pdf
      gistline summarize report.pdf --words 200 --format html > report.html
      gistline summarize contract.docx --focus "notice period"
      gistline summarize notes/*.md --merge --tokens 2000
      gistline summarize story.txt --model facebook/bart-large-cnn
      cat article.txt | gistline summarize --sentences 2
    """
    if not files and sys.stdin.isatty():
        raise OptionError("there is nothing to summarize; name a file, or pipe text in")
    names = files or [STANDARD_INPUT]
    groups = [names] if merge else [[name] for name in names]
    with Progress("Summarizing", total=len(groups)) as progress:
        run = Run(options, progress)
        readings = run.readings(groups)
        if form != "html":
            for number, reading in enumerate(readings):
                with progress.hidden():
                    _print(reading, form, first=number == 0, headed=len(groups) > 1)
        elif whole := list(readings):
            page = to_html(whole, ENGLISH)
            with progress.hidden():
                write(page)
    return int(run.failed)


class Run:
    """Summarizes groups of files, reporting each bad file and going on with the rest."""

    def __init__(self, options: Options, progress: Progress) -> None:
        self.failed = False
        self._language = options.language
        self._progress = progress
        self._summarizer = Summarizer(options)

    def readings(self, groups: Sequence[Sequence[str]]) -> Iterator[Reading]:
        for names in groups:
            if documents := list(self._read_each(names)):
                (result,) = self._summarizer.summarize_each([documents])
                if isinstance(result, Exception):
                    self._fail(_about(documents, str(result)))
                else:
                    for warning in result.warnings:
                        self._report(warning)
                    yield Reading(result, documents)
            self._progress.advance()

    def _read_each(self, names: Sequence[str]) -> Iterator[Document]:
        for name in names:
            try:
                yield self._read(name)
            except InputError as error:
                self._fail(str(error))

    def _read(self, name: str) -> Document:
        may_be_typed = name == STANDARD_INPUT and sys.stdin.isatty()
        with self._progress.hidden() if may_be_typed else nullcontext():
            return read_argument(name, self._language)

    def _fail(self, message: str) -> None:
        self.failed = True
        self._report(message)

    def _report(self, message: str) -> None:
        with self._progress.hidden():
            report(message)


def _about(documents: Sequence[Document], message: str) -> str:
    """A message headed by the name of the one file that it concerns."""
    name = documents[0].source if len(documents) == 1 else None
    return message if not name or message.startswith(name) else f"{name}: {message}"


def _print(reading: Reading, form: Format, *, first: bool, headed: bool) -> None:
    if form != "json" and not first:
        write("")
    if form != "text":
        write(render_summary(reading, form))
        return
    if headed:
        write(f"==> {printable_line(reading.title or 'standard input')} <==")
    if reading.summary.generated:
        _print_generated(reading)
    else:
        write(render_summary(reading, form))


def _print_generated(reading: Reading) -> None:
    """Doubts stand under their sentences in a terminal. Beside a pipe they go to standard error."""
    summary = reading.summary
    for number, sentence in enumerate(summary.generated, 1):
        write(printable(sentence.text))
        doubts = "; ".join(sentence.doubts)
        if doubts and sys.stdout.isatty():
            warning = f"  ^ check this: {printable_line(doubts)}"
            write(warning if os.environ.get("NO_COLOR") else click.style(warning, fg="yellow"))
        elif doubts:
            report(_about(reading.documents, f"check sentence {number}: {doubts}"))
    if summary.share_seen is not None and summary.share_seen < 1:
        report(_about(reading.documents, ENGLISH.seen.format(summary.model, percent(summary.share_seen))))

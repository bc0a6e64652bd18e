"""`gistline discourse`."""

import sys

import click

from gistline.cli.options import summary_option
from gistline.cli.output import report, write
from gistline.core.errors import OptionError
from gistline.discourse import parse_discourse
from gistline.read import read, read_bytes
from gistline.read.limits import MAX_FILE_BYTES
from gistline.render.tree import TREE_FORMATS, TreeFormat, render_tree


@click.command()
@click.argument("file", required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(TREE_FORMATS, case_sensitive=False),
    default="text",
    help="RSTTool and rstWeb open rs3.",
)
@summary_option("language")
@click.option("--parser", metavar="FOLDER", help="Use a parser that `gistline train` wrote.")
@click.option("--segmenter", metavar="FOLDER", help="Use a segmenter that `gistline train` wrote.")
def command(
    file: str | None, form: TreeFormat, language: str | None, parser: str | None, segmenter: str | None
) -> None:
    """Show a text's clauses as a tree of nuclei (N) and satellites (S).

    FILE is any file that `summarize` reads; `-` is standard input.

    \b
    Examples:
      gistline discourse article.txt
      gistline discourse article.txt --format html > tree.html
      gistline discourse article.txt --format rs3 > article.rs3
    """
    if file is None and sys.stdin.isatty():
        raise OptionError("there is nothing to parse; name a file, or pipe text in")
    document = (
        read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1)) if file is None or file == "-" else read(file)
    )
    discourse = parse_discourse(document, language=language, parser=parser, segmenter=segmenter)
    write(render_tree(discourse, form))
    if discourse.language == "other" and parser is None:
        report("the text is neither English nor Chinese, so the tree is a rough guess; see --parser")

"""`gistline discourse`."""

import sys

import click

from gistline.cli.arguments import STANDARD_INPUT, read_argument
from gistline.cli.options import format_option, summary_option
from gistline.cli.output import report, write
from gistline.core.errors import OptionError
from gistline.discourse import parse_discourse
from gistline.render.tree import TREE_FORMATS, TreeFormat, render_tree


@click.command()
@click.argument("file", required=False)
@format_option(TREE_FORMATS, "JSON has offsets; rs3 is the format of RSTTool and rstWeb.")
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
    document = read_argument(STANDARD_INPUT if file is None else file)
    discourse = parse_discourse(document, language=language, parser=parser, segmenter=segmenter)
    write(render_tree(discourse, form))
    if discourse.language == "other" and parser is None:
        report("the text is neither English nor Chinese, so the tree is a rough guess; see --parser")

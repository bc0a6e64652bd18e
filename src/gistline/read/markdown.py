"""Markdown, by way of the HTML that it stands for."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from gistline.read.markup import parse_html, walk
from gistline.read.paragraphs import Paragraph

_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": 100})
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin, inline=False)
    .use(tasklists_plugin)
    .use(dollarmath_plugin)
    .disable("math_inline")  # two prices in a sentence would pass for a formula
)


def read_paragraphs(text: str) -> Iterator[Paragraph]:
    return (paragraph for _, paragraph in walk(parse_html(_PARSER.render(text))))

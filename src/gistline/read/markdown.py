"""Markdown, by way of the HTML that it stands for."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from gistline.read.markup import parse_html, walk
from gistline.read.paragraphs import Paragraph

_INLINE_TAG = re.compile(
    r"<!--|</?(?:a|abbr|b|br|cite|code|del|details|em|font|i|img|input|ins|kbd|mark|p|q|rp|rt|ruby|s|small|span|strong"
    r"|sub|summary|sup|tt|u|var|wbr)[\s/>]",
    re.IGNORECASE,
)
_LEFTOVER_BOLD = re.compile(r"\*\*(?=[^*]*[^\x00-\u2fff])([^*]+)\*\*")


def _inline_html(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """Writers put `List<String>` and `<title>` in a sentence as words, and mean no tag."""
    content = tokens[index].content
    return content if _INLINE_TAG.match(content) else html.escape(content)


def _text(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """CommonMark doesn't see bold that starts or ends at Chinese punctuation, and leaves its stars."""
    return html.escape(_LEFTOVER_BOLD.sub(r"\1", tokens[index].content))


_PARSER = (
    MarkdownIt("commonmark", {"maxNesting": 100})
    .enable(["table", "strikethrough"])
    .use(front_matter_plugin)
    .use(footnote_plugin, inline=False)
    .use(tasklists_plugin)
    .use(dollarmath_plugin)
    .disable("math_inline")  # two prices in a sentence would pass for a formula
)
_PARSER.add_render_rule("html_inline", _inline_html)
_PARSER.add_render_rule("text", _text)


def read_paragraphs(text: str) -> Iterator[Paragraph]:
    return (paragraph for _, paragraph in walk(parse_html(_PARSER.render(text))))

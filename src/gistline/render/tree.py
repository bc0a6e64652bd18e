"""A discourse tree in each of the formats that `gistline discourse` offers."""

from collections.abc import Iterator
from typing import Literal, get_args

from gistline.core.settings import unknown_name
from gistline.discourse.analysis import Discourse
from gistline.render.jinja import render_template
from gistline.render.terminal import printable_json, printable_line
from gistline.render.tree_outline import Item, outline
from gistline.render.tree_rs3 import to_rs3

TreeFormat = Literal["text", "json", "html", "rs3"]
TREE_FORMATS: tuple[TreeFormat, ...] = get_args(TreeFormat)


def render_tree(discourse: Discourse, form: TreeFormat = "text") -> str:
    match form:
        case "text":
            return "\n\n".join("\n".join(_lines(part)) for part in outline(discourse))
        case "json":
            return printable_json(discourse.to_dict())
        case "html":
            return render_template("tree.html", discourse=discourse, parts=outline(discourse))
        case "rs3":
            return to_rs3(discourse)
    raise unknown_name("format", form, TREE_FORMATS)


def _lines(item: Item, twig: str = "", rails: str = "") -> Iterator[str]:
    note = "(drawn below)" if item.is_drawn_apart else printable_line(item.text)
    yield f"{twig}{item.numbers}  {note}".rstrip()
    for child in item.children:
        corner, rail = ("└", "  ") if child is item.children[-1] else ("├", "│ ")
        yield from _lines(child, f"{rails}{corner} {'N' if child.branch.is_nucleus else 'S'} ", rails + rail)

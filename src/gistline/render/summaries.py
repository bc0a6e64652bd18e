"""A summary in each of the formats that the command and the server offer."""

from typing import Literal, get_args

from gistline.render.html import to_html
from gistline.render.labels import ENGLISH, Labels
from gistline.render.markdown import to_markdown
from gistline.render.reading import Reading
from gistline.render.terminal import printable, printable_json

Format = Literal["text", "json", "markdown", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)


def render_summary(reading: Reading, form: Format, labels: Labels = ENGLISH) -> str:
    match form:
        case "text":
            return printable(reading.summary.text)
        case "json":
            source = None if reading.merged else reading.documents[0].source
            return printable_json({"source": source, **reading.summary.to_dict()})
        case "markdown":
            return to_markdown(reading, labels)
        case "html":
            return to_html([reading], labels)

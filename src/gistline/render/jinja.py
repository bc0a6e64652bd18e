"""The templates of every HTML page. Whatever a template is given is escaped."""

from functools import cache
from typing import TYPE_CHECKING, Any

from gistline.core.version import __version__

if TYPE_CHECKING:
    import jinja2


def render_template(name: str, /, **context: Any) -> str:
    """Fill in a file of `templates/`. A whole page extends `base.html`."""
    return environment().get_template(name).render(context)


@cache
def environment() -> "jinja2.Environment":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("gistline.render"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["version"] = __version__
    return templates

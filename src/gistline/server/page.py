"""The files of the reader's page, and what it needs to know of this server."""

from importlib.resources import files
from pathlib import PurePath
from typing import Any

from gistline.read.formats import DOCUMENT_SUFFIXES
from gistline.server.limits import Limits
from gistline.server.offer import Offer
from gistline.server.replies import Reply

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_EXAMPLES = {"en": "night-trains.txt", "zh": "sponge-city.txt"}


def page_files() -> dict[str, Reply]:
    """Each file by its path on the server. They are read once, so no request reaches the disk."""
    package = files("gistline")
    located = {f"/static/{file.name}": file for file in (package / "server" / "static").iterdir()}
    located["/"] = located.pop("/static/index.html")
    located |= {
        f"/static/{name}": package / "render" / "templates" / name for name in ("base.css", "reading.css")
    }
    located |= {f"/examples/{language}": package / "examples" / name for language, name in _EXAMPLES.items()}
    return {
        path: Reply(file.read_bytes(), _MEDIA_TYPES[suffix])
        for path, file in located.items()
        if (suffix := PurePath(file.name).suffix) in _MEDIA_TYPES
    }


def page_setup(offer: Offer, limits: Limits) -> dict[str, Any]:
    return {
        "methods": offer.method_names,
        "models": [{"name": model, "label": offer.name_at(model) or model} for model in offer.models],
        "suffixes": [".txt", *DOCUMENT_SUFFIXES],
        "maxBytes": limits.body_bytes,
    }

"""The methods, one module each. A module's name is its method's name, and its `METHOD` the class."""

import importlib
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gistline.core.errors import ModelError
from gistline.core.settings import parse_settings, unknown_name
from gistline.extract.method import Method

METHODS = tuple(module.name for module in pkgutil.iter_modules(__path__))
DEFAULT_METHOD = "salience"
UNTRAINED_METHOD = "sfext"  # takes over a language for which a method has no weights


def load_method(name: str, settings: Mapping[str, Any]) -> Method[Any]:
    """The method of this name, or the one whose trained weights are in this folder."""
    folder = None
    if name not in METHODS:
        folder = Path(name).expanduser()
        if not name or not folder.is_dir():
            raise unknown_name("method", name, METHODS)
        from gistline.models.folder import read_header

        name = read_header(folder).kind
        if name not in METHODS:
            raise ModelError(
                f"{folder} holds a {name} model, which does not choose passages; it is no method"
            )
    method: type[Method[Any]] = importlib.import_module(f"{__name__}.{name}").METHOD
    return method(parse_settings(method.settings_type, settings, f"{name} setting"), folder)

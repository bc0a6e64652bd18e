"""From the model option to a loaded generator."""

import difflib
import os
import re
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gistline.core.errors import ModelError, OptionError, needs_extra
from gistline.generate.generator import Generator
from gistline.models.folder import SHIPPED, holds_model, read_header

_HUB_NAME = re.compile(r"\w[\w.-]{0,95}(?:/\w[\w.-]{0,95})?", re.ASCII)

_latest: dict[str, Generator] = {}  # so that one call after another doesn't load the same model again
_LOCK = threading.Lock()


def load_generator(model: str, model_name: str | None, settings: Mapping[str, Any]) -> Generator:
    """Load a URL's model, a shipped one, a folder's or one from Hugging Face, in that order of looking."""
    if model.lower().startswith(("http://", "https://")):
        from gistline.generate.hosted import HostedGenerator

        return HostedGenerator(model, model_name, settings)
    if model_name is not None:
        raise OptionError("a model's name is only for a model at a URL; leave it out")
    if not model.strip():
        raise OptionError("the model is empty; give pgabs, a folder, a Hugging Face name or a URL")
    if model.isidentifier() and holds_model(SHIPPED / model):
        model = str(SHIPPED / model)
    path = os.path.expanduser(model)  # noqa: PTH111 (Path's raises for an unknown user)
    state = None
    if os.path.isdir(path):  # noqa: PTH112 (Path's raises for an overlong name)
        folder = Path(path).resolve()
        model, state = str(folder), [file.stat().st_mtime_ns for file in folder.iterdir() if file.is_file()]
    elif os.path.lexists(path):
        raise ModelError(f"{model} is a file; give the model's folder, or the URL of a server that runs it")
    elif "/" not in model and difflib.get_close_matches(model, ["pgabs"], cutoff=0.75):
        raise ModelError(f"unknown model {model!r}; did you mean 'pgabs'?")
    elif not _HUB_NAME.fullmatch(model):
        raise ModelError(
            f"there is no folder {model!r}; check the path, or start a server's URL with http://"
        )
    key = repr((model, state, sorted(settings.items()), os.getpid()))
    with _LOCK:
        if key not in _latest:
            _latest.clear()
            _latest[key] = _load_local(model, settings)
        return _latest[key]


def _load_local(model: str, settings: Mapping[str, Any]) -> Generator:
    folder = Path(model)
    if folder.is_absolute() and not (folder / "config.json").is_file():
        if (kind := read_header(folder).kind) != "generator":
            raise ModelError(
                f"{folder} holds a {kind} model, which writes nothing; give a generator's folder"
            )
        with needs_extra("neural", f"the model {folder.name}"):
            from gistline.generate.pointer import PointerGenerator

        return PointerGenerator(folder, settings)
    from gistline.generate.pretrained.translator import PretrainedGenerator

    return PretrainedGenerator(model, settings)

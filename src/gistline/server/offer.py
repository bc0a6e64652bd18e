"""What a server offers. Paths, downloads and URLs are named at start-up, and never by a request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gistline.core.errors import OptionError
from gistline.core.options import MODEL_PREFIX, Options
from gistline.extract.methods import DEFAULT_METHOD, METHODS

# The options that a request may give. One that is added to the library stays closed until it is listed.
REQUEST_OPTIONS = (
    *("method", "settings", "sentences", "words", "chars", "ratio", "tokens"),
    *("focus", "model", "language"),
)

_WORD_OR_NUMBER = re.compile(r"\w+|[-+]?[\d.]+(e[-+]?\d+)?", re.ASCII)


@dataclass(frozen=True)
class Offer:
    """The first of `methods` is the default; with none, the built-in methods are offered."""

    methods: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    model_name: str | None = None  # for those models that are URLs
    tokenizer: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # of the default method, and of the models

    @cached_property
    def method_names(self) -> tuple[str, ...]:
        return self.methods or tuple(dict.fromkeys([DEFAULT_METHOD, *METHODS]))

    def options(self, asked: Mapping[str, Any]) -> Options:
        """Check a request's options, and add those that were fixed at start-up."""
        given = {name: value for name, value in asked.items() if value is not None}
        for name in given:
            if name in Options.__struct_fields__ and name not in REQUEST_OPTIONS:
                raise OptionError(f"a request can't set {name}; give it when the server is started")
        _check_settings(given.get("settings"))
        options = Options.parse(given)
        if options.method is not None and options.method not in self.method_names:
            raise _not_offered("method", options.method, self.method_names)
        if options.model is not None and options.model not in self.models:
            raise _not_offered("model", options.model, self.models)
        return Options.parse(given | self._fixed(options))

    def to_prepare(self) -> list[Options]:
        """One set of options for each thing that was named, so that a mistake shows at start-up."""
        if not self.models:  # the library refuses a model's name or settings without one
            Options.parse({"model_name": self.model_name, "settings": dict(self.settings)})
        asked: list[dict[str, Any]] = [{"tokens": 1 if self.tokenizer else None}]
        asked += [{"method": method} for method in self.methods[1:]]
        asked += [{"model": name} for name in self.models]
        return [self.options(each) for each in asked]

    def _fixed(self, options: Options) -> dict[str, Any]:
        is_default = options.method in (None, self.method_names[0])
        settings = {
            name: value
            for name, value in self.settings.items()
            if (options.model if name.startswith(MODEL_PREFIX) else is_default)
        }
        return {
            "method": options.method or next(iter(self.methods), None),
            "settings": settings | options.settings,
            "tokenizer": self.tokenizer if options.tokens else None,
            "model_name": self.name_at(options.model),
        }

    def name_at(self, model: str | None) -> str | None:
        """The name of the model to ask for, where `model` is a URL."""
        return self.model_name if model and model.lower().startswith(("http://", "https://")) else None


def _check_settings(settings: object) -> None:
    for name, value in settings.items() if isinstance(settings, dict) else ():
        if name.startswith(MODEL_PREFIX):
            raise OptionError(f"a request can't set {name!r}; give it when the server is started")
        if not isinstance(value, int | float) and not (
            isinstance(value, str) and _WORD_OR_NUMBER.fullmatch(value)
        ):
            raise OptionError(f"setting {name!r} must be a number, true, false or one word")


def _not_offered(what: str, name: str, offered: tuple[str, ...]) -> OptionError:
    mend = f"choose from {', '.join(offered)}" if offered else f"start it with --{what} to offer one"
    return OptionError(f"this server offers no {what} {name!r}; {mend}")

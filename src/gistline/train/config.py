"""A training config: a TOML file, what it extends, and the settings that change it."""

import os
import tomllib
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli_w

from gistline.core.errors import OptionError
from gistline.core.settings import Settings, unknown_name

SHIPPED_CONFIGS = Path(__file__).parent / "configs"

Table = dict[str, Any]


class TaskConfig(Settings, frozen=True):
    """The base of each task's `Config`. Every field that a task adds has a default."""

    task: str
    seed: Annotated[int, msgspec.Meta(ge=0, lt=2**32)] = 0


def shipped_configs() -> list[str]:
    return sorted(path.stem for path in SHIPPED_CONFIGS.glob("*.toml"))


def find_configs(name: str | os.PathLike[str], beside: Path = Path()) -> list[Path]:
    """The files that `name` stands for: a path from `beside`, a shipped config, or several joined by +."""
    name = os.fspath(name)
    if (beside / name).is_file():
        return [beside / name]
    if name in shipped_configs():
        return [SHIPPED_CONFIGS / f"{name}.toml"]
    first, plus, last = name.rpartition("+")
    if plus:
        return find_configs(first, beside) + find_configs(last, beside)
    if name.endswith(".toml"):
        raise OptionError(f"there is no config {beside / name}; give a TOML file or a shipped config's name")
    raise unknown_name("config", name, shipped_configs())


def read_config(name: str | os.PathLike[str], settings: Mapping[str, Any] | None = None) -> Table:
    """A config, laid over those that it extends, with dotted `settings` laid over it."""
    table = _read_layers(find_configs(name), ())
    for dotted, value in (settings or {}).items():
        if isinstance(value, str) and value.startswith(("[", "{")):
            value = _parse_toml(f"value = {value}", f"the value of {dotted}")["value"]
        for key in reversed(dotted.split(".")):
            value = {key: value}
        table = _overlay(table, value)
    return table


def config_text(config: TaskConfig) -> str:
    """The config as TOML, with every default written out."""
    return tomli_w.dumps(_without_unset(msgspec.to_builtins(config)))


def _read_layers(paths: list[Path], descendants: tuple[Path, ...]) -> Table:
    return reduce(_overlay, (_read_extended(path, descendants) for path in paths), {})


def _read_extended(path: Path, descendants: tuple[Path, ...]) -> Table:
    if path.resolve() in descendants:
        raise OptionError(f"{path} extends itself; remove one `extends` from the circle")
    try:
        table = _parse_toml(path.read_text(encoding="utf-8-sig"), str(path))
    except UnicodeDecodeError:
        raise OptionError(f"{path} is not UTF-8, as TOML must be; save it as UTF-8") from None
    parents = table.pop("extends", [])
    names = parents if isinstance(parents, list) else [parents]
    layers = [layer for name in names for layer in find_configs(str(name), path.parent)]
    return _overlay(_read_layers(layers, (*descendants, path.resolve())), table)


def _parse_toml(text: str, what: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise OptionError(f"{what} is not valid TOML: {error}") from None


def _overlay(under: Table, over: Table) -> Table:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _overlay(under[key], value) if both_tables else value
    return merged


def _without_unset(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_unset(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_without_unset(item) for item in value]
    return value

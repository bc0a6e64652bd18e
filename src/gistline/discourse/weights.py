"""Finding the weights of a segmenter, a parser or a joint model."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Literal

from gistline.core.errors import ModelError
from gistline.discourse.classifier import Classifier
from gistline.discourse.joint import KIND, JointModel
from gistline.models.folder import MODEL_FILE, SHIPPED, holds_model, load_model

Folder = str | os.PathLike[str]

_LANGUAGE_NAMES = {"en": "English", "zh": "Chinese", "other": "neither English nor Chinese"}


def load_segmenter(language: str, folder: Folder | None = None) -> Classifier | None:
    """The segmenter in `folder`, or else the shipped one, if the language has one."""
    if folder is None and language == "other":
        return None
    return _load("segmenter", language, Path(folder or SHIPPED / f"segmenter-{language}"))


def load_parser(language: str, folder: Folder | None = None) -> Classifier:
    """The parser in `folder`, or else the shipped one. Other languages get the English one."""
    return _load("parser", language, Path(folder or SHIPPED / f"parser-{'zh' if language == 'zh' else 'en'}"))


def load_joint(language: str, folder: Folder | None = None) -> JointModel | None:
    """The joint model in `folder`, or else the shipped one; `None` if there is none for this language."""
    path = Path(folder or SHIPPED / f"{KIND}-{language}")
    if folder is None and not holds_model(path):
        return None
    model = _read_joint(path.absolute(), _written(path))
    return model if model.language == language else None


def _load(kind: Literal["segmenter", "parser"], language: str, folder: Path) -> Classifier:
    classifier, trained_on = _read_classifier(kind, folder.absolute(), _written(folder))
    # Chinese and spaced text are cut into words differently, so neither's features fit the other.
    if (trained_on == "zh") != (language == "zh"):
        raise ModelError(
            f"{folder} learned from text that is {_LANGUAGE_NAMES[trained_on]}, and this text is "
            f"{_LANGUAGE_NAMES[language]}; use another {kind}, or name the language"
        )
    return classifier


def _written(folder: Path) -> int:
    """Part of the caches' keys, so that a model that is trained again is read again."""
    return (folder / MODEL_FILE).stat().st_mtime_ns if holds_model(folder) else 0


@lru_cache(maxsize=8)
def _read_classifier(kind: str, folder: Path, _written: int) -> tuple[Classifier, str]:
    model = load_model(folder, kind)
    return Classifier(model.info["features"], model.arrays), model.info["language"]


@lru_cache(maxsize=4)
def _read_joint(folder: Path, _written: int) -> JointModel:
    model = load_model(folder, KIND)
    return JointModel(model.arrays, **model.info)

"""Skip a test whose prerequisite is missing, except in CI, where every test must run."""

import importlib
import importlib.util
import os
import shutil

import pytest


def skip_unless(condition, reason):
    if condition:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must run this test: {reason}")
    pytest.skip(reason, allow_module_level=True)


def needs_program(name):
    """The path of a program on PATH."""
    path = shutil.which(name)
    skip_unless(path, f"{name} is not installed")
    return path


def needs_module(name):
    package = name.partition(".")[0]
    skip_unless(importlib.util.find_spec(package), f"the Python package {package} is not installed")
    return importlib.import_module(name)

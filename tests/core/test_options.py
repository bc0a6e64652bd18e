from pathlib import Path

import pytest

from gistline.api import Keywords
from gistline.core.errors import MissingExtraError, OptionError, needs_extra
from gistline.core.options import Options


def test_reads_strings_and_paths():
    options = Options.parse({"words": "40", "method": Path("mine"), "focus": None})
    assert (options.words, options.method, options.focus) == (40, "mine", None)


def test_settings_are_parted_between_method_and_model():
    options = Options.parse({"model": "pgabs", "settings": {"position": 0, "model.beam": 2}})
    assert (options.method_settings, options.model_settings) == ({"position": 0}, {"beam": 2})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"words": 0}, "words.*>= 1"),
        ({"sentences": -2}, "sentences.*>= 1"),
        ({"words": 2.5}, "words.*whole number"),
        ({"words": True}, "words.*whole number"),
        ({"ratio": 1.5}, "ratio"),
        ({"ratio": float("nan")}, "ratio"),
        ({"words": 5, "chars": 9}, "words and chars.*only one"),
        ({"word": 5}, "unknown option 'word'; did you mean 'words'"),
        ({"language": "fr"}, "language.*'fr'.*en or zh"),
        ({"tokenizer": len}, "give tokens too"),
        ({"settings": {"model.beam": 1}}, "without a model"),
    ],
)
def test_names_the_mistake(given, cause):
    with pytest.raises(OptionError, match=cause):
        Options.parse(given)


def test_the_typed_keywords_are_the_options():
    assert set(Keywords.__annotations__) == set(Options.__struct_fields__)


def test_a_missing_extra_gives_its_install_command():
    with (
        pytest.raises(MissingExtraError, match=r'pip install "gistline\[server\]"'),
        needs_extra("server", "serving"),
    ):
        import no_such_package  # noqa: F401

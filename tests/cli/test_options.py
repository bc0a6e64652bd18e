import click
import pytest

from gistline.cli.options import parse_assignments, summary_options
from gistline.core.errors import OptionError
from gistline.core.options import Options


@click.command()
@summary_options
def command(options):
    return options


def test_flags_become_checked_options():
    flags = [
        "--ratio",
        "0.2",
        "--set",
        "position=0",
        "--model",
        "http://127.0.0.1/v1",
        "--model-name",
        "tiny",
    ]
    assert command.main(flags, standalone_mode=False) == Options(
        ratio=0.2, settings={"position": "0"}, model="http://127.0.0.1/v1", model_name="tiny"
    )


def test_every_option_has_a_flag_with_help():
    assert {flag.name for flag in command.params if flag.help} == set(Options.__struct_fields__)


def test_a_value_may_hold_an_equals_sign_and_the_last_one_wins():
    assert parse_assignments(["a=1", "model.prompt=x=y", "a=2"]) == {"a": "2", "model.prompt": "x=y"}


@pytest.mark.parametrize("assignment", ["position", "=1"])
def test_a_setting_needs_a_name_and_a_value(assignment):
    with pytest.raises(OptionError, match="NAME=VALUE"):
        parse_assignments([assignment])

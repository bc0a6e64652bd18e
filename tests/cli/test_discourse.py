import json

import pytest
from click.testing import CliRunner
from toy_discourse import CHINESE

from gistline import InputError
from gistline.cli.discourse import command
from gistline.discourse import parse_discourse


def run(*arguments, text=None):
    return CliRunner().invoke(command, arguments, text, catch_exceptions=False)


def test_a_file_gives_the_tree_that_the_library_gives(tmp_path):
    path = tmp_path / "bridge.txt"
    path.write_text(CHINESE, "gb18030")
    expected = parse_discourse(CHINESE).to_dict() | {"source": str(path)}
    assert json.loads(run(str(path), "--format", "JSON").stdout) == expected


def test_standard_input_is_drawn():
    result = run(text="If the bridge opens, the ferry will stop.")
    assert result.stdout == "1–2\n├ S 1  If the bridge opens,\n└ N 2  the ferry will stop.\n"
    assert not result.stderr


def test_another_language_is_parsed_with_a_warning():
    result = run("-", text="Мост открыли вчера, и паром больше не ходит.")
    assert result.stdout.startswith("1–2")
    assert "neither English nor Chinese" in result.stderr


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"nowhere\.txt: no such file"):
        run("nowhere.txt")

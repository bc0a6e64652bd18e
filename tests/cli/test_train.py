import subprocess
import sys

from click.testing import CliRunner
from needs import needs_module

from gistline.cli.train import command


def test_a_spreadsheet_with_its_own_column_names_is_trained_on(tmp_path):
    needs_module("torch")
    rows = "".join(f"Café {n} is shut. It rains.;Café {n} is shut.\r\n" for n in range(12))
    (tmp_path / "pairs.csv").write_text(f"Body;Gist\r\n{rows}", "utf-16")
    flags = {
        "data": tmp_path / "pairs.csv",
        "out": tmp_path / "model",
        "text-column": "body",
        "summary-column": "gist",
    }
    arguments = [
        "laptop",
        "--set",
        "training.steps=2",
        *(f"--{flag}={value}" for flag, value in flags.items()),
    ]
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.stdout.startswith(f"Wrote {tmp_path / 'model'}: loss ")
    assert result.stdout.endswith("step 2\n")
    assert not result.stderr


def test_help_lists_the_shipped_configs():
    assert "gru-coverage," in CliRunner().invoke(command, ["--help"]).stdout


def test_without_pytorch_the_command_says_what_to_install(tmp_path):
    script = "import sys; sys.modules['torch'] = None; from gistline.cli.main import main; main()"
    arguments = [sys.executable, "-c", script, "train", "laptop", "--out", tmp_path]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert 'pip install "gistline[neural]"' in result.stderr

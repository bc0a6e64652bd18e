"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from needs import skip_unless

import gistline

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("benchmarks/*.md")])
COMMAND = [sys.executable, "-c", "from gistline.cli.main import main; main()"]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(Path(gistline.__file__).parent / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("python")
@pytest.mark.usefixtures("beside_examples")
def test_python_examples_run(page):
    try:
        exec("\n".join(blocks(page, "python")), {})
    except gistline.MissingExtraError as error:
        skip_unless(False, str(error))


@pages_with("console")
@pytest.mark.usefixtures("beside_examples")
def test_commands_run_and_print_what_is_shown(page):
    for command, shown in re.findall(
        r"^\$ gistline (.*)\n((?:[^$\n].*\n|\n)*)", "".join(blocks(page, "console")), re.MULTILINE
    ):
        result = subprocess.run(
            [*COMMAND, *shlex.split(command)], capture_output=True, encoding="utf-8", check=False
        )
        skip_unless("pip install" not in result.stderr, result.stderr)
        assert result.returncode == 0, result.stderr
        assert shown.strip() in result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

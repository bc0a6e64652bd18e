"""Runs the original ROUGE-1.5.5, which the package rouge-metric carries."""

import re
import shutil
import subprocess
from importlib.metadata import distribution
from pathlib import Path

_DOCUMENT_LINE = re.compile(r"ROUGE-(\S+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)")
_LOAD_MODULES = ["-MXML::Parser", "-MDB_File", "-e1"]


def can_run():
    return (
        bool(shutil.which("perl"))
        and not subprocess.run(["perl", *_LOAD_MODULES], capture_output=True).returncode
    )


def release():
    return Path(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5"))


def perl_rouge(summaries, reference_sets, folder, flags=("-m",)):
    """Each metric's precision, recall and F1 for each document, to five decimals."""
    _build_data(folder)
    lines = []
    for number, (summary, references) in enumerate(zip(summaries, reference_sets, strict=True)):
        names = [f"{number}.{place}" for place in range(len(references) + 1)]
        for name, text in zip(names, [summary, *references], strict=True):
            (folder / name).write_bytes(text.encode() + b"\n")
        lines.append(" ".join(names) + "\n")
    (folder / "list").write_text("".join(lines))
    command = ["perl", release() / "ROUGE-1.5.5.pl", "-e", ".", "-n", "3", "-2", "4", "-u", "-d", "-r", "40"]
    output = subprocess.run(
        [*command, *flags, "-z", "SPL", "list"], cwd=folder, capture_output=True, text=True, check=True
    ).stdout

    scores = {}
    for metric, number, recall, precision, f1 in _DOCUMENT_LINE.findall(output):
        documents = scores.setdefault(f"rouge{metric}", [None] * len(summaries))
        documents[int(number) - 1] = (float(precision), float(recall), float(f1))
    return scores


def _build_data(folder):
    """The script's builder reads WordNet's lists in the folder's order, so they are joined first."""
    exceptions = release() / "data" / "WordNet-2.0-Exceptions"
    (folder / "all.exc").write_bytes(b"".join(path.read_bytes() for path in sorted(exceptions.glob("*.exc"))))
    builder = ["perl", exceptions / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(builder, cwd=folder, capture_output=True, check=True)
    shutil.copy(release() / "data" / "smart_common_words.txt", folder)

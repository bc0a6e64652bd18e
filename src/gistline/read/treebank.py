"""Discourse treebanks: trees from `.dis` and `.rs3` files, and clauses from JSON Lines."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from gistline.core.errors import InputError
from gistline.read.corpus import Columns, read_corpus
from gistline.read.decoding import decode
from gistline.read.documents import naming
from gistline.read.limits import MAX_TEXT_BYTES, check_size
from gistline.read.treebank_dis import parse_dis
from gistline.read.treebank_rs3 import parse_rs3
from gistline.read.treebank_tree import AnnotatedTree, MalformedTreeError

TREE_SUFFIXES = (".dis", ".rs3")


def one_for_each_text(paths: Iterable[Path]) -> list[Path]:
    """Treebanks often give each text in several formats, side by side; only the first counts."""
    files: dict[Path, Path] = {}
    for path in paths:
        files.setdefault(path.with_suffix(""), path)
    return list(files.values())


def read_tree(path: Path) -> AnnotatedTree:
    with naming(str(path)):
        check_size(path.stat().st_size, MAX_TEXT_BYTES)
        text = decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    try:
        tree = parse_dis(text) if path.suffix.lower() == ".dis" else parse_rs3(text)
    except MalformedTreeError as error:
        raise InputError(f"{path}, {error}") from None
    if not any(tree.units):
        raise InputError(f"{path}: it holds no text; give a tree with at least one unit")
    return tree


def read_clauses(path: Path) -> Iterator[list[str]]:
    """The clauses of each row, from rows such as `{"clauses": ["It rained,", "so we left."]}`."""
    for row in read_corpus(path, columns=Columns(text="clauses"), on_error="return"):
        if row.error and not row.columns:
            raise row.error
        clauses = row.columns.get("clauses")
        if not isinstance(clauses, list) or not all(isinstance(clause, str) for clause in clauses):
            raise InputError(f'{row.place}: it has no list of clauses; give {{"clauses": ["...", "..."]}}')
        yield clauses

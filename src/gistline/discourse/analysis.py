"""`parse_discourse`: from a text to its clauses and their tree."""

from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from gistline.core.errors import InputError
from gistline.core.options import Options
from gistline.core.parallel import one_blas_thread
from gistline.core.summary import Location
from gistline.discourse.classifier import Classifier
from gistline.discourse.parser import parse_units
from gistline.discourse.segmenter import Clauses, segment
from gistline.discourse.tree import Tree
from gistline.discourse.weights import Folder, load_parser, load_segmenter
from gistline.text.document import Document


@dataclass(frozen=True, slots=True)
class Clause:
    """A leaf of the tree: `text` is exactly `document.text[start:end]`."""

    text: str
    start: int
    end: int
    location: Location | None = None


@dataclass(frozen=True, slots=True)
class Discourse:
    """A document's clauses, and the one tree that spans them."""

    clauses: tuple[Clause, ...]
    tree: Tree
    language: str
    source: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON. Nodes are a flat list, so that no depth troubles a JSON reader."""
        nodes = [node._asdict() | {"nuclearity": node.nuclearity.name.lower()} for node in self.tree.nodes]
        clauses = msgspec.to_builtins(self.clauses)
        return {"source": self.source, "language": self.language, "clauses": list(clauses), "nodes": nodes}


@one_blas_thread()
def parse_discourse(
    source: str | Document,
    *,
    language: str | None = None,
    parser: Folder | None = None,
    segmenter: Folder | None = None,
) -> Discourse:
    """Cut a text into clauses and build their tree.

    `parser` and `segmenter` are folders that `gistline train` wrote; the shipped ones are the default.
    """
    if not isinstance(source, str | Document):
        raise InputError(f"can't parse a {type(source).__name__}; give a string, or gistline.read(path)")
    document = Document(source) if isinstance(source, str) else source
    if named := Options.parse({"language": language}).language:
        document = document.in_language(named)
    parser_classifier = load_parser(document.language, parser)
    clauses = segment(document, load_segmenter(document.language, segmenter))
    if not clauses.words:
        raise InputError(f"{document.source or 'the text'} is empty; give a text with words in it")
    return Discourse(
        tuple(
            Clause(document.text[start:end], start, end, document.locate(start))
            for start, end in clauses.spans
        ),
        parse_clauses(document, clauses, parser_classifier),
        document.language,
        document.source,
    )


def parse_clauses(document: Document, clauses: Clauses, parser: Classifier) -> Tree:
    """The tree over a document's clauses, in which each sentence and each paragraph is a subtree."""
    blocks = np.searchsorted([block.start for block in document.blocks], clauses.spans.starts, "right")
    ranks = (np.diff(clauses.sentences, prepend=0) > 0).astype(int) + (np.diff(blocks, prepend=0) > 0)
    return parse_units(parser, clauses.words, ranks.tolist())

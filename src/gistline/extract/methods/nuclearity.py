"""Nuclearity: clauses by their probability under the joint model of Zhang, Wang and Wang (2019)."""

from collections.abc import Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from gistline.discourse.analysis import parse_clauses
from gistline.discourse.segmenter import Clauses, segment
from gistline.discourse.weights import load_joint, load_parser, load_segmenter
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Ranking
from gistline.extract.plan import Plan
from gistline.extract.pool import Pool
from gistline.text.document import Document
from gistline.text.language import Language
from gistline.text.spans import Floats, Ints, Spans

_LAST_RESORT = 1e-6  # the weight of a clause that is filtered out, and serves only to fill a budget


class NuclearitySettings(MethodSettings, frozen=True):
    nuclei_only: bool = False  # the paper's "LSTM+Nuclear": keep the clauses that the parser calls nuclei


class NuclearityMethod(Method[NuclearitySettings]):
    settings_type = NuclearitySettings

    def __init__(self, settings: NuclearitySettings, folder: Path | None = None) -> None:
        super().__init__(settings, folder)
        self._segmented: WeakKeyDictionary[Document, Clauses] = WeakKeyDictionary()

    def knows(self, language: Language) -> bool:
        return load_joint(language, self.folder) is not None

    def prefers_clauses(self) -> bool:
        return True

    def clauses(self, document: Document) -> Spans:
        return self._segment(document).spans

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        return [Ranking.fixed(self._score_pool(pool)) for pool in batch.pools]

    def score_clauses(self, document: Document, language: Language) -> Floats:
        """The probability of each of `clauses(document)`, under the model for `language`."""
        model = load_joint(document.language, self.folder) or load_joint(language, self.folder)
        assert model is not None, "the extractor asks `knows` first"
        clauses = self._segment(document)
        scores = model.score(document, clauses)
        if self.settings.nuclei_only:
            tree = parse_clauses(document, clauses, load_parser(document.language))
            scores = scores * np.where(tree.nuclei(), 1, _LAST_RESORT)
        return scores

    def _score_pool(self, pool: Pool) -> Floats:
        scores = np.empty(len(pool))
        for owner in np.unique(pool.owner).tolist():
            document, own = pool.documents[owner], pool.owner == owner
            by_clause = self.score_clauses(document, pool.language)
            scores[own] = _mean_over(pool.starts[own], pool.ends[own], self.clauses(document), by_clause)
        return scores

    def _segment(self, document: Document) -> Clauses:
        if document not in self._segmented:
            self._segmented[document] = segment(document, load_segmenter(document.language))
        return self._segmented[document]


def _mean_over(starts: Ints, ends: Ints, clauses: Spans, scores: Floats) -> Floats:
    """For each stretch of text, the mean score of the clauses that it touches, weighed by their lengths."""
    lengths = clauses.ends - clauses.starts
    edges = np.ravel([clauses.ends.searchsorted(starts, "right"), clauses.starts.searchsorted(ends)], "F")
    totals = np.add.reduceat(np.pad([scores * lengths, lengths], ((0, 0), (0, 1))), edges, axis=1)[:, ::2]
    means: Floats = totals[0] / totals[1]
    return means


METHOD = NuclearityMethod

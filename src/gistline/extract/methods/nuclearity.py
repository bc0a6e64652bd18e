"""Nuclearity: clauses by their probability under the joint model of Zhang, Wang and Wang (2019)."""

from collections.abc import Sequence

import numpy as np

from gistline.discourse.analysis import parse_clauses
from gistline.discourse.segmenter import segment
from gistline.discourse.weights import load_joint, load_parser, load_segmenter
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.method import Method, MethodSettings, Ranking
from gistline.extract.plan import Plan
from gistline.extract.pool import Pool
from gistline.text.language import Language
from gistline.text.spans import Floats, Ints, Spans

_LAST_RESORT = 1e-6  # the weight of a clause that is filtered out, and serves only to fill a budget


class NuclearitySettings(MethodSettings, frozen=True):
    nuclei_only: bool = False  # the paper's "LSTM+Nuclear": keep the clauses that the parser calls nuclei


class NuclearityMethod(Method[NuclearitySettings]):
    settings_type = NuclearitySettings

    def knows(self, language: Language) -> bool:
        return load_joint(language, self.folder) is not None

    def prefers_clauses(self) -> bool:
        return True

    def rank(self, batch: Batch, plans: Sequence[Plan], keywords: Keywords) -> list[Ranking]:
        return [Ranking.fixed(self._score_units(pool)) for pool in batch.pools]

    def _score_units(self, pool: Pool) -> Floats:
        """A unit, be it a sentence or part of a clause, takes the probability of its clauses."""
        scores = np.empty(len(pool))
        for owner in np.unique(pool.owner).tolist():
            document, own = pool.documents[owner], pool.owner == owner
            model = load_joint(document.language, self.folder) or load_joint(pool.language, self.folder)
            assert model is not None, "the extractor asks `knows` first"
            clauses = segment(document, load_segmenter(document.language))
            by_clause = model.score(document, clauses)
            if self.settings.nuclei_only:
                tree = parse_clauses(document, clauses, load_parser(document.language))
                by_clause = by_clause * np.where(tree.nuclei(), 1, _LAST_RESORT)
            scores[own] = _mean_over(pool.starts[own], pool.ends[own], clauses.spans, by_clause)
        return scores


def _mean_over(starts: Ints, ends: Ints, clauses: Spans, scores: Floats) -> Floats:
    """For each stretch of text, the mean score of the clauses that it touches, weighed by their lengths."""
    lengths = clauses.ends - clauses.starts
    edges = np.ravel([clauses.ends.searchsorted(starts, "right"), clauses.starts.searchsorted(ends)], "F")
    totals = np.add.reduceat(np.pad([scores * lengths, lengths], ((0, 0), (0, 1))), edges, axis=1)[:, ::2]
    means: Floats = totals[0] / totals[1]
    return means


METHOD = NuclearityMethod

"""The five systems of Zhang, Wang and Wang (2019), with that paper's own rule of selection.

The rule serves to repeat the paper's tables: it puts clauses in order of rank and cuts the last one short.
Summaries for readers come from `--method nuclearity`.
"""

from collections.abc import Iterable

import numpy as np

from gistline.core.errors import InputError, ModelError
from gistline.core.settings import unknown_name
from gistline.discourse.analysis import parse_clauses
from gistline.discourse.labels import Labels, clause_terms, cosine, label_clauses
from gistline.discourse.segmenter import segment
from gistline.discourse.weights import Folder, load_joint, load_parser, load_segmenter
from gistline.extract.batch import Batch
from gistline.extract.keywords import Keywords
from gistline.extract.methods.textrank import TextRank, TextRankSettings
from gistline.extract.pool import Pool
from gistline.text.blocks import Block, Kind
from gistline.text.document import Document
from gistline.text.language import Language
from gistline.text.lines import unwrap
from gistline.text.spans import Floats

SYSTEMS = ("lead", "pagerank", "lstm", "lstm+nuclear", "joint")
SUMMARY_CHARACTERS = 60
ARTICLE_CHARACTERS = 3000

_SHORTEST = 4  # Chinese characters, or words
_MOST_ALIKE = 0.75


class PaperArticle:
    """A text, cut short and into clauses as the paper does."""

    def __init__(self, text: str, language: Language = "zh", characters: int = ARTICLE_CHARACTERS) -> None:
        self._document = Document(text.lstrip()[:characters], language=language)
        if not len(self._document.tokens):
            raise InputError("the text is empty or has no words; there is nothing to summarize")
        self._clauses = segment(self._document, load_segmenter(language))
        self._parser = load_parser(language)
        self._terms = clause_terms(self._document, self._clauses.spans)

    def labels(self, reference: str) -> Labels:
        """What the joint model would learn from this article; `label_shares` adds these up."""
        return label_clauses(self._document, self._clauses, reference, self._parser)

    def ranking(self, system: str, model: Folder | None = None) -> list[int]:
        """The clauses, best first, by one of `SYSTEMS`. The last three run the trained `model`."""
        if system not in SYSTEMS:
            raise unknown_name("system", system, SYSTEMS)
        if system == "lead":
            return list(range(len(self._terms)))
        scores = self._pagerank() if system == "pagerank" else self._probabilities(model)
        ranking: list[int] = np.argsort(-scores, kind="stable").tolist()
        if system != "lstm+nuclear":
            return ranking
        is_nucleus = parse_clauses(self._document, self._clauses, self._parser).nuclei()
        return [clause for clause in ranking if is_nucleus[clause]]

    def select(self, ranking: Iterable[int], *, filtered: bool, characters: int = SUMMARY_CHARACTERS) -> str:
        """The first `characters` of these clauses. The filter skips the very short and the near-repeats."""
        spans, gap = list(self._clauses.spans), "" if self._document.language == "zh" else " "
        text = ""
        chosen: list[set[object]] = []
        for clause in ranking:
            terms = set[object](self._terms[clause])
            is_short = len(self._terms[clause]) < _SHORTEST
            if filtered and (is_short or any(cosine(terms, other) > _MOST_ALIKE for other in chosen)):
                continue
            chosen.append(terms)
            text += unwrap(self._document.text[slice(*spans[clause])]) + gap
            if len(text) >= characters:
                break
        return text[:characters].rstrip()

    def _probabilities(self, folder: Folder | None) -> Floats:
        model = load_joint(self._document.language, folder)
        if model is None:
            raise ModelError(
                f"{folder or 'the shipped model'} knows another language; train one on this corpus"
            )
        return model.score(self._document, self._clauses)

    def _pagerank(self) -> Floats:
        """Each clause stands as a paragraph, so that headings take part as they do in the other systems."""
        spans = self._clauses.spans
        blocks = [Block(start, end, Kind.PROSE) for start, end in spans]
        prose = Document(self._document.text, language=self._document.language, blocks=blocks)
        pool = Pool([prose])
        batch = Batch([pool])
        scores = np.zeros(len(spans))
        (ranking,) = TextRank(TextRankSettings()).rank(batch, [], Keywords(batch))
        scores[spans.ends.searchsorted(pool.starts, "right")] = ranking.promise
        return scores

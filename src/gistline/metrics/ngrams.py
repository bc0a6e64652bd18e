"""How much of a summary repeats itself, and how much is not in its source."""

from dataclasses import dataclass

import numpy as np

from gistline.metrics.arrays import Floats, owners_of, ratio
from gistline.metrics.terms import Terms

NGRAM_SIZES = (1, 2, 3, 4)


@dataclass(frozen=True, slots=True)
class NgramShares:
    """Shares of each text's n-grams, by text and by size."""

    repeated: Floats  # that came earlier in the same text
    novel: Floats  # that the source lacks


def ngram_shares(terms: Terms, texts_per_document: int) -> NgramShares:
    """Each document is a run of texts, of which the first is its source."""
    texts = owners_of(terms.lengths)
    count = len(terms.lengths)
    left_in_text = terms.text_bounds[1:][texts] - np.arange(len(texts))
    vocabulary = int(terms.ids.max(initial=0)) + 1

    repeated, novel = [], []
    starts = np.arange(len(texts))
    grams = texts // texts_per_document  # a gram's number also tells its document
    for size in NGRAM_SIZES:
        fits = left_in_text[starts] >= size
        starts = starts[fits]
        distinct, grams = np.unique(
            grams[fits] * vocabulary + terms.ids[starts + size - 1], return_inverse=True
        )
        holders = texts[starts]
        holds = np.zeros((texts_per_document, len(distinct)), bool)
        holds[holders % texts_per_document, grams] = True
        gram_documents = np.empty(len(distinct), np.intp)
        gram_documents[grams] = holders // texts_per_document

        totals = np.bincount(holders, minlength=count)
        slots, held = np.nonzero(holds)
        different = np.bincount(gram_documents[held] * texts_per_document + slots, minlength=count)
        repeated.append(ratio(totals - different, totals))
        novel.append(ratio(np.bincount(holders, ~holds[0][grams], count), totals))
    return NgramShares(np.stack(repeated, axis=1), np.stack(novel, axis=1))

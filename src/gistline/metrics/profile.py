"""What summaries are like apart from their ROUGE: their lengths, n-grams and positions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gistline.metrics.arrays import Floats, Ints, batches
from gistline.metrics.ngrams import ngram_shares
from gistline.metrics.positions import Positions, zone_counts
from gistline.metrics.terms import Terms
from gistline.metrics.texts import one_sentence_a_line
from gistline.metrics.tokenizers import TOKENIZERS, Tokenizer
from gistline.text.measure import count_words

_BATCH_CHARACTERS = 1 << 19


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """One set of summaries. Each array has a row for each document."""

    words: Ints
    characters: Ints
    sentences: Ints
    repeated: Floats  # the share of n-grams that came earlier in the summary, for n from 1 to 4
    novel: Floats | None  # the share that the source lacks
    positions: Positions | None


def profile(
    sets: Sequence[Sequence[str]],
    sources: Sequence[str] | None,
    tokenizers: Sequence[Tokenizer],
    zones: int,
    on_progress: Callable[[int], None],
) -> list[Profile]:
    """Profile sets of summaries of the same documents together, so that each source is read once."""
    documents = list(zip(sources or [""] * len(tokenizers), *sets, strict=True))
    width = len(sets) + 1
    repeated, novel, counts = [], [], []
    for batch in batches(np.array([sum(map(len, texts)) + 1 for texts in documents]), _BATCH_CHARACTERS):
        split_sources = one_sentence_a_line(sources[batch]) if sources else [""] * len(tokenizers[batch])
        encoded = [
            TOKENIZERS[tokenizer](text)
            for tokenizer, source, texts in zip(
                tokenizers[batch], split_sources, documents[batch], strict=True
            )
            for text in (source, *texts[1:])
        ]
        terms = Terms.of(encoded, stem=False)
        shares = ngram_shares(terms, width)
        repeated.append(shares.repeated)
        novel.append(shares.novel)
        counts.append(zone_counts(terms, width, zones))
        on_progress(batch.stop - batch.start)

    return [
        Profile(
            words=np.array([count_words(text) for text in texts]),
            characters=np.array([sum(map(len, _sentences(text))) for text in texts]),
            sentences=np.array([len(_sentences(text)) for text in texts]),
            repeated=np.concatenate(repeated)[slot::width],
            novel=np.concatenate(novel)[slot::width] if sources else None,
            positions=Positions(np.concatenate(counts)[slot::width]) if sources else None,
        )
        for slot, texts in enumerate(sets, 1)
    ]


def _sentences(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split("\n"))))

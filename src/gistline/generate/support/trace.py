"""From generated sentences to the passages that support them."""

from collections.abc import Sequence

from gistline.core.summary import GeneratedSentence
from gistline.generate.support.cover import cover
from gistline.generate.support.doubts import find_doubts
from gistline.generate.support.source import Source
from gistline.text.document import Document
from gistline.text.tokens import tokenize


def trace(sentences: Sequence[str], documents: Sequence[Document]) -> tuple[GeneratedSentence, ...]:
    """Each sentence with its support and its doubts. All the source counts, read by the model or not."""
    source = Source(documents)
    traced = []
    for text, tokens in zip(sentences, tokenize(sentences), strict=True):
        found = cover(tokens, source)
        support = tuple(
            source.passage(index, round(share, 3)) for index, share in sorted(found.shares.items())
        )
        doubts = find_doubts(text, tokens, found, source, documents[0].language)
        traced.append(GeneratedSentence(text, support, tuple(doubts)))
    return tuple(traced)

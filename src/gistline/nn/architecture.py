"""The settings that tell one variant of the generator from another."""

from typing import Annotated, Literal

from msgspec import Meta

from gistline.core.settings import Count, Settings
from gistline.nn.symbols import SYMBOLS

VocabularySize = Annotated[int, Meta(gt=len(SYMBOLS))]


class Architecture(Settings, frozen=True):
    """A config's `[network]`."""

    kind: Literal["lstm", "gru", "transformer"] = "lstm"
    copy: bool = True
    coverage: bool = False
    trail: bool = False  # the decoder sees where in the source its own words came from
    vocabulary: VocabularySize = 50_000  # the words that have an embedding
    written: VocabularySize | None = None  # the commonest of them, which it can write without copying; all
    tied: bool = False  # the embeddings serve as the vocabulary layer's weights
    embedding: Count = 128  # a Transformer's width
    hidden: Count = 256  # a Transformer's feed-forward layers
    attention: Count = 256
    layers: Count = 4  # a Transformer's, in the encoder and again in the decoder
    heads: Count = 8
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.0

    def __post_init__(self) -> None:
        if self.kind == "transformer" and (self.coverage or self.trail):
            raise ValueError(
                "coverage and trail need an lstm or gru; a transformer has search.coverage_penalty"
            )
        if self.kind == "transformer" and self.embedding % (2 * self.heads):
            raise ValueError("a transformer's embedding must be a multiple of twice its heads")

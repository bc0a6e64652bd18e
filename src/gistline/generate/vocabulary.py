"""Words to ids and back, with each article's own extension of the vocabulary."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.generate.words import plain_form
from gistline.nn.symbols import END, UNKNOWN


class Article(NamedTuple):
    """One row of a `Source`."""

    words: Sequence[int]
    outputs: Sequence[int]


class Vocabulary:
    def __init__(self, spellings: Sequence[str], written: int | None = None) -> None:
        """`spellings` are the symbols, then each word's usual spelling, the commonest first."""
        self.spellings = spellings
        self.words = [plain_form(spelling) for spelling in spellings]
        self.written = min(written or len(spellings), len(spellings))
        self._ids = {word: number for number, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode_article(self, source: Sequence[str]) -> Article:
        outputs = self._output_ids(source)
        return Article([self._ids.get(word, UNKNOWN) for word in source], [outputs[word] for word in source])

    def encode_summary(self, summary: Sequence[str], source: Sequence[str]) -> list[int]:
        """Output ids, closed with `END`. A word that can be neither written nor copied is `UNKNOWN`."""
        outputs = self._output_ids(source)
        return [outputs.get(word) or self.written_id(word) or UNKNOWN for word in summary] + [END]

    def decode(self, outputs: Sequence[int], source: Sequence[str]) -> list[str]:
        return [self.words[n] if n < self.written else source[n - self.written] for n in outputs]

    def spelling_of(self, word: str) -> str:
        return self.spellings[self._ids[word]] if word in self._ids else word

    def written_id(self, word: str) -> int | None:
        number = self._ids.get(word, self.written)
        return number if number < self.written else None

    def _output_ids(self, source: Sequence[str]) -> dict[str, int]:
        outputs: dict[str, int] = {}
        for position, word in enumerate(source):
            if word not in outputs:
                outputs[word] = self.written_id(word) or self.written + position
        return outputs

"""A generator that `gistline train` wrote, ready for use."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import Tensor

from gistline.core.errors import ModelError
from gistline.core.settings import parse_settings
from gistline.generate.beam import Limits, Search, Wording, beam_search
from gistline.generate.generator import Draft, FirstStage, Request
from gistline.generate.spelling import Speller
from gistline.generate.vocabulary import Article, Vocabulary
from gistline.generate.words import LINE_END, count_tokens
from gistline.models.folder import load_model
from gistline.nn import pointer_generator
from gistline.nn.architecture import Architecture
from gistline.nn.memory import Source
from gistline.nn.symbols import PAD
from gistline.nn.weights import load_arrays
from gistline.text.measure import count_words
from gistline.text.stopwords import STOP_WORDS

KIND = "generator"

LEAST_FILL = 0.85  # of a budget, before a summary may end
MOST_FORCED = 0.7  # of the source: made to write more, a model repeats itself or invents


class Description(msgspec.Struct, frozen=True):
    """What a generator's folder holds besides its weights."""

    network: Architecture
    search: Search
    first_stage: FirstStage
    context: int
    languages: tuple[str, ...]
    spellings: list[str]


class PointerGenerator:
    """Implements `Generator`. `settings` are those of `Search`."""

    takes_instructions = False

    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        model = load_model(folder, KIND)
        try:
            description = msgspec.convert(model.info, Description)
            self.vocabulary = Vocabulary(description.spellings, description.network.written)
            with torch.random.fork_rng([]):  # the first weights are thrown away
                self.network = pointer_generator.PointerGenerator(description.network, len(self.vocabulary))
            load_arrays(self.network, model.arrays)
        except (msgspec.ValidationError, RuntimeError) as error:
            raise ModelError(
                f"{folder} is not a generator that this Gistline reads; train it again"
            ) from error
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network.to(self.device).eval()
        self.search = parse_settings(
            Search, msgspec.structs.asdict(description.search) | dict(settings), "model setting"
        )
        self.languages = frozenset(description.languages)
        self.first_stage = description.first_stage
        self.context = description.context
        self.longest = max(1, round(min(self.search.max_tokens, MOST_FORCED * self.context) * LEAST_FILL))
        writable = None if self.search.new_words else self._function_words()
        self._wording = Wording(writable, self.vocabulary.written_id("-") or PAD)

    def count(self, text: str) -> int:
        return count_tokens(text)

    def generate(self, requests: Sequence[Request]) -> list[Draft]:
        spellers = [Speller(request.text, self.vocabulary.spelling_of) for request in requests]
        order = sorted(
            (n for n, speller in enumerate(spellers) if speller.words), key=lambda n: len(spellers[n].words)
        )
        drafts = [Draft("")] * len(requests)
        for start in range(0, len(order), self.search.batch_size):
            batch = order[start : start + self.search.batch_size]
            source = make_source(
                [self.vocabulary.encode_article(spellers[n].words) for n in batch], self.device
            )
            limits = [self._limits(requests[n], spellers[n].words) for n in batch]
            for n, best in zip(
                batch, beam_search(self.network, source, limits, self.search, self._wording), strict=True
            ):
                words = self.vocabulary.decode(best.outputs, spellers[n].words)
                text = spellers[n].spell(words, self.search.source_order)
                drafts[n] = Draft(text, best.finished or words[-1:] == [LINE_END])
        return drafts

    def _limits(self, request: Request, source: Sequence[str]) -> Limits:
        forced = int(MOST_FORCED * len(source))
        if request.sentences is not None:
            sentences = min(request.sentences, source.count(LINE_END))
            return Limits(0, max(self.search.max_tokens, len(source)), sentences)
        if request.words is None:
            return Limits(min(self.search.min_tokens, self.search.max_tokens, forced), self.search.max_tokens)
        tokens = request.words * len(source) / max(1, count_words(request.text))
        return Limits(min(int(LEAST_FILL * tokens), forced), round(tokens) + 1)

    def _function_words(self) -> Tensor:
        words = self.vocabulary.words[: self.vocabulary.written]
        is_function = [word.lstrip("'") in STOP_WORDS or word in ",.:;，。、：" for word in words]
        return torch.tensor(is_function, device=self.device)


def make_source(articles: Sequence[Article], device: torch.device) -> Source:
    return Source(*(padded(rows, device) for rows in zip(*articles, strict=True)))


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    table = np.full((len(rows), max(map(len, rows))), PAD, np.int64)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(table).to(device)

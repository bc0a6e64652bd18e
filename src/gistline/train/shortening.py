"""The first stage, run over a corpus: each pair as the generator will meet it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from gistline.core.errors import InputError
from gistline.core.parallel import ordered_map, worker_pool
from gistline.core.settings import Count
from gistline.generate.generator import FirstStage
from gistline.generate.transitional import Shortener
from gistline.generate.words import count_tokens
from gistline.read.corpus import Row
from gistline.text.document import Document
from gistline.text.lines import unwrap
from gistline.train.pairs import PairData, Pairs

CHUNK_ROWS = 100


class GeneratorData(PairData, frozen=True):
    summary_tokens: Count = 120  # a longer summary is learnt up to here
    drop_prefixes: tuple[str, ...] = ()  # taken off the start of a summary's sentences
    jobs: Count = 1  # processes that run the first stage


class Shortened(NamedTuple):
    """Both texts have one sentence a line."""

    text: str
    summary: str
    language: str


def shorten_pairs(pairs: Pairs, data: GeneratorData, stage: FirstStage, context: int) -> Iterator[Shortened]:
    rows = iter(pairs)
    chunks = iter(lambda: list(islice(rows, CHUNK_ROWS)), [])
    work = partial(_shorten_rows, stage=stage, context=context, prefixes=data.drop_prefixes)
    if data.jobs == 1:
        yield from chain.from_iterable(map(work, chunks))
        return
    with worker_pool(data.jobs) as pool:
        yield from chain.from_iterable(ordered_map(pool, work, chunks, ahead=2 * data.jobs))


def _shorten_rows(
    rows: Sequence[Row], stage: FirstStage, context: int, prefixes: Sequence[str]
) -> list[Shortened]:
    shortener = Shortener(stage, context, count_tokens)
    shortened = []
    for row in rows:
        try:
            first = shortener.shorten([Document(row.text)])
            shortened.append(Shortened(first.text, _summary_lines(row.summary, prefixes), first.language))
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from error
    return shortened


def _summary_lines(summary: str, prefixes: Sequence[str]) -> str:
    """A summary's own line breaks end its sentences. One that has none is split as any text is."""
    lines = summary.strip().splitlines()
    if len(lines) == 1:
        lines = [unwrap(summary[start:end]) for start, end in Document(summary).sentences]
    for prefix in prefixes:
        lines = [line.removeprefix(prefix) for line in lines]
    return "\n".join(lines)

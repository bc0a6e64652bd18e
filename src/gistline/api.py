"""The library's functions: `summarize` and `summarize_many`."""

import dataclasses
import functools
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict, Unpack, overload

from gistline.core.budget import UNITS, Budget
from gistline.core.errors import GistlineError, InputError, OptionError
from gistline.core.options import Options
from gistline.core.parallel import ordered_map, worker_pool
from gistline.core.summary import Summary
from gistline.extract.extractor import Extractor
from gistline.text.document import Document
from gistline.text.tokenizer import token_counter

Source = str | Document | Sequence[str | Document]
Result = Summary | GistlineError

_CHUNK_CHARACTERS = 400_000
_CHUNK_SOURCES = 128


class Keywords(TypedDict, total=False):
    """The keywords of `summarize`, for type checkers; `Options` describes and checks them."""

    method: str | PathLike[str] | None
    settings: Mapping[str, Any] | None
    sentences: int | None
    words: int | None
    chars: int | None
    ratio: float | None
    tokens: int | None
    tokenizer: Any
    focus: str | None
    model: str | PathLike[str] | None
    model_name: str | None
    language: Literal["en", "zh"] | None


class Summarizer:
    """One set of options, with its method and model loaded."""

    def __init__(self, options: Options) -> None:
        self.options = options
        budget = _budget(options)
        if options.model is None:
            extractor = Extractor(options.method, options.method_settings, options.focus)
            self._run: Any = functools.partial(extractor.extract_each, budget=budget)
        else:
            from gistline.generate.rewriter import Rewriter

            self._run = Rewriter(options, budget).rewrite_each

    def summarize(self, source: Source) -> Summary:
        (result,) = self.summarize_each([source])
        if isinstance(result, GistlineError):
            raise result
        return result

    def summarize_each(self, sources: Iterable[Source]) -> list[Result]:
        """The summary of each source, or the error that it alone caused."""
        groups = [self._documents(source) for source in sources]
        summaries = iter(self._run([group for group in groups if isinstance(group, list)]))
        return [_warned(next(summaries), group) if isinstance(group, list) else group for group in groups]

    def _documents(self, source: object) -> list[Document] | InputError:
        parts = source if isinstance(source, list | tuple) else [source]
        try:
            return [self._document(part) for part in parts] or InputError("the list of documents is empty")
        except InputError as error:
            return error

    def _document(self, source: object) -> Document:
        language = self.options.language
        if isinstance(source, str):
            return Document(source, language=language)
        if isinstance(source, Document):
            return source if language is None else source.in_language(language)
        raise InputError(
            f"can't summarize {type(source).__name__}; give a string, or gistline.read(path) for a file"
        )


def _warned(result: Result, documents: Sequence[Document]) -> Result:
    warnings = [warning for document in documents for warning in document.warnings]
    if warnings and isinstance(result, Summary):
        return dataclasses.replace(result, warnings=tuple(warnings))
    return result


def summarize(source: Source, **options: Unpack[Keywords]) -> Summary:
    """Summarize a string or a `Document`, or merge a list of them into one summary.

    The keywords mirror the command's flags. Give at most one budget: `sentences`, `words`, `chars`, `ratio`
    or `tokens`. With none, the length suits the document.
    """
    return Summarizer(Options.parse(options)).summarize(source)


@overload
def summarize_many(
    sources: Iterable[Source],
    *,
    jobs: int = 1,
    on_error: Literal["raise"] = "raise",
    **options: Unpack[Keywords],
) -> Iterator[Summary]: ...
@overload
def summarize_many(
    sources: Iterable[Source], *, jobs: int = 1, on_error: Literal["return"], **options: Unpack[Keywords]
) -> Iterator[Result]: ...
def summarize_many(
    sources: Iterable[Source], *, jobs: int = 1, on_error: str = "raise", **options: Unpack[Keywords]
) -> Iterator[Result]:
    """Summarize each source, lazily and in order, on `jobs` processes.

    A source that can't be summarized raises its error in its turn, or with `on_error="return"` yields it.
    """
    if isinstance(sources, str | bytes | Document):
        raise InputError("summarize_many takes several texts; for one, use summarize")
    if on_error not in ("raise", "return"):
        raise OptionError(f"on_error is {on_error!r}; choose 'raise' or 'return'")
    if not isinstance(jobs, int) or jobs < 1:
        raise OptionError(f"jobs is {jobs!r}; give a whole number, 1 or more")
    results = _results(Summarizer(Options.parse(options)), _chunks(sources), jobs)
    return results if on_error == "return" else _raising(results)


def _results(summarizer: Summarizer, chunks: Iterator[list[Source]], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        for chunk in chunks:
            yield from summarizer.summarize_each(chunk)
        return
    with worker_pool(jobs) as pool:
        work = functools.partial(_summarize_in_worker, uuid.uuid4(), summarizer.options)
        for results in ordered_map(pool, work, chunks, ahead=2 * jobs):
            yield from results


_worker_summarizers: dict[uuid.UUID, Summarizer] = {}


def _summarize_in_worker(call: uuid.UUID, options: Options, chunk: list[Source]) -> list[Result]:
    if call not in _worker_summarizers:
        _worker_summarizers[call] = Summarizer(options)
    return _worker_summarizers[call].summarize_each(chunk)


def _raising(results: Iterator[Result]) -> Iterator[Summary]:
    for index, result in enumerate(results):
        if isinstance(result, GistlineError):
            raise type(result)(f"item {index}: {result}") from None
        yield result


def _chunks(sources: Iterable[Source]) -> Iterator[list[Source]]:
    chunk: list[Source] = []
    size = 0
    for source in sources:
        chunk.append(source)
        size += _size(source)
        if size >= _CHUNK_CHARACTERS or len(chunk) == _CHUNK_SOURCES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _size(source: object) -> int:
    if isinstance(source, list | tuple):
        return sum(map(_size, source))
    text = source.text if isinstance(source, Document) else source
    return len(text) if isinstance(text, str) else 0


def _budget(options: Options) -> Budget | None:
    count = None if options.tokenizer is None else token_counter(options.tokenizer)
    return next((Budget(unit, amount, count) for unit in UNITS if (amount := getattr(options, unit))), None)

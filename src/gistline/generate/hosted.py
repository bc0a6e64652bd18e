"""A chat model behind an OpenAI-compatible server, as a generator."""

import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any
from urllib.parse import urlsplit

from msgspec import Meta

from gistline.core.errors import GistlineError, ModelError, OptionError, needs_extra
from gistline.core.settings import Count, Settings, parse_settings
from gistline.generate.chat import prompt_for, summary_in
from gistline.generate.fitting import whole_sentences
from gistline.generate.generator import Draft, FirstStage, Request, TooLongError
from gistline.text.measure import count_words, estimate_tokens
from gistline.text.tokenizer import token_counter

with needs_extra("hosted", "a model at a URL"):
    import openai

KEY_VARIABLES = ("GISTLINE_API_KEY", "OPENAI_API_KEY")

_USUAL_WINDOW = 4096  # Ollama's default, which it doesn't report
_WINDOW_FIELDS = ("n_ctx", "max_model_len", "context_length", "context_window")  # llama.cpp, vLLM, others
_PROMPT_TOKENS = 150  # the instruction and the chat template
_CONNECT_SECONDS = 5
_OVERFLOW = re.compile(r"context.(?:size|length|window)|too (?:long|large|many tokens)", re.IGNORECASE)


class HostedSettings(Settings, frozen=True):
    window: Annotated[int, Meta(ge=256)] | None = None  # tokens of prompt and reply together
    reply_tokens: Count | None = None
    tokenizer: str | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] = 0.0
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 300.0  # seconds
    retries: Annotated[int, Meta(ge=0)] = 3
    parallel: Annotated[int, Meta(ge=1, le=256)] = 4


class HostedGenerator:
    languages = None
    first_stage = FirstStage()
    takes_instructions = True

    def __init__(self, url: str, name: str | None, settings: Mapping[str, Any]) -> None:
        self._settings = chosen = parse_settings(HostedSettings, settings, "model setting")
        self._url, self._key = _base_url(url), _key()
        self._count = token_counter(chosen.tokenizer) if chosen.tokenizer else estimate_tokens
        self._client = openai.OpenAI(
            base_url=self._url,
            api_key=self._key or "none",  # the client insists on one, and local servers ignore it
            timeout=openai.Timeout(chosen.timeout, connect=min(chosen.timeout, _CONNECT_SECONDS)),
            max_retries=chosen.retries,
        )
        served = self._served_models(required=name is None)
        self._name = name or self._only_model(served)
        window = chosen.window or _window_of(served, self._name)
        self._reply_tokens = chosen.reply_tokens or min(window // 4, 4096)
        self.context = window - self._reply_tokens - _PROMPT_TOKENS
        self.longest = max(self._reply_tokens // 2, 1)
        if self.context < 32:
            raise OptionError(f"a window of {window} tokens leaves no room to read; lower model.reply_tokens")

    def count(self, text: str) -> int:
        return self._count(text)

    def generate(self, requests: Sequence[Request]) -> list[Draft | GistlineError]:
        pool = ThreadPoolExecutor(self._settings.parallel)
        try:
            # A single request stays in this thread, where Ctrl-C ends it at once.
            return list((pool.map if len(requests) > 1 else map)(self._answer, requests))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _served_models(self, *, required: bool) -> dict[str, dict[str, Any]]:
        """What the server says of its models, by name. Some have no list, or hide it from some keys."""
        try:
            listing = self._client.get("/models", cast_to=object)
            return {str(model["id"]): model for model in listing["data"]}  # type: ignore[index]
        except openai.APIError as error:
            if not isinstance(error, openai.APIStatusError) or (required and error.status_code != 404):
                raise self._explain(error) from None
        except (KeyError, TypeError, ValueError):
            pass
        return {}

    def _only_model(self, served: Mapping[str, Any]) -> str:
        if len(served) == 1:
            return next(iter(served))
        if served:
            names = self._quotable(", ".join(sorted(served)))
            raise OptionError(f"{self._url} serves several models; choose with --model-name from: {names}")
        raise ModelError(
            f"{self._url} lists no models; check that it is the API's address, or give --model-name"
        )

    def _answer(self, request: Request) -> Draft | GistlineError:
        try:
            completion = self._complete(prompt_for(request))
            choice = completion.choices[0]
            text, reason = summary_in(choice.message.content or ""), choice.finish_reason
            cut_short = _was_truncated(request, completion)
        except openai.APIError as error:
            if _stops_every_request(error):
                raise self._explain(error) from None
            return self._explain(error)
        except (AttributeError, IndexError, TypeError, ValueError):  # the client doesn't check replies
            return ModelError(
                f"{self._url} sent no chat completion; check that it is an OpenAI-compatible API"
            )
        if cut_short:
            return TooLongError(
                f"{self._url} read only part of the text; give its context size as model.window"
            )
        if reason == "content_filter":
            return ModelError(
                f"the content filter of {self._url} stopped the reply; use another model, or none"
            )
        draft = Draft(text, finished=reason != "length")
        if whole_sentences(draft):
            return draft
        if draft.finished:
            return ModelError(f"{self._url} sent an empty reply; try again, or use another model")
        return ModelError(f"{self._url} cut its reply before a sentence ended; raise model.reply_tokens")

    def _complete(self, prompt: str) -> Any:
        create = self._client.chat.completions.create
        asked: dict[str, Any] = {"model": self._name, "messages": [{"role": "user", "content": prompt}]}
        try:
            return create(**asked, max_tokens=self._reply_tokens, temperature=self._settings.temperature)
        except openai.BadRequestError as error:
            if error.param not in ("max_tokens", "temperature"):
                raise
        # OpenAI's reasoning models take neither.
        return create(**asked, max_completion_tokens=self._reply_tokens)

    def _explain(self, error: openai.APIError) -> ModelError:
        url = self._url
        if isinstance(error, openai.APITimeoutError):
            return ModelError(f"{url} timed out; check the server, or raise model.timeout")
        if not isinstance(error, openai.APIStatusError):
            return ModelError(f"can't reach {url}; start the server, or check the address and the network")
        if error.status_code in (401, 403):
            cause = "refused the key" if self._key else "wants a key"
            return ModelError(f"{url} {cause}; put a valid one in {' or '.join(KEY_VARIABLES)}")
        said = self._quotable(
            str(error.body.get("message", "") if isinstance(error.body, dict) else error.body)
        )
        if error.status_code == 429:
            return ModelError(f"{url} kept to its rate limit ({said}); wait, or lower model.parallel")
        if error.status_code == 413 or _OVERFLOW.search(said):
            return TooLongError(
                f"the text is too long for {url} ({said}); give its context size as model.window"
            )
        mend = "check the address and --model-name" if error.status_code < 500 else "see the server's log"
        return ModelError(f"{url} answered {error.status_code} ({said}); {mend}")

    def _quotable(self, said: str) -> str:
        """A server's words on one short line, without the key, which some servers repeat."""
        if self._key:
            said = said.replace(self._key, "[key]")
        return "".join(filter(str.isprintable, " ".join(said.split())))[:200]


def _base_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_address = parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        is_address = False
    if not is_address:
        raise OptionError("the model's URL is malformed; give one such as http://127.0.0.1:11434/v1")
    if "@" in parts.netloc or parts.query:  # either may hold a secret, and the URL stands in every result
        raise OptionError(
            f"the model's URL has a password or a query; remove it, and put a key in {KEY_VARIABLES[0]}"
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"


def _key() -> str:
    for variable in KEY_VARIABLES:
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                raise OptionError(f"{variable} holds characters that no key has; copy the key again")
            return key
    return ""


def _window_of(served: Mapping[str, dict[str, Any]], name: str) -> int:
    # A server of one model answers to any name.
    model = next(iter(served.values())) if len(served) == 1 else served.get(name, {})
    fields = model | (model["meta"] if isinstance(model.get("meta"), dict) else {})
    sizes = (fields.get(field) for field in _WINDOW_FIELDS)
    return next((size for size in sizes if isinstance(size, int) and size > 0), _USUAL_WINDOW)


def _stops_every_request(error: openai.APIError) -> bool:
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (401, 402, 403, 404, 429)
    return not isinstance(error, openai.APITimeoutError)


def _was_truncated(request: Request, completion: Any) -> bool:
    """Whether the server read fewer tokens than the text can have, as Ollama does without a word."""
    read = getattr(completion.usage, "prompt_tokens", None) or 0
    fewest = count_words(request.text) // (2 if request.language == "zh" else 1)
    return 500 <= read < fewest  # no window is smaller: a lower count is a placeholder

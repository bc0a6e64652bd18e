"""A converted Hugging Face summarizer as a generator."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from gistline.core.errors import GistlineError, ModelError, needs_extra
from gistline.core.settings import Count, Settings, parse_settings
from gistline.generate.generator import Draft, FirstStage, Request, TooLongError
from gistline.generate.pretrained.cache import (
    MANIFEST_FILE,
    TOKENIZER_FILE,
    Manifest,
    Precision,
    Source,
    converted,
)
from gistline.text.measure import count_words

with needs_extra("pretrained", "a Hugging Face model"):
    import ctranslate2
    import tokenizers

_MOST_READ = 512  # tokens; BART summarizes this many chosen ones as well as its first 1,024, in far less time
_TOKENS_A_WORD = 1.35
_SHORT_SUMMARY_TOKENS = 64
_SENTENCE_TOKENS = 16  # room to end the sentence that is under way
_MOST_OF_SOURCE = 0.6  # made to write more of what it read, a model invents the rest
_FILLED_FROM, _ROUND_LENGTH = 448, 32  # tokens
_MOST_UNKNOWN = 0.2  # of a text's tokens
_SPACED_STOP = re.compile(r"(?<!\.) \.(?: (?![.\"'”’)]\s)|$)")  # news models learned it from their corpus


class PretrainedSettings(Settings, frozen=True):
    """A setting left out takes the model's own value."""

    beams: Annotated[int, msgspec.Meta(ge=1, le=64)] | None = None
    length_penalty: float | None = None
    no_repeat_ngram: Annotated[int, msgspec.Meta(ge=0, le=64)] | None = None
    prefix: str | None = None
    revision: str | None = None
    precision: Precision = "int8"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    batch: Count = 8


class PretrainedGenerator:
    first_stage = FirstStage()
    takes_instructions = False

    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        chosen = parse_settings(PretrainedSettings, settings, "model setting")
        if chosen.device == "cuda" and not ctranslate2.get_cuda_device_count():
            raise ModelError("there is no CUDA device; leave model.device out, or set it to cpu")
        folder = converted(Source(name, chosen.revision, chosen.precision))
        try:
            manifest = msgspec.json.decode((folder / MANIFEST_FILE).read_bytes(), type=Manifest)
            self._tokenizer = tokenizers.Tokenizer.from_buffer((folder / TOKENIZER_FILE).read_bytes())
            compute_type = "auto" if chosen.precision == "int8" else chosen.precision
            self._translator = ctranslate2.Translator(str(folder), chosen.device, compute_type=compute_type)
        except (OSError, ValueError, RuntimeError) as error:
            raise ModelError(f"can't load {name}: {error}; delete {folder} to convert it again") from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "</s>" in a user's text is text

        overrides = {
            field: value
            for field in Manifest.__struct_fields__
            if (value := getattr(chosen, field, None)) is not None
        }
        self._name, self._batch = name, chosen.batch
        self._manifest = msgspec.structs.replace(manifest, **overrides)
        self._unknown = self._tokenizer.token_to_id("<unk>")
        self.languages = manifest.languages
        overhead = len(self._tokenizer.encode(self._manifest.prefix))
        self.context = min(manifest.positions, _MOST_READ) - overhead
        # A model that is made to go on well past its usual length invents, or babbles.
        usual = min(max(2 * manifest.min_tokens, _SHORT_SUMMARY_TOKENS), manifest.max_tokens)
        self.longest = max(round(usual / _TOKENS_A_WORD), 1)

    def count(self, text: str) -> int:
        return len(self._tokenizer.encode(_one_line(text), add_special_tokens=False))

    def generate(self, requests: Sequence[Request]) -> list[Draft | GistlineError]:
        answers: dict[int, Draft | GistlineError] = {}
        # Padding shifts the rounding of 8-bit arithmetic enough to change half of all summaries. So only
        # inputs of one length share a batch, and a summary doesn't depend on its neighbours.
        by_lengths: dict[tuple[int, int, int], dict[int, list[str]]] = defaultdict(dict)
        for index, request in enumerate(requests):
            encoded = self._tokenizer.encode(self._manifest.prefix + _one_line(request.text))
            if len(encoded) > self._manifest.positions:
                answers[index] = TooLongError(f"the text is too long for {self._name}; lower model.context")
            elif sum(number == self._unknown for number in encoded.ids) > _MOST_UNKNOWN * len(encoded):
                answers[index] = ModelError(
                    f"{self._name} can't read this script; leave the model out, or give a multilingual one"
                )
            else:
                tokens = self._filled(encoded)
                by_lengths[len(tokens), *self._lengths(request)][index] = tokens
        for (_, least, most), sources in by_lengths.items():
            answers.update(zip(sources, self._search(list(sources.values()), least, most), strict=True))
        return [answers[index] for index in range(len(requests))]

    def _filled(self, encoded: tokenizers.Encoding) -> list[str]:
        """The input's tokens. A long one runs on into its own opening, up to a round length."""
        tokens = [self._tokenizer.id_to_token(number) or "" for number in encoded.ids]
        if len(tokens) < _FILLED_FROM:
            return tokens
        lacking = min(-len(tokens) % _ROUND_LENGTH, self._manifest.positions - len(tokens))
        start = encoded.char_to_token(len(self._manifest.prefix)) or 0
        end = len(tokens) - encoded.special_tokens_mask[::-1].index(0)
        return tokens[:end] + tokens[start : start + lacking] + tokens[end:]

    def _lengths(self, request: Request) -> tuple[int, int]:
        """The fewest and the most tokens to write."""
        read = self.count(request.text)
        least, most = self._manifest.min_tokens, self._manifest.max_tokens
        if request.words is not None:
            # Rounded, so that like requests share a batch.
            tokens_a_word = round(5 * read / max(count_words(request.text), 1)) / 5
            least = round(request.words * tokens_a_word)
            most = round(least * (1 if request.sentences is None else 1.5)) + _SENTENCE_TOKENS
        return min(least, round(_MOST_OF_SOURCE * read)), min(most, self._manifest.positions - 1)

    def _search(self, sources: list[list[str]], least: int, most: int) -> list[Draft]:
        manifest = self._manifest
        try:
            results = self._translator.translate_batch(
                sources,
                [manifest.forced_start] * len(sources),
                max_batch_size=self._batch,
                max_input_length=0,
                beam_size=manifest.beams,
                min_decoding_length=min(least, most),
                max_decoding_length=most,
                length_penalty=manifest.length_penalty,
                repetition_penalty=manifest.repetition_penalty,
                no_repeat_ngram_size=manifest.no_repeat_ngram,
                disable_unk=True,
            )
        except RuntimeError as error:
            raise ModelError(
                f"{self._name} failed: {error}; lower model.batch, or set model.device=cpu"
            ) from error
        return [self._draft(result.hypotheses[0], most) for result in results]

    def _draft(self, tokens: list[str], most: int) -> Draft:
        numbers = [number for token in tokens if (number := self._tokenizer.token_to_id(token)) is not None]
        text = self._tokenizer.decode(numbers).replace("<n>", "\n")  # Pegasus's line break
        return Draft(_SPACED_STOP.sub(".\n", text).strip(), finished=len(tokens) < most)


def _one_line(text: str) -> str:
    return " ".join(text.split())

"""Writing a Transformers model in CTranslate2's format, with its tokenizer and generation settings."""

import json
from pathlib import Path
from typing import Any

import msgspec
import torch  # noqa: F401 (CTranslate2 hides its absence until far into a conversion)
import transformers
from ctranslate2.converters import TransformersConverter
from huggingface_hub import metadata_load

from gistline.core.errors import ModelError
from gistline.generate.pretrained.cache import MANIFEST_FILE, TOKENIZER_FILE, Manifest, Precision

# CTranslate2 reads these from the config, where recent versions of Transformers no longer write them.
_LAYER_NORMS = {
    "bart": {"normalize_before": False, "normalize_embedding": True},
    "mbart": {"normalize_before": True, "normalize_embedding": True},
    "pegasus": {"normalize_before": True, "normalize_embedding": False},
}
_USUAL_POSITIONS = 512  # T5's relative positions set no limit, but it was trained on this many
_USUAL_MAX_TOKENS = 128

# A plain sentence in each language, and the most tokens that a vocabulary made for the language needs for it.
_PROBES = {
    "en": ("the government said that people would have more time to finish their work", 18),
    "zh": ("政府表示人们将有更多时间完成工作", 19),
}


class _Converter(TransformersConverter):  # type: ignore[misc]
    """Loads data only, and keeps the tokenizer."""

    def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
        model, report = model_class.from_pretrained(
            path,
            **options,
            use_safetensors=True,
            trust_remote_code=False,
            attn_implementation="eager",  # a config may name a kernel to download
            output_loading_info=True,
        )
        if missing := [key for key in report["missing_keys"] if "embed_positions" not in key]:
            raise ModelError(f"{path} lacks weights such as {min(missing)}; give a complete summarizer")
        model.config.update(_LAYER_NORMS.get(model.config.model_type, {}))
        return model

    def load_tokenizer(self, tokenizer_class: Any, path: str, **options: Any) -> Any:
        self.tokenizer = tokenizer_class.from_pretrained(path, trust_remote_code=False)
        names = self.tokenizer.vocab_files_names.values()
        if not any(Path(path, name).is_file() for name in (TOKENIZER_FILE, *names)):
            raise ModelError(f"{path} has no tokenizer; save the model's tokenizer into it")
        return self.tokenizer


def export(original: Path, folder: Path, precision: Precision) -> None:
    converter = _Converter(str(original))
    converter.convert(str(folder), quantization=precision)
    tokenizer = converter.tokenizer
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))

    settings = _generation_settings(original)
    if (start := settings.get("decoder_start_token_id")) is not None:  # the converter guesses it for mBART
        config = _read(folder / "config.json") | {
            "decoder_start_token": tokenizer.convert_ids_to_tokens(start)
        }
        (folder / "config.json").write_text(json.dumps(config))
    manifest = _manifest(settings, tokenizer, _languages(original, tokenizer))
    (folder / MANIFEST_FILE).write_bytes(msgspec.json.encode(manifest))


def _read(file: Path) -> dict[str, Any]:
    values = json.loads(file.read_bytes()) if file.is_file() else {}
    return {name: value for name, value in values.items() if value is not None}


def _generation_settings(original: Path) -> dict[str, Any]:
    """The config, overridden by its settings for summarization, overridden by the generation config."""
    config = _read(original / "config.json")
    for_summaries: dict[str, Any] = config.get("task_specific_params", {}).get("summarization", {})
    return config | for_summaries | _read(original / "generation_config.json")


def _manifest(settings: dict[str, Any], tokenizer: Any, languages: frozenset[str]) -> Manifest:
    stated = tokenizer.model_max_length
    if stated >= transformers.tokenization_utils_base.LARGE_INTEGER:
        stated = settings.get("max_position_embeddings") or settings.get("n_positions", _USUAL_POSITIONS)
    forced = settings.get("forced_bos_token_id")
    # Transformers counts the start token in `min_length` and `max_length`, and 20 is its old default.
    max_length = settings.get("max_length", 20)
    return Manifest(
        languages=languages,
        positions=min(stated, settings.get("max_position_embeddings", stated)),
        prefix=settings.get("prefix", "").lstrip(),
        forced_start=[] if forced is None else [tokenizer.convert_ids_to_tokens(forced)],
        beams=settings.get("num_beams", 1),
        min_tokens=settings.get("min_new_tokens", max(settings.get("min_length", 0) - 1, 0)),
        max_tokens=settings.get("max_new_tokens", _USUAL_MAX_TOKENS if max_length == 20 else max_length - 1),
        length_penalty=settings.get("length_penalty", 1.0),
        repetition_penalty=settings.get("repetition_penalty", 1.0),
        no_repeat_ngram=settings.get("no_repeat_ngram_size", 0),
    )


def _languages(original: Path, tokenizer: Any) -> frozenset[str]:
    """The languages on the model's card, or failing that the ones that its vocabulary was made for."""
    card = original / "README.md"
    listed = (card.is_file() and (metadata_load(card) or {}).get("language")) or []
    if codes := [
        str(code).split("-")[0].lower() for code in ([listed] if isinstance(listed, str) else listed)
    ]:
        return frozenset(code if code in _PROBES else "other" for code in codes)
    known = set()
    for language, (sentence, most_tokens) in _PROBES.items():
        ids = tokenizer.encode(sentence, add_special_tokens=False)
        if len(ids) <= most_tokens and tokenizer.unk_token_id not in ids:
            known.add(language)
    return frozenset(known if len(known) == 1 else {*known, "other"})

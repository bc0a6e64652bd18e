"""Finding a Hugging Face model's files, and refusing early what can't serve."""

import json
from pathlib import Path

from huggingface_hub import errors, snapshot_download

from gistline.core.errors import ModelError
from gistline.generate.pretrained.cache import Source

FAMILIES = ("bart", "mbart", "pegasus", "t5", "mt5", "umt5")

_DESCRIPTION = ["config.json"]
_DATA = ["*.json", "*.safetensors", "*.txt", "*.model", "README.md"]  # neither code nor pickles
_EXAMPLE = "give a summarizer such as facebook/bart-large-cnn"


def fetch(source: Source) -> Path:
    """A folder that holds the summarizer. Weights are fetched only once the config shows that it is one."""
    _check_config(source.name, _folder(source, _DESCRIPTION))
    folder = _folder(source, _DATA)
    if not any(folder.glob("model*.safetensors")):
        raise ModelError(
            f"{source.name} has no safetensors weights, and other kinds can run code as they load; "
            "give a folder that has them, or such a revision with --set model.revision=NAME"
        )
    return folder


def _folder(source: Source, patterns: list[str]) -> Path:
    name = source.name
    if Path(name).is_dir():
        return Path(name)
    try:
        return Path(
            snapshot_download(name, revision=source.revision, allow_patterns=patterns, ignore_patterns="*/*")
        )
    except errors.GatedRepoError:
        raise ModelError(f"{name} is gated; accept its terms on Hugging Face, and set HF_TOKEN") from None
    except errors.RevisionNotFoundError:
        raise ModelError(f"{name} has no revision {source.revision!r}; check it on Hugging Face") from None
    except (errors.HFValidationError, errors.HfHubHTTPError, errors.LocalEntryNotFoundError) as error:
        raise _unavailable(name, error) from None


def _unavailable(name: str, error: Exception) -> ModelError:
    answer = error if isinstance(error, errors.HfHubHTTPError) else error.__cause__
    status = answer.response.status_code if isinstance(answer, errors.HfHubHTTPError) else None
    if isinstance(error, errors.HFValidationError) or status in (401, 403, 404):
        return ModelError(
            f"unknown model {name!r}: it is no folder, and Hugging Face doesn't offer it; "
            "check the spelling, or set HF_TOKEN for a private model"
        )
    return ModelError(
        f"can't reach Hugging Face to download {name}; check the network and HF_HUB_OFFLINE, or give a folder"
    )


def _check_config(name: str, folder: Path) -> None:
    try:
        config = json.loads((folder / "config.json").read_bytes())
        family, heads = config["model_type"], config.get("architectures") or []
    except (OSError, ValueError, KeyError, TypeError):
        raise ModelError(f"{name} has no config.json that describes a model; {_EXAMPLE}") from None
    writes = not heads or any(head.endswith(("ConditionalGeneration", "WithLMHeadModel")) for head in heads)
    if family not in FAMILIES or not writes:
        raise ModelError(
            f"{name} is a {heads[0] if heads else family}, not a BART, T5 or Pegasus summarizer; "
            f"{_EXAMPLE}, or the URL of a server for a chat model"
        )

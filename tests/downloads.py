"""Models that tests download from Hugging Face."""

from needs import needs_module, skip_unless


def needs_download(name):
    """The folder of a model's files."""
    hub = needs_module("huggingface_hub")
    try:
        return hub.snapshot_download(name, allow_patterns=["*.json", "*.safetensors"], ignore_patterns="*/*")
    except OSError as error:
        return skip_unless(False, f"{name} can't be downloaded: {error}")

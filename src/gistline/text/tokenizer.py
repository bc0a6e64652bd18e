"""A language model's own tokenizer, as a function that counts."""

from pathlib import Path
from typing import Any

from gistline.core.budget import TokenCounter
from gistline.core.errors import OptionError, needs_extra


def token_counter(tokenizer: Any) -> TokenCounter:
    """Count with a `tokenizer.json` or its folder, an object with `encode`, or a function.

    The function may give the tokens or their number.
    """
    if isinstance(tokenizer, str):
        tokenizer = _load(Path(tokenizer).expanduser())
    if getattr(tokenizer, "truncation", None) or getattr(tokenizer, "padding", None):
        tokenizer = type(tokenizer).from_str(tokenizer.to_str())  # either would falsify the count
        tokenizer.no_truncation()
        tokenizer.no_padding()
    encode = getattr(tokenizer, "encode", tokenizer)
    if not callable(encode):
        raise OptionError(
            "the tokenizer must be a tokenizer.json file, an object with `encode`, or a function"
        )

    def count(text: str) -> int:
        tokens = encode(text)
        return tokens if isinstance(tokens, int) else len(tokens)

    return count


def _load(path: Path) -> Any:
    file = path / "tokenizer.json" if path.is_dir() else path
    if not file.is_file():
        raise OptionError(
            f"there is no tokenizer at {file}; give a tokenizer.json file or a folder that holds one"
        )
    with needs_extra("tokenizer", "counting with a tokenizer file"):
        from tokenizers import Tokenizer
    try:
        return Tokenizer.from_file(str(file))
    except Exception as error:  # the library raises nothing narrower
        raise OptionError(f"{file} is not a tokenizer; give a Hugging Face tokenizer.json") from error

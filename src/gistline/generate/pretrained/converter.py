"""The process that converts one model into the cache: `python -m ...converter SOURCE_JSON FOLDER`.

It holds the lock itself, so a conversion that outlives a killed parent is still the only one.
"""

import os
import shutil
import sys
from pathlib import Path

import msgspec

from gistline.core.errors import GistlineError, MissingExtraError, needs_extra
from gistline.generate.pretrained.cache import LACKS_EXTRA, REFUSED, Source


def convert_once(source: Source, folder: Path) -> None:
    """Make `folder` appear whole or not at all, unless another process has made it meanwhile."""
    with needs_extra("pretrained", "a Hugging Face model"):
        from filelock import FileLock

        from gistline.generate.pretrained.download import fetch

    original = fetch(source)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if folder.is_dir():
            return
        with needs_extra("pretrained", "a Hugging Face model"):
            from gistline.generate.pretrained.export import export

        for leftover in folder.parent.iterdir():
            if leftover.is_dir():
                shutil.rmtree(leftover)
        scratch = folder.with_name("unfinished")
        export(original, scratch, source.precision)
        for file in scratch.iterdir():
            with file.open("rb+") as written:
                os.fsync(written.fileno())
        scratch.rename(folder)


def main(encoded_source: str, folder: str) -> int:
    source = msgspec.json.decode(encoded_source, type=Source)
    try:
        convert_once(source, Path(folder))
    except GistlineError as error:
        print(error)
        return LACKS_EXTRA if isinstance(error, MissingExtraError) else REFUSED
    except Exception as error:  # the libraries report a damaged model, or a full disk, in many types
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        print(f"can't convert {source.name}: {cause}; check its files, and that {folder} can be written")
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

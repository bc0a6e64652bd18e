"""The ZIP archives that DOCX and EPUB files are."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lxml import etree

from gistline.core.errors import InputError
from gistline.read.limits import MAX_TEXT_BYTES, check_size

_ENCRYPTED_FLAG = 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, etree.XMLSyntaxError, OSError)


class Archive:
    """Unpacks only the parts that are asked for, and no more than the size limit in all."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        # Both formats let a part be named in another letter case than it is stored in.
        self._parts = {part.filename.replace("\\", "/").casefold(): part for part in self._zip.infolist()}
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._parts

    def read(self, names: Iterable[str]) -> Iterator[bytes]:
        parts = [self._find(name) for name in names]
        self._unpacked += sum(part.file_size for part in parts)
        check_size(self._unpacked, MAX_TEXT_BYTES, "unpacked, it")
        for part in parts:
            with self._zip.open(part) as content:
                yield content.read(part.file_size + 1)  # bounded, since the stated size may be false

    def read_xml(self, name: str) -> etree._Element:
        (content,) = self.read([name])
        return etree.fromstring(content, etree.XMLParser(resolve_entities=False, huge_tree=True))

    def _find(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise zipfile.BadZipFile(f"no part named {name}")
        part = self._parts[name.casefold()]
        if part.flag_bits & _ENCRYPTED_FLAG:
            raise InputError("it is encrypted; save a copy without a password")
        return part


@contextmanager
def open_archive(data: bytes, format_name: str) -> Iterator[Archive]:
    try:
        yield Archive(data)
    except InputError:
        raise
    except (*_DAMAGE, ValueError, RecursionError) as error:
        raise InputError(
            f"it is damaged, or not {format_name}; get a whole copy, or save it again"
        ) from error

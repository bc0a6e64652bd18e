"""Files to Documents, and corpora to rows."""

from gistline.read.documents import read, read_bytes

__all__ = ["read", "read_bytes"]

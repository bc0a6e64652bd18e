"""How much a server takes on."""

from dataclasses import dataclass

from gistline.read.limits import MAX_TEXT_BYTES


@dataclass(frozen=True, slots=True)
class Limits:
    body_bytes: int = MAX_TEXT_BYTES
    held_bytes: int = 4 * MAX_TEXT_BYTES  # of all the requests that are not yet answered
    sources: int = 1000  # texts or files in one request
    upload_seconds: float = 300
    short_size: int = 250_000  # characters; a job or a batch of this size takes some tens of milliseconds
    short_waiting: int = 256
    long_waiting: int = 16  # jobs over `short_size`, and likewise those that need a model
    job_seconds: float = 300
    model_seconds: float = 1800

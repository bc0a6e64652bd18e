"""What the server answers, in a form that passes between processes."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Self

from gistline.core.errors import GistlineError, OptionError
from gistline.render.terminal import printable_json

JSON = "application/json"


class RefusalError(GistlineError):
    """A request that the server turns away before the library sees it."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def busy() -> RefusalError:
    return RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")


@dataclass(frozen=True, slots=True)
class Reply:
    body: bytes
    media_type: str = JSON
    status: int = 200

    @classmethod
    def of(cls, value: Any, status: int = 200) -> Self:
        return cls(printable_json(value).encode(), JSON, int(status))

    @classmethod
    def of_error(cls, error: GistlineError) -> Self:
        if isinstance(error, RefusalError):
            status = error.status
        else:
            status = (
                HTTPStatus.BAD_REQUEST if isinstance(error, OptionError) else HTTPStatus.UNPROCESSABLE_ENTITY
            )
        return cls.of({"error": str(error)}, status)

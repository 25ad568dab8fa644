"""Failed calls as exceptions."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import grpc
from google.protobuf import any_pb2
from google.protobuf.message import DecodeError

from kinema import v1
from kinema._arrays import raw_fields


class Error(Exception):
    """A call failed.

    `code` is the name of its gRPC status code, such as "OUT_OF_RANGE". `detail` has all that
    the server said; `field`, `file` and `line` are those of the first of its `errors`.
    """

    def __init__(
        self, message: str, code: str = "UNKNOWN", detail: v1.ErrorDetail | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.detail = v1.ErrorDetail() if detail is None else detail

    @property
    def field(self) -> str | None:
        """The path of the field at fault, such as `nodes[1].parent`."""
        return (self.detail.errors[0].field or None) if self.detail.errors else None

    @property
    def file(self) -> str | None:
        """The file at fault."""
        return (self.detail.errors[0].file or None) if self.detail.errors else None

    @property
    def line(self) -> int | None:
        """The line at fault, counted from 1."""
        return (self.detail.errors[0].line or None) if self.detail.errors else None


class InvalidArgumentError(Error):
    """A scene, edit, query, name or value is wrong."""


class NotFoundError(Error):
    """There is no such session."""


class AlreadyExistsError(Error):
    """The session's name is taken."""


class AbortedError(Error):
    """The revision was not the expected one, a pause came, or the world went non-finite."""


class AccessError(Error):
    """No token allows the call, or the server asked for a file that it may not have."""


class UnavailableError(Error):
    """No server answers, or it was lost and did not come back in time."""


class BatchError(Error):
    """Some sessions of a batch failed, and the others stepped.

    `errors` holds the failures by place in the batch, and the other attributes are the first
    one's. `results` is what the call would have returned, with None or NaN in those places.
    """

    def __init__(
        self, message: str, errors: Mapping[int, Error] | None = None, results: Any = None
    ) -> None:
        self.errors = dict(errors or {})
        self.results = results
        first = next(iter(self.errors.values()), Error(message))
        super().__init__(message, first.code, first.detail)


class SceneWarning(UserWarning):
    """The server repaired or left out part of a scene or an edit."""


_CLASSES: dict[str, type[Error]] = {
    "INVALID_ARGUMENT": InvalidArgumentError,
    "NOT_FOUND": NotFoundError,
    "ALREADY_EXISTS": AlreadyExistsError,
    "ABORTED": AbortedError,
    "UNAUTHENTICATED": AccessError,
    "PERMISSION_DENIED": AccessError,
    "UNAVAILABLE": UnavailableError,
}
_CODE_NAMES: dict[int, str] = {code.value[0]: code.name for code in grpc.StatusCode}


def error_for(code: str, message: str, detail: v1.ErrorDetail | None = None) -> Error:
    return _CLASSES.get(code, Error)(message, code, detail)


def error_of_part(part: v1.Error) -> Error:
    return error_for(_CODE_NAMES.get(part.code, "UNKNOWN"), part.message, part.detail)


def detail_in(status: bytes) -> v1.ErrorDetail:
    """Reads a `google.rpc.Status`, whose class would take another dependency."""
    details_field = 3
    detail = v1.ErrorDetail()
    try:
        for data in raw_fields(status, details_field):
            if any_pb2.Any.FromString(data).Unpack(detail):
                break
    except DecodeError:
        detail.Clear()
    return detail


def drop_made_up_lines(error: Error) -> None:
    """Dictionaries travel as nameless text, whose lines the caller never saw."""
    for diagnostic in error.detail.errors:
        text = _without_made_up_line(diagnostic)
        if text != diagnostic.text:
            error.args = (str(error).replace(diagnostic.text, text),)
            diagnostic.text, diagnostic.line = text, 0


def warn_of(diagnostics: Iterable[v1.Diagnostic]) -> None:
    """Blames the caller of the function that calls this."""
    for diagnostic in diagnostics:
        warnings.warn(_without_made_up_line(diagnostic), SceneWarning, stacklevel=3)


def _without_made_up_line(diagnostic: v1.Diagnostic) -> str:
    if diagnostic.file:
        return diagnostic.text
    return diagnostic.text.removeprefix(f"line {diagnostic.line}: ")

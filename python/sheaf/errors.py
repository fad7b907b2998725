"""The library's errors as exceptions."""

from enum import IntEnum
from typing import Any, NoReturn

from .descriptions import Described, Report, to_report


class Code(IntEnum):
    """sheaf_code, which <sheaf/error.h> explains."""

    MEMORY = 1
    SYSTEM = 2
    USAGE = 3
    NOT_FOUND = 4
    TYPE = 5
    UNRESOLVED = 6
    HOOK = 7
    IN_USE = 8
    DAMAGED = 9
    FOREIGN = 10
    ENCRYPTED = 11
    NEWER_FORMAT = 12
    LIMIT = 13
    CHANGED = 14
    PROTECTED = 15
    UNTRUSTED = 16
    CANCELLED = 17


class Error(Exception):
    """Whatever Sheaf refuses. Its text is the library's message."""

    def __init__(self, message: str, code: int = Code.USAGE, errno: int = 0, report: Report | None = None) -> None:
        super().__init__(message)
        self.code = next((known for known in Code if known == code), code)  # a later library may have more
        self.errno = errno
        self.report = report

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code, self.errno, self.report)


class FieldError(Error, AttributeError):
    """The object has no such field."""


class UnfitError(Error, TypeError, ValueError):
    """A value is of the wrong kind for its field, or out of its type's range."""


class GoneError(Error, ReferenceError):
    """The document is closed, or the object, list or struct is no longer in it."""


class SaveWarning(UserWarning):
    """A save has succeeded, but an attachment or another tool's file is not whole in what it wrote."""


def raise_error(code: int, message: str, errno: int = 0, report: Described | None = None,
                is_about_field: int = False) -> NoReturn:
    kind = UnfitError if code == Code.TYPE else FieldError if code == Code.NOT_FOUND and is_about_field else Error
    raise kind(message, code, errno, to_report(report) if report else None)


def raise_gone(message: str) -> NoReturn:
    raise GoneError(message)


def raise_unfit(message: str) -> NoReturn:
    raise UnfitError(message, Code.TYPE)

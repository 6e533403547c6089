"""What a failed call raises."""

from . import c


class Error(Exception):
    """A call failed, and changed nothing. Its attributes give the cause, as far as it has each."""

    status = "state"
    """The hexa_status, such as "argument", "io" or "diverged"."""
    field = ""
    """The keyword or parameter at fault."""
    reason = ""
    """What is wrong with it."""
    value: float | None = None
    """The number that was refused."""
    index: int | None = None
    """The element at fault."""
    name = ""
    """The name or text at fault."""
    file = ""
    """The file at fault."""
    line: int | None = None
    """The line of that file."""


class ArgumentError(Error, ValueError):
    """A value is out of its range, or passes a stated limit."""


class StaleError(Error, ReferenceError):
    """The object was closed or destroyed, or belongs to another world."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class FormatError(Error, ValueError):
    """A file or a snapshot makes no sense."""


class DivergedError(Error, ArithmeticError):
    """The simulation blew up. Restore the world, or close it."""


_CLASSES: dict[str, type[Error]] = {
    "argument": ArgumentError,
    "limit": ArgumentError,
    "id": StaleError,
    "io": FileError,
    "format": FormatError,
    "snapshot": FormatError,
    "diverged": DivergedError,
}


def check(status: int) -> None:
    """Raises the cause of a status from `hexa.c`, unless it is HEXA_OK."""
    if status == c.HEXA_OK:
        return
    cause = c.hexa_error_last().contents
    word = c.hexa_status(status).name.removeprefix("HEXA_ERROR_").lower()
    error = _CLASSES.get(word, Error)(c.hexa_error_message().decode(errors="replace"))
    error.status = word
    for text in ("field", "reason", "name", "file"):
        setattr(error, text, getattr(cause, text).decode(errors="replace"))
    error.value = cause.value if cause.has_value else None
    error.index = cause.index if cause.index >= 0 else None
    error.line = cause.line or None
    raise error

"""Native objects that cannot be used after they are freed, nor by two threads at once."""

import contextlib
import math
import threading
from collections.abc import Iterator
from typing import Any, TypeVar

from . import c
from ._convert import from_c, output
from .errors import StaleError, check

_Own = TypeVar("_Own", bound="Resource")


class Native:
    """Owns a pointer, and whatever that points at in turn. It is freed with its last reference."""

    def __init__(self, pointer: Any, destroy: Any, needs: Any = None) -> None:
        self.pointer = self._as_parameter_ = pointer
        self.needs = needs
        self._destroy = destroy

    def __del__(self) -> None:
        if self._destroy:
            self._destroy(self.pointer)


class Resource:
    """Something with native memory. `close()` or a `with` block frees that at once."""

    _native: Native | None = None

    def _adopt(self, pointer: Any, destroy: Any, needs: Any = None) -> None:
        self._lock = threading.RLock()
        self._native = Native(pointer, destroy, needs)

    def _share(self) -> Native:
        """For one that never changes. It stays alive for as long as the result is held."""
        native = self._native
        if native is None:
            raise StaleError(f"this {type(self).__name__} is closed")
        return native

    @contextlib.contextmanager
    def _use(self) -> Iterator[Any]:
        """The arguments that name it in a call, for this thread alone."""
        native = self._share()
        with self._lock:
            yield (native,)

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._use() as own:
            check(function(*own, *arguments))

    def _get(self, function: Any, *arguments: Any) -> Any:
        with self._use() as own:
            return from_c(output(function, *own, *arguments))

    def close(self) -> None:
        """Frees it. Any later use raises StaleError."""
        self._native = None

    def __enter__(self: _Own) -> _Own:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied")


def share(value: object, kind: type[Resource], name: str) -> Native:
    """The native object of an argument, which must be of that class."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a hexa.{kind.__name__}, not {type(value).__name__}")
    return value._share()


def pieces(seconds: float, unit: float, most: int) -> Iterator[float]:
    """Cuts a long step into calls of at most `most` equal units, so that Ctrl-C is seen."""
    if not most * unit < seconds < math.inf:
        yield seconds
        return
    count = math.ceil(seconds / unit - 1e-9)
    most = min(most, c.HEXA_MAX_SUBSTEPS)
    for done in range(0, count, most):
        yield min(most, count - done) * (seconds / count)

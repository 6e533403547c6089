"""Between Python's values and the C API's structs. No pointer or count ever comes from a user."""

import ctypes
import difflib
import functools
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import c
from .errors import check

Floats = NDArray[np.float64]
PathLike = str | os.PathLike[str]

_VECTORS = (c.hexa_vec3, c.hexa_quat, c.hexa_gait_velocity, c.hexa_color)
_POINTERS = (ctypes._Pointer, ctypes._CFuncPtr, ctypes.c_void_p)  # type: ignore[attr-defined]


class Pose(NamedTuple):
    """A frame: its origin in metres, and its rotation as a quaternion w, x, y, z.

    Wherever a pose is wanted, three numbers will do for one that is not turned.
    """

    position: Any = (0.0, 0.0, 0.0)
    rotation: Any = (1.0, 0.0, 0.0, 0.0)

    @classmethod
    def from_rpy(cls, position: ArrayLike, roll: float, pitch: float, yaw: float) -> "Pose":
        """A pose that is turned about x, then y, then z, in radians."""
        return cls(np.array(position, float), from_c(c.hexa_quat_from_rpy(roll, pitch, yaw)))

    @property
    def rpy(self) -> Floats:
        """Its roll, pitch and yaw, in radians."""
        return np.array(from_c(c.hexa_quat_to_rpy(to_c(c.hexa_quat, self.rotation))))


class Record(SimpleNamespace):
    """A copy of one of the C API's structs, with the same fields. Its header describes them."""


@functools.cache
def members(enum: Any) -> dict[str, int]:
    """An enum's values by their short names: HEXA_BODY_STATIC is "static"."""
    names = list(enum.__members__)
    start = os.path.commonprefix(names).rfind("_") + 1
    return {name[start:].lower(): int(enum[name]) for name in names}


def choice(enum: Any, value: Any, name: str = "") -> int:
    """The value of an enum that a short name stands for."""
    if not isinstance(value, str):
        return integer(value, name)
    if value not in members(enum):
        raise ValueError(f"{name} must be one of {', '.join(members(enum))}, not {value!r}")
    return members(enum)[value]


def flags(enum: Any, names: str | Iterable[str], name: str) -> int:
    """The bits of an enum that short names stand for."""
    chosen = names.split() if isinstance(names, str) else names
    return functools.reduce(operator.or_, (choice(enum, own, name) for own in chosen), 0)


def integer(value: Any, name: str = "an index", kind: Any = ctypes.c_int) -> int:
    """Refuses what ctypes would cut short."""
    whole = operator.index(value)
    if kind(whole).value != whole:
        raise ValueError(f"{name} is out of range: {whole}")
    return whole


def text(value: PathLike | bytes) -> bytes:
    """A name or a path, for C."""
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a zero character")
    return encoded


def array(value: ArrayLike, shape: tuple[int, ...], name: str, dtype: Any = np.float64) -> Any:
    """A packed array of just that shape, in which -1 is any length."""
    given = np.asarray(value)
    if given.dtype.kind not in ("biuf" if np.dtype(dtype).kind == "f" else "biu") and given.size:
        raise TypeError(f"{name} must hold {np.dtype(dtype)} numbers, not {given.dtype}")
    fits = all(wanted in (-1, own) for wanted, own in zip(shape, given.shape, strict=False))
    if given.ndim != len(shape) or not fits:
        wanted = str(shape).replace("-1", "n")
        raise ValueError(f"{name} must have the shape {wanted}, not {given.shape}")
    if given.size >= 2**31:
        raise ValueError(f"{name} is too large")
    packed = np.require(given, dtype, ["C", "A"])
    if packed.dtype.kind in "iu" and not np.array_equal(packed, given):
        raise ValueError(f"{name} holds a number that is out of range")
    return packed


def pointer(values: Any, kind: Any = ctypes.c_double) -> Any:
    """To the items of a packed array. None is the null pointer.

    It keeps the array alive, and so does any struct that it is put in. NumPy's own does not.
    """
    if values is None:
        return None
    first = kind.from_address(values.ctypes.data)
    first.owner = values
    return ctypes.pointer(first)


def _struct_from(kind: Any, value: Any, name: str, start: Any) -> Any:
    if isinstance(value, kind):
        return value
    if hasattr(value, "_as_struct"):
        return _struct_from(kind, value._as_struct(), name, start)
    if isinstance(value, Mapping | Record):
        return fill(start or kind(), value if isinstance(value, Mapping) else vars(value))
    if kind is c.hexa_pose:
        pose = Pose(*value) if len(value) == 2 else Pose(value)
        return kind(to_c(c.hexa_vec3, pose.position, name), to_c(c.hexa_quat, pose.rotation, name))
    if kind is c.hexa_color and len(value) == 3:
        value = (*value, 1)
    if kind in _VECTORS:
        return kind(*array(value, (len(kind._fields_),), name).tolist())
    raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")


def _fill_array(items: Any, value: Any, name: str, enum: Any) -> Any:
    for index, item in value.items() if isinstance(value, Mapping) else enumerate(value):
        if not 0 <= index < len(items):
            raise ValueError(f"{name} has room for {len(items)}")
        items[index] = to_c(items._type_, item, f"{name}[{index}]", items[index], enum)
    return items


def to_c(kind: Any, value: Any, name: str = "a value", start: Any = None, enum: Any = None) -> Any:
    """A value of a ctypes type. A mapping changes only some fields or items of `start`."""
    if issubclass(kind, ctypes.Structure):
        return _struct_from(kind, value, name, start)
    if issubclass(kind, ctypes.Array):
        return _fill_array(start or kind(), value, name, enum)
    if issubclass(kind, _POINTERS) or name == "cookie":
        raise TypeError(f"{name} cannot be set from Python")
    if kind is ctypes.c_char_p:
        return text(value)
    if isinstance(value, str | bytes) and not enum:
        raise TypeError(f"{name} must be a number, not {value!r}")
    if kind in (ctypes.c_double, ctypes.c_float):
        return float(value)
    if kind is ctypes.c_bool:
        return bool(value)
    return choice(enum, value, name) if enum else integer(value, name, kind)


def fill(struct: Any, values: Mapping[str, Any], own: Iterable[str] = ()) -> Any:
    """Sets fields by name, but for those that are the caller's `own`. Returns the struct."""
    kinds = {name: kind for name, kind in struct._fields_ if name not in own}
    for name, value in values.items():
        if name not in kinds:
            like = difflib.get_close_matches(name, kinds, 1)
            hint = f"; did you mean {like[0]!r}?" if like else f"; it has {', '.join(kinds)}"
            raise TypeError(f"{type(struct).__name__} has no setting {name!r}{hint}")
        if kinds[name] is c.hexa_geometry:
            raise TypeError("geometry must be given on its own")
        enum = struct._enums_.get(name)
        setattr(struct, name, to_c(kinds[name], value, name, getattr(struct, name), enum))
    return struct


def from_c(value: Any, resolve: Callable[[Any], Any] | None = None, enum: Any = None) -> Any:
    """A copy in Python's terms, without pointers. `resolve` turns an id into its object."""
    if isinstance(value, _VECTORS):
        return np.frombuffer(value, np.float64).copy()
    if isinstance(value, c.hexa_pose):
        return Pose(from_c(value.position), from_c(value.rotation))
    if isinstance(value, ctypes.Array):
        return [from_c(item, resolve, enum) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not isinstance(value, ctypes.Structure):
        names = (name for name, own in members(enum).items() if own == value) if enum else ()
        return next(iter(names), value)
    if resolve and type(value).__name__.endswith("_id"):
        return resolve(value)
    fields = (own[0] for own in value._fields_ if not issubclass(own[1], _POINTERS))
    enums = value._enums_
    copies = {name: from_c(getattr(value, name), resolve, enums.get(name)) for name in fields}
    copies.pop("cookie", None)
    return Record(**copies)


def output(function: Any, *arguments: Any) -> Any:
    """Calls a function whose last parameter is its output, and returns that."""
    result = function.argtypes[-1]._type_()
    check(function(*arguments, ctypes.byref(result)))
    return result


def sized_output(function: Any, *arguments: Any, spare: int = 0) -> bytes:
    """The same for one that ends with a buffer, its capacity and the length that it needs."""
    length = output(function, *arguments, None, 0).value
    buffer = ctypes.create_string_buffer(length + spare)
    check(function(*arguments, buffer, len(buffer), None))
    return buffer.raw[:length]


def listed_output(function: Any, *arguments: Any) -> Any:
    """The same for one that ends with an array, its capacity and the count that it needs."""
    items = (function.argtypes[-3]._type_ * output(function, *arguments, None, 0).value)()
    output(function, *arguments, items, len(items))
    return items

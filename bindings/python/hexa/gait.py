"""The gait, which turns a velocity into joint angles. It needs no physics."""

import contextlib
import ctypes
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._convert import (
    Floats,
    PathLike,
    Record,
    array,
    choice,
    fill,
    from_c,
    integer,
    output,
    pointer,
    sized_output,
    text,
    to_c,
)
from .errors import check


class GaitDef:
    """A gait's settings and its servos' wiring, as a gait file holds them. It never changes.

    Get one from `Model.gait()`, `GaitDef.load()` or `tune()`. On its own it is the reference
    robot's, changed by any fields of hexa_gait_def, such as `pattern="wave", step={"lift": 0.04}`.
    """

    def __init__(self, **settings: Any) -> None:
        self._def = fill(c.hexa_gait_def_default(), settings)
        self._map = c.hexa_servo_map_default()
        check(c.hexa_servo_map_from_gait(self._def, self._map))

    @classmethod
    def _of(cls, gait: Any, servo_map: Any) -> "GaitDef":
        made = cls.__new__(cls)
        made._def = c.hexa_gait_def.from_buffer_copy(gait)
        made._map = c.hexa_servo_map.from_buffer_copy(servo_map)
        output(c.hexa_gait_size, made._def)
        check(c.hexa_servo_map_check(made._map))
        return made

    def replace(self, servos: Any = (), **settings: Any) -> "GaitDef":
        """A copy with other settings. `servos` has fields of hexa_servo_output, by joint."""
        copy = GaitDef._of(self._def, self._map)
        return GaitDef._of(fill(copy._def, settings), fill(copy._map, {"servos": servos}))

    def for_protocol(self, protocol: str, first_channel: int = 0) -> "GaitDef":
        """A copy wired with the usual servo of a bus, on channels in the joints' order."""
        kind = output(c.hexa_protocol_from_name, text(protocol))
        copy = self.replace()
        for joint in range(copy._map.count):
            servo = c.hexa_protocol_servo(kind, integer(first_channel + joint))
            servo.offset, servo.sign = copy._map.servos[joint].offset, copy._map.servos[joint].sign
            copy._map.servos[joint] = servo
        return copy.replace()

    @classmethod
    def load(cls, path: PathLike, base: "GaitDef | None" = None) -> "GaitDef":
        """What a gait file gives, over the settings of `base` or of the reference robot."""
        own = (base or cls()).replace()
        check(c.hexa_gait_file_load(text(path), own._def, own._map))
        return own

    @classmethod
    def from_text(cls, file: str) -> "GaitDef":
        """The same from the text of a gait file."""
        own, data = cls(), file.encode()
        check(c.hexa_gait_file_parse(data, len(data), None, own._def, own._map))
        return own

    def to_text(self) -> str:
        """As a gait file."""
        return sized_output(c.hexa_gait_file_format, self._def, self._map, spare=1).decode()

    def save(self, path: PathLike) -> None:
        """Writes a gait file, for `walk --gait-file` and `drive`."""
        check(c.hexa_gait_file_save(self._def, self._map, text(path)))

    def save_c(self, path: PathLike, function: str = "robot_configure") -> None:
        """Writes it as C, for firmware."""
        check(c.hexa_gait_file_save_c(self._def, self._map, text(function), text(path)))

    @property
    def settings(self) -> Record:
        """A copy of its hexa_gait_def."""
        settings: Record = from_c(self._def)
        return settings

    def __reduce__(self) -> Any:
        return GaitDef.from_text, (self.to_text(),)


def gait_def_of(gait: object) -> Any:
    """A pointer to the struct of an argument, or None for the model's own."""
    if gait is not None and not isinstance(gait, GaitDef):
        raise TypeError(f"gait must be a hexa.GaitDef, not {type(gait).__name__}")
    return None if gait is None else ctypes.pointer(gait._def)


class GaitControls:
    """Commands and reads a gait. That of a robot or a copy raises StaleError once that has gone."""

    def __init__(self, find: Callable[[], contextlib.AbstractContextManager[Any]]) -> None:
        self._find = find

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._find() as gait:
            check(function(gait, *arguments))

    def _get(self, function: Any, *arguments: Any) -> Any:
        with self._find() as gait:
            return from_c(output(function, gait, *arguments))

    def set_velocity(self, vx: float = 0, vy: float = 0, wz: float = 0) -> None:
        """Forward and to the left, m/s, and anticlockwise, rad/s. Too much is scaled down."""
        self._call(c.hexa_gait_set_velocity, to_c(c.hexa_gait_velocity, (vx, vy, wz)))

    def top_velocity(self, vx: float = 1, vy: float = 0, wz: float = 0) -> Floats:
        """The greatest multiple of this velocity that it would walk at."""
        direction = to_c(c.hexa_gait_velocity, (vx, vy, wz))
        return np.asarray(self._get(c.hexa_gait_get_top_velocity, direction))

    def set_pattern(self, pattern: str) -> None:
        """Changes to "tripod", "tetrapod", "ripple", "wave" or "classic", without stopping."""
        self._call(c.hexa_gait_set_pattern, choice(c.hexa_pattern, pattern, "pattern"))

    def set_pose(self, pose: Any) -> None:
        """Moves the body to a pose that is given from its standing one."""
        self._call(c.hexa_gait_set_pose, to_c(c.hexa_pose, pose, "pose"))

    def sit(self) -> None:
        """Stops and sits down."""
        self._call(c.hexa_gait_sit)

    def stand(self) -> None:
        """Stands up, and goes on as commanded."""
        self._call(c.hexa_gait_stand)

    def lose_leg(self, leg: int) -> None:
        """Gives a leg up for good, and walks on with the others."""
        self._call(c.hexa_gait_lose_leg, integer(leg))

    def lift_leg(self, leg: int, offset: ArrayLike) -> None:
        """Stops, lifts a leg, and steers its foot to an offset from its home, m."""
        self._call(c.hexa_gait_lift_leg, integer(leg), to_c(c.hexa_vec3, offset, "offset"))

    def lower_leg(self) -> None:
        """Puts a lifted leg down again."""
        self._call(c.hexa_gait_lower_leg)

    @property
    def state(self) -> Record:
        """Its hexa_gait_state: activity, phase, velocity, odometry and stability_margin."""
        state: Record = self._get(c.hexa_gait_get_state)
        return state

    @property
    def angles(self) -> Floats:
        """That it commands, leg by leg and from the body outward, rad."""
        with self._find() as gait:
            angles = np.empty(output(c.hexa_gait_get_state, gait).joint_count)
            check(c.hexa_gait_get_angles(gait, pointer(angles), len(angles)))
        return angles

    def foot(self, leg: int) -> Record:
        """Where a foot is meant to be, and whether it is planted, as in hexa_gait_foot."""
        foot: Record = self._get(c.hexa_gait_get_foot, integer(leg))
        return foot


class Gait(GaitControls):
    """A gait that you step yourself, as on a real robot. It pickles in mid-stride."""

    def __init__(self, definition: GaitDef | None = None) -> None:
        self._definition = definition or GaitDef()
        own = gait_def_of(self._definition)
        size = output(c.hexa_gait_size, own).value
        self._memory = np.zeros(size // 8 + 1)
        self._gait = output(c.hexa_gait_init, self._memory.ctypes.data, size, own)
        self._lock = threading.RLock()
        super().__init__(self._hold)

    @contextlib.contextmanager
    def _hold(self) -> Iterator[Any]:
        with self._lock:
            yield self._gait

    def step(
        self, seconds: float, contacts: ArrayLike | None = None, attitude: ArrayLike | None = None
    ) -> Floats:
        """Advances it and returns its angles. It can be told which feet touch, and a quaternion."""
        senses = c.hexa_gait_senses()
        if contacts is not None:
            touching = array(contacts, (self._definition._def.leg_count,), "contacts", np.bool_)
            fill(senses, {"has_contacts": True, "contacts": touching})
        if attitude is not None:
            fill(senses, {"has_attitude": True, "attitude": attitude})
        self._call(c.hexa_gait_step, float(seconds), senses)
        return self.angles

    def __reduce__(self) -> Any:
        with self._lock:
            return Gait, (self._definition,), (_LAYOUT, self._memory.copy())

    def __setstate__(self, state: tuple[Any, Floats]) -> None:
        if state[0] != _LAYOUT:
            raise ValueError("this Gait was pickled by another version of hexa: pickle its GaitDef")
        self._memory[:] = state[1]


_LAYOUT = (c.HEXA_VERSION_MAJOR, c.HEXA_VERSION_MINOR, c.HEXA_VERSION_PATCH, c.HEXA_GAIT_SIZE(1, 1))

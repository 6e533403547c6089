"""Bodies, their shapes, and multibodies. Vectors are in the world's frame."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._convert import (
    Floats,
    Pose,
    Record,
    array,
    choice,
    fill,
    flags,
    integer,
    output,
    pointer,
    to_c,
)
from .errors import check
from .geometry import Geometry, shape_def

if TYPE_CHECKING:
    from .world import World


class Thing:
    """Something in a world. Once it or its world is gone, any use raises StaleError."""

    _classes: ClassVar[dict[str, type["Thing"]]] = {}
    _kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls._kind = kind
        Thing._classes[f"hexa_{kind}_id"] = cls

    def __init__(self, world: "World", own_id: Any) -> None:
        self.world = world
        self._id = type(own_id).from_buffer_copy(own_id)

    def _as_struct(self) -> Any:
        return self._id

    @contextlib.contextmanager
    def _use(self) -> Iterator[Any]:
        with self.world._use() as world:
            yield (*world, self._id)

    def _call(self, function: Any, *arguments: Any) -> None:
        self.world._call(function, self._id, *arguments)

    def _get(self, function: Any, *arguments: Any) -> Any:
        return self.world._get(function, self._id, *arguments)

    @property
    def exists(self) -> bool:
        """Whether it is still in an open world."""
        if self.world._native is None:
            return False
        with self._use() as own:
            return bool(getattr(c, f"hexa_{self._kind}_exists")(*own))

    def destroy(self) -> None:
        """Removes it from its world, with all that is on it."""
        self._call(getattr(c, f"hexa_{self._kind}_destroy"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return False
        return other.world is self.world and bytes(other._id) == bytes(self._id)

    def __reduce__(self) -> Any:
        return type(self)._from_pickle, (self.world, bytes(self._id))

    @classmethod
    def _from_pickle(cls, world: "World", own_id: bytes) -> "Thing":
        return cls(world, getattr(c, f"hexa_{cls._kind}_id").from_buffer_copy(own_id))

    def __hash__(self) -> int:
        return hash(bytes(self._id))

    def __repr__(self) -> str:
        return f"<hexa.{type(self).__name__} {self._id.id.slot}>"


def vec3(value: ArrayLike, name: str) -> Any:
    """An argument as a hexa_vec3."""
    return to_c(c.hexa_vec3, value, name)


class Shape(Thing, kind="shape"):
    """What a body collides with."""

    @property
    def body(self) -> "Body":
        """The body that carries it."""
        body: Body = self._get(c.hexa_shape_get_body)
        return body

    def set_material(self, **material: float) -> None:
        """Changes any of friction, bounce, stiffness and damping."""
        with self._use() as own:
            self._call(
                c.hexa_shape_set_material,
                fill(output(c.hexa_shape_get_def, *own).material, material),
            )

    def set_filter(self, category: int, mask: int) -> None:
        """Two shapes meet only if each one's mask has a bit of the other's category."""
        bits = fill(c.hexa_filter(), {"category": category, "mask": mask})
        self._call(c.hexa_shape_set_filter, bits)

    def set_color(self, color: ArrayLike) -> None:
        """Red, green, blue and perhaps opacity, each from 0 to 1."""
        self._call(c.hexa_shape_set_color, to_c(c.hexa_color, color, "color"))

    def separation(self, other: "Shape") -> Record:
        """The distance and the nearest points, as in hexa_separation."""
        found: Record = self._get(
            c.hexa_shape_get_separation, to_c(c.hexa_shape_id, other, "other")
        )
        return found


class Body(Thing, kind="body"):
    """A rigid body, a link of a multibody, or a world's own fixed frame."""

    def add_shape(self, geometry: Geometry, **settings: Any) -> Shape:
        """Takes the fields of hexa_shape_def and hexa_material, such as pose and friction."""
        shape: Shape = self._get(c.hexa_shape_create, shape_def(geometry, settings))
        return shape

    @property
    def shapes(self) -> list[Shape]:
        """Those that it carries."""
        return self.world._list(c.hexa_body_get_shapes, self._id)

    @property
    def state(self) -> Record:
        """Its pose, center, linear_velocity, angular_velocity, kind and whether it is asleep."""
        state: Record = self._get(c.hexa_body_get_state)
        return state

    @property
    def pose(self) -> Pose:
        """Its frame. Setting that moves it at once."""
        pose: Pose = self._get(c.hexa_body_get_pose)
        return pose

    @pose.setter
    def pose(self, pose: Any) -> None:
        self._call(c.hexa_body_set_pose, to_c(c.hexa_pose, pose, "pose"))

    @property
    def mass(self) -> Record:
        """Its mass, center and inertia, in its own frame."""
        mass: Record = self._get(c.hexa_body_get_mass)
        return mass

    @property
    def contact_force(self) -> Floats:
        """The sum of its contacts' forces in the last substep, N."""
        return np.asarray(self._get(c.hexa_body_get_contact_force))

    def set_velocity(self, linear: ArrayLike, angular: ArrayLike = (0, 0, 0)) -> None:
        """That of its centre of mass, m/s, and its spin, rad/s."""
        self._call(c.hexa_body_set_velocity, vec3(linear, "linear"), vec3(angular, "angular"))

    def set_target(self, pose: Any) -> None:
        """Makes a kinematic body move steadily to a pose over the next step."""
        self._call(c.hexa_body_set_target, to_c(c.hexa_pose, pose, "pose"))
        self.world._in_one_call = True

    def set_kind(self, kind: str) -> None:
        """Makes it "dynamic", "kinematic" or "static"."""
        self._call(c.hexa_body_set_kind, choice(c.hexa_body_kind, kind, "kind"))

    def set_locks(self, locks: str) -> None:
        """The world's axes that it may not move along or about, such as "y turn_x turn_z"."""
        self._call(c.hexa_body_set_locks, flags(c.hexa_body_lock, locks, "locks"))

    def set_enabled(self, enabled: bool) -> None:
        """A disabled body stays where it is, and nothing touches it."""
        self._call(c.hexa_body_set_enabled, bool(enabled))

    def apply_force(self, force: ArrayLike, at: ArrayLike | None = None) -> None:
        """Pushes it through the whole of the next step, N, at a point or its centre of mass."""
        if at is not None:
            self.apply_torque(
                np.cross(array(at, (3,), "at") - self.state.center, np.asarray(force))
            )
        self.world._load(c.hexa_body_apply_force, self._id, vec3(force, "force"))

    def apply_torque(self, torque: ArrayLike) -> None:
        """Twists it through the whole of the next step, N m."""
        self.world._load(c.hexa_body_apply_torque, self._id, vec3(torque, "torque"))

    def apply_impulse(self, impulse: ArrayLike, at: ArrayLike | None = None) -> None:
        """Strikes it in the next step, N s, at a point or its centre of mass."""
        point = vec3(self.state.center if at is None else at, "at")
        self._call(c.hexa_body_apply_impulse_at, vec3(impulse, "impulse"), point)
        self.world._in_one_call = True

    def wake(self) -> None:
        """Wakes it and all that it touches."""
        self._call(c.hexa_body_wake)


class Multibody(Thing, kind="multibody"):
    """A tree of links on servoed joints. Link 0 is the base, and joint j carries link j + 1."""

    @property
    def joint_count(self) -> int:
        """One fewer than its links."""
        return int(self._get(c.hexa_multibody_get_info).joint_count)

    def link(self, index: int) -> Body:
        """A link, as a body."""
        link: Body = self._get(c.hexa_multibody_get_link, integer(index))
        return link

    def _read(self, field: str) -> Floats:
        states = (c.hexa_servo_state * self.joint_count)()
        self._call(c.hexa_multibody_get_servo_states, states, len(states))
        return np.array([getattr(state, field) for state in states])

    @property
    def angles(self) -> Floats:
        """Of every joint, rad or m."""
        return self._read("angle")

    @property
    def speeds(self) -> Floats:
        """Of every joint, rad/s or m/s."""
        return self._read("speed")

    @property
    def torques(self) -> Floats:
        """That every servo gave in the last substep, N m or N."""
        return self._read("torque")

    @property
    def imu(self) -> Record:
        """The base's attitude, angular_velocity and acceleration, as an IMU reads them."""
        reading: Record = self._get(c.hexa_multibody_get_imu)
        return reading

    def servo_state(self, joint: int) -> Record:
        """All of one joint's hexa_servo_state, such as its peak_torque and work."""
        state: Record = self._get(c.hexa_multibody_get_servo_state, integer(joint))
        return state

    def set_servo(self, joint: int, **settings: float) -> None:
        """Changes fields of a joint's hexa_servo, such as kp and max_torque."""
        with self._use() as own:
            servo = fill(output(c.hexa_multibody_get_servo, *own, integer(joint)), settings)
            check(c.hexa_multibody_set_servo(*own, joint, servo))

    def command(self, commands: ArrayLike, mode: str = "position") -> None:
        """Tells every servo its "position", "velocity" or "torque"."""
        own = array(commands, (self.joint_count,), "commands")
        kind = choice(c.hexa_servo_mode, mode, "mode")
        self._call(c.hexa_multibody_set_commands, kind, pointer(own), len(own))

    def reset(self, pose: Any, angles: ArrayLike | None = None) -> None:
        """Puts it at rest with its base at a pose, holding these angles or its first ones."""
        count = self.joint_count
        own = None if angles is None else array(angles, (count,), "angles")
        self._call(c.hexa_multibody_reset, to_c(c.hexa_pose, pose, "pose"), pointer(own), count)

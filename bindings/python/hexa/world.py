"""A world: what is in it, stepping it, and asking what is where."""

import ctypes
import itertools
import math
from typing import Any, TypeVar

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
    listed_output,
    output,
    pointer,
    sized_output,
    text,
    to_c,
)
from ._resource import Resource, pieces, share
from .bodies import Body, Multibody, Shape, Thing, vec3
from .cars import Vehicle
from .errors import StaleError, check
from .gait import GaitDef, gait_def_of
from .geometry import Geometry, form_of
from .joints import Joint, fill_joint
from .model import Actuator, Mechanism, Model, actuator_of
from .policy import Policy
from .robot import Robot
from .terrain import Terrain

_SUBSTEPS_IN_A_CALL = 200
_serials = itertools.count()
_Thing = TypeVar("_Thing", bound=Thing)


class World(Resource):
    """Bodies, joints and robots under physics.

    It takes the fields of hexa_world_def, such as gravity and max_substep. With `floor` it starts
    with the plane z = 0. Threads may share one, and then take turns.
    """

    def __init__(self, floor: bool = False, **settings: Any) -> None:
        own = fill(c.hexa_world_def_default(), settings)
        self._start(output(c.hexa_world_create, own))
        if floor:
            self.ground.add_shape(Geometry.plane())

    def _start(self, native: Any) -> "World":
        self._adopt(native, c.hexa_world_destroy)
        self._serial = next(_serials)
        self._loads: list[tuple[Any, ...]] = []
        self._in_one_call = False  # something is spread over the whole of the next step
        self._earlier_events: list[Record] = []
        return self

    @classmethod
    def load(cls, path: PathLike) -> "World":
        """From a file that `save` wrote, on any machine. It goes on bit for bit."""
        return cls.__new__(cls)._start(output(c.hexa_world_load, text(path)))

    @classmethod
    def from_bytes(cls, saved: bytes) -> "World":
        """The same from what `to_bytes` gave."""
        own = bytes(memoryview(saved))
        return cls.__new__(cls)._start(output(c.hexa_world_load_bytes, own, len(own)))

    def save(self, path: PathLike) -> None:
        """Writes all that is in it to a file. A failure leaves an older file as it was."""
        self._call(c.hexa_world_save, text(path))

    def to_bytes(self) -> bytes:
        """As a saved file, for `from_bytes` and `roll_back`."""
        with self._use() as own:
            return sized_output(c.hexa_world_save_bytes, *own)

    def roll_back(self, saved: bytes) -> None:
        """Returns to what `to_bytes` gave, whatever has been added or destroyed since."""
        own = bytes(memoryview(saved))
        self._call(c.hexa_world_roll_back, own, len(own))
        self._loads, self._earlier_events = [], []

    def __reduce__(self) -> Any:
        return type(self).from_bytes, (self.to_bytes(),)

    def find(self, thing: _Thing) -> _Thing:
        """Its own copy of a body or other thing from the world whose save it holds."""
        with self._use() as own:
            found = type(thing)(self, type(thing._id)(c.hexa_world_adopt_id(*own, thing._id.id)))
        if not found.exists:
            raise StaleError(f"this world has no copy of {thing!r}")
        return found

    def _resolve(self, own_id: Any) -> Thing | None:
        kind = Thing._classes[type(own_id).__name__]
        return kind(self, own_id) if own_id.id.generation else None

    def _get(self, function: Any, *arguments: Any) -> Any:
        with self._use() as own:
            return from_c(output(function, *own, *arguments), self._resolve)

    def _list(self, function: Any, *arguments: Any) -> list[Any]:
        with self._use() as own:
            return list(from_c(listed_output(function, *own, *arguments), self._resolve))

    def _load(self, function: Any, *arguments: Any) -> None:
        self._call(function, *arguments)
        self._loads.append((function, *arguments))

    @property
    def ground(self) -> Body:
        """The world's own fixed frame, to add shapes or joints to."""
        return Body(self, c.HEXA_BODY_WORLD)

    def configure(self, **settings: Any) -> None:
        """Changes any of the settings that it was made with."""
        with self._use() as own:
            check(c.hexa_world_set_def(*own, fill(output(c.hexa_world_get_def, *own), settings)))

    def add_body(self, geometry: Geometry | None = None, **settings: Any) -> Body:
        """Takes the fields of hexa_body_def, such as pose and kind, and perhaps a first shape.

        With a geometry, `mass` may be a number of kilograms.
        """
        mass = settings.pop("mass") if isinstance(settings.get("mass"), int | float) else None
        own = fill(c.hexa_body_def_default(), {"mass_from_shapes": "mass" not in settings})
        body: Body = self._get(c.hexa_body_create, fill(own, settings))
        try:
            if geometry is not None:
                body.add_shape(geometry)
            if mass is not None:
                now = to_c(c.hexa_mass, body.mass)
                body._call(c.hexa_body_set_mass, c.hexa_mass_scale(now, mass / now.mass))
        except Exception:
            body.destroy()
            raise
        return body

    def add_terrain(self, terrain: Terrain) -> Shape:
        """Adds a terrain as fixed ground."""
        native = share(terrain, Terrain, "terrain")
        own = output(c.hexa_terrain_get_shape, native)
        shape: Shape = self._get(c.hexa_shape_create, c.HEXA_BODY_WORLD, own)
        return shape

    def add_joint(
        self,
        kind: str,
        a: Body,
        b: Body,
        anchor: ArrayLike,
        axis: ArrayLike = (1, 0, 0),
        **settings: Any,
    ) -> Joint:
        """Adds a "ball", "hinge", "slider", "fixed" or "d6" joint, at a point of the world.

        It takes the fields of hexa_joint_def or hexa_d6_def, and of hexa_joint_base. A 6-DoF joint
        starts locked. Free its axes by name: `twist="free"`, `x={"motion": "limited", "upper": 1}`.
        """
        ends = to_c(c.hexa_body_id, a, "a"), to_c(c.hexa_body_id, b, "b")
        frame = vec3(anchor, "anchor"), vec3(axis, "axis")
        if kind == "d6":
            own = fill_joint(c.hexa_d6_def_hinge(*ends, *frame), {"twist": "locked"})
        else:
            own = c.hexa_joint_def_make(choice(c.hexa_joint_kind, kind, "kind"), *ends, *frame)
        create = c.hexa_d6_create if kind == "d6" else c.hexa_joint_create
        joint: Joint = self._get(create, fill_joint(own, settings))
        return joint

    def add_rope(
        self, a: Body, b: Body, on_a: ArrayLike, on_b: ArrayLike, length: float, **settings: Any
    ) -> Joint:
        """Adds a weightless rope between two points of the world. It is a 6-DoF joint."""
        ends = to_c(c.hexa_body_id, a, "a"), to_c(c.hexa_body_id, b, "b")
        own = c.hexa_d6_def_rope(*ends, vec3(on_a, "on_a"), vec3(on_b, "on_b"), float(length))
        joint: Joint = self._get(c.hexa_d6_create, fill_joint(own, settings))
        return joint

    def add_multibody(self, mechanism: Mechanism, **settings: Any) -> Multibody:
        """Spawns a mechanism, with fields of hexa_multibody_def such as pose and self_collision."""
        native = share(mechanism, Mechanism, "mechanism")
        own = fill(output(c.hexa_mechanism_get_multibody_def, native), settings, ["link_count"])
        multibody: Multibody = self._get(c.hexa_multibody_create, own)
        return multibody

    def add_robot(
        self,
        model: Model,
        gait: GaitDef | None = None,
        servo: Actuator | str | None = None,
        policy: Policy | None = None,
        **settings: Any,
    ) -> Robot:
        """Spawns a robot that a gait or a policy walks. It takes the fields of hexa_robot_def."""
        native = share(model, Model, "model")
        brain = None if policy is None else share(policy, Policy, "policy")
        own = fill(c.hexa_robot_def_default(), settings)
        own.model, own.policy = native.pointer, brain.pointer if brain else None
        own.gait, own.actuator = gait_def_of(gait), actuator_of(servo)
        robot: Robot = self._get(c.hexa_robot_create, own)
        return robot

    def add_vehicle(self, scale: float = 1, **settings: Any) -> Vehicle:
        """Adds a car that is `scale` times a saloon, with the fields of hexa_vehicle_def."""
        own = c.hexa_vehicle_def_scale(c.hexa_vehicle_def_default(), float(scale))
        vehicle: Vehicle = self._get(c.hexa_vehicle_create, fill(own, settings))
        return vehicle

    def step(self, seconds: float) -> None:
        """Advances it. Other threads run meanwhile, and Ctrl-C cuts a long step short."""
        with self._use() as own:
            substep = output(c.hexa_world_get_def, *own).max_substep
            most = c.HEXA_MAX_SUBSTEPS if self._in_one_call else _SUBSTEPS_IN_A_CALL
            for index, piece in enumerate(pieces(float(seconds), substep, most)):
                if index == 0:
                    check(c.hexa_world_step(*own, piece))
                    if piece == 0:
                        return
                    loads, self._loads, self._earlier_events = self._loads, [], []
                    self._in_one_call = False
                    continue
                self._earlier_events = self.events
                for function, *arguments in loads:
                    function(*own, *arguments)  # a body that has gone since takes none
                check(c.hexa_world_step(*own, piece))

    @property
    def time(self) -> float:
        """Simulated so far, s."""
        with self._use() as own:
            return float(output(c.hexa_world_get_stats, *own).time)

    @property
    def stats(self) -> Record:
        """Counts of what it holds and does, as in hexa_world_stats."""
        stats: Record = self._get(c.hexa_world_get_stats)
        return stats

    @property
    def divergence(self) -> Record:
        """After a DivergedError, the `body` at fault, the `cause` and the `time`."""
        divergence: Record = self._get(c.hexa_world_get_divergence)
        return divergence

    @property
    def events(self) -> list[Record]:
        """What happened in the last step, as in hexa_event. A kind is such as "contact_begin"."""
        with self._use() as own:
            first = ctypes.POINTER(c.hexa_event)()
            count = output(c.hexa_world_get_events, *own, ctypes.byref(first)).value
            return self._earlier_events + [from_c(first[i], self._resolve) for i in range(count)]

    @property
    def contacts(self) -> list[Record]:
        """Those of the last substep, as in hexa_contact."""
        return self._list(c.hexa_world_get_contacts)

    @property
    def bodies(self) -> list[Body]:
        """All its bodies, with the links of multibodies and the parts of vehicles."""
        return self._list(c.hexa_world_get_bodies)

    @property
    def shapes(self) -> list[Shape]:
        """All its shapes."""
        return self._list(c.hexa_world_get_shapes)

    @property
    def joints(self) -> list[Joint]:
        """All its joints, with those of vehicles."""
        return self._list(c.hexa_world_get_joints)

    @property
    def multibodies(self) -> list[Multibody]:
        """All its multibodies, with those of robots."""
        return self._list(c.hexa_world_get_multibodies)

    @property
    def robots(self) -> list[Robot]:
        """All its robots."""
        return self._list(c.hexa_world_get_robots)

    @property
    def vehicles(self) -> list[Vehicle]:
        """All its vehicles."""
        return self._list(c.hexa_world_get_vehicles)

    def snapshot(self) -> bytes:
        """All that changes as it runs, to rewind to quickly. To store it, see `save`."""
        with self._use() as own:
            buffer = ctypes.create_string_buffer(output(c.hexa_world_get_snapshot_size, *own).value)
            size = output(c.hexa_world_save_snapshot, *own, buffer, len(buffer)).value
        return buffer.raw[:size]

    def restore(self, snapshot: bytes) -> None:
        """Returns to a snapshot, from which it goes on bit for bit."""
        own = bytes(memoryview(snapshot))
        self._call(c.hexa_world_restore_snapshot, own, len(own))
        self._loads, self._earlier_events = [], []

    def cast_ray(
        self, origin: ArrayLike, direction: ArrayLike, max_distance: float = math.inf, **query: Any
    ) -> Record | None:
        """The nearest hit, as in hexa_ray_hit. Each query takes mask, sensors and ignore."""
        ray = vec3(origin, "origin"), vec3(direction, "direction"), float(max_distance)
        hit: Record = self._get(c.hexa_world_cast_ray, *ray, _query(query))
        return hit if hit.found else None

    def cast_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: float = math.inf,
        **query: Any,
    ) -> Floats:
        """The distance to each ray's nearest hit, or infinity."""
        starts = array(origins, (-1, 3), "origins")
        ways = array(directions, starts.shape, "directions")
        rays = np.column_stack([starts, ways, np.full(len(starts), float(max_distance))])
        hits = (c.hexa_ray_hit * len(rays))()
        packed = pointer(np.ascontiguousarray(rays), c.hexa_ray)
        self._call(c.hexa_world_cast_rays, packed, len(rays), _query(query), hits)
        return np.array([hit.distance if hit.found else math.inf for hit in hits])

    def cast_shape(
        self,
        geometry: Geometry,
        pose: Any,
        direction: ArrayLike,
        max_distance: float = math.inf,
        **query: Any,
    ) -> Record | None:
        """The first shape that a solid meets as it moves."""
        way = vec3(direction, "direction"), float(max_distance)
        hit: Record = self._get(
            c.hexa_world_cast_shape, *_solid(geometry, pose), *way, _query(query)
        )
        return hit if hit.found else None

    def find_nearest(
        self, geometry: Geometry, pose: Any, max_distance: float = math.inf, **query: Any
    ) -> Record | None:
        """The shape that is nearest to a solid, as in hexa_nearest."""
        solid = _solid(geometry, pose)
        own: Record = self._get(
            c.hexa_world_find_nearest, *solid, float(max_distance), _query(query)
        )
        return own if own.found else None

    def find_overlaps(self, geometry: Geometry, pose: Any, **query: Any) -> list[Shape]:
        """The shapes that overlap a solid."""
        return self._list(c.hexa_world_find_overlaps, *_solid(geometry, pose), _query(query))


def _query(settings: dict[str, Any]) -> Any:
    return fill(c.hexa_query_def_default(), settings)


def _solid(geometry: Geometry, pose: Any) -> tuple[Any, Any]:
    return form_of(geometry), to_c(c.hexa_pose, pose, "pose")

"""Many copies of one robot, stepped together in vector lanes and threads."""

import contextlib
import ctypes
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import c
from ._convert import (
    Floats,
    Record,
    array,
    fill,
    flags,
    integer,
    output,
    pointer,
    sized_output,
    to_c,
)
from ._resource import Resource, pieces, share
from .errors import check
from .gait import GaitControls, GaitDef, gait_def_of
from .geometry import Geometry, shape_def
from .model import Actuator, Mechanism, Model, actuator_of
from .terrain import Terrain

_COPY_SUBSTEPS_IN_A_CALL = 200_000

_STATE = np.dtype(
    {
        "names": ["position", "rotation"] + [own[0] for own in c.hexa_copy_state._fields_[1:]],
        "formats": ["3f8", "4f8"]
        + ["3f8" if own[1] is c.hexa_vec3 else own[1] for own in c.hexa_copy_state._fields_[1:]],
        "offsets": [0, c.hexa_pose.rotation.offset]
        + [getattr(c.hexa_copy_state, own[0]).offset for own in c.hexa_copy_state._fields_[1:]],
        "itemsize": ctypes.sizeof(c.hexa_copy_state),
    }
)


def _ground_of(ground: Terrain | Geometry | None) -> tuple[Any, int, Any]:
    """A pointer to its shapes, their number, and what must outlast the call."""
    if ground is None:
        return None, 0, None
    if isinstance(ground, Terrain):
        native = ground._share()
        return ctypes.pointer(output(c.hexa_terrain_get_shape, native)), 1, native
    return ctypes.pointer(shape_def(ground, {})), 1, ground


class BatchReader(Resource):
    """What can be read of a batch. Every array has a row for each copy."""

    info: Record
    """Its copy_count, joint_count, leg_count, lanes and thread_count."""

    @property
    def states(self) -> "np.recarray[Any, Any]":
        """Each base's position and rotation, and the rest of hexa_copy_state, by name."""
        states = np.zeros(self.info.copy_count, _STATE)
        self._call(c.hexa_batch_get_states, pointer(states, c.hexa_copy_state), len(states))
        return states.view(np.recarray)

    @property
    def foot_forces(self) -> Floats:
        """On each leg's last link, in the world, N."""
        forces = np.zeros((self.info.copy_count, self.info.leg_count, 3))
        self._call(c.hexa_batch_get_foot_forces, pointer(forces, c.hexa_vec3), forces.size // 3)
        return forces

    def observe(
        self,
        parts: str | Iterable[str] = "gravity velocity spin angles speeds",
        scan_points: ArrayLike | None = None,
        out: NDArray[Any] | None = None,
        dtype: Any = np.float64,
    ) -> NDArray[Any]:
        """Rows of the parts that hexa_observation_part names, in the order that it lists them.

        "heights" are measured at `scan_points`: x ahead of the base and y to its left. The rows are
        written straight into `out`, if that is given.
        """
        own = c.hexa_observation_def_default()
        own.parts = flags(c.hexa_observation_part, parts, "parts")
        if scan_points is not None:
            points = np.pad(array(scan_points, (-1, 2), "scan_points"), ((0, 0), (0, 1)))
            own.scan_points, own.scan_count = pointer(points, c.hexa_vec3), len(points)
        shape = self.info.copy_count, self._get(c.hexa_batch_get_observation_size, own).value
        rows = np.empty(shape, dtype) if out is None else out
        if not isinstance(rows, np.ndarray) or rows.dtype not in (np.float32, np.float64):
            raise TypeError("observations go in an array of float32 or float64")
        if rows.shape != shape or not rows.flags.carray:
            raise ValueError(f"out must be packed, writable and of the shape {shape}")
        single = rows.dtype == np.float32
        function = c.hexa_batch_observe_floats if single else c.hexa_batch_observe
        packed = pointer(rows, ctypes.c_float if single else ctypes.c_double)
        self._call(function, own, packed, integer(rows.size, "the rows' size"))
        return rows


class Batch(BatchReader):
    """Copies of a robot, each alone on its own ground. See docs/batch.md.

    It takes the fields of hexa_batch_def, such as thread_count, control and self_collision. With a
    `ground`, `whole_body` is on unless you say otherwise.
    """

    def __init__(
        self,
        robot: Model | Mechanism,
        copies: int = 1,
        servo: Actuator | str | None = None,
        ground: Terrain | Geometry | None = None,
        **settings: Any,
    ) -> None:
        settings = {"copy_count": copies, "whole_body": ground is not None, **settings}
        own = fill(c.hexa_batch_def_default(), settings, ["ground_count"])
        native = share(robot, Mechanism if isinstance(robot, Mechanism) else Model, "robot")
        setattr(own, "mechanism" if isinstance(robot, Mechanism) else "model", native.pointer)
        own.ground, own.ground_count, _kept = _ground_of(ground)
        own.actuator = actuator_of(servo)
        self._adopt(output(c.hexa_batch_create, own), c.hexa_batch_destroy)
        self.info = self._get(c.hexa_batch_get_info)
        self._substep = float(own.max_substep)
        gaits = own.control == c.HEXA_BATCH_GAITS
        self._tick = max(1 / own.tick_rate, self._substep) if gaits else self._substep

    def set_ground(self, ground: Terrain | Geometry | None) -> None:
        """Replaces the ground, and resets every copy."""
        shapes, count, _kept = _ground_of(ground)
        self._call(c.hexa_batch_set_ground, shapes, count)

    def reset(
        self,
        copies: ArrayLike | None = None,
        angles: ArrayLike | None = None,
        speeds: ArrayLike | None = None,
        joints: Any = None,
        gait: GaitDef | None = None,
        **settings: Any,
    ) -> None:
        """Starts copies afresh: one, a list, those that a mask marks, or all.

        It takes the fields of hexa_copy_def, such as pose and mass_scale. `joints` has fields of
        hexa_joint_variation, by joint: `{3: {"max_torque": -1}}`.
        """
        count = self.info.joint_count
        own = fill(c.hexa_copy_def_default(), settings)
        own.angles = None if angles is None else pointer(array(angles, (count,), "angles"))
        own.speeds = None if speeds is None else pointer(array(speeds, (count,), "speeds"))
        if joints is not None:
            own.joints = to_c(c.hexa_joint_variation * count, joints, "joints")
        own.gait = gait_def_of(gait)
        chosen = np.arange(self.info.copy_count)
        if copies is not None:
            given = np.atleast_1d(np.asarray(copies))
            chosen = chosen[given] if given.dtype == np.bool_ else given
        listed = array(chosen, (-1,), "copies", np.intc)
        defs = (c.hexa_copy_def * len(listed)).from_buffer_copy(bytes(own) * len(listed))
        self._call(c.hexa_batch_reset_many, pointer(listed, ctypes.c_int), defs, len(listed))

    def step(
        self,
        seconds: float,
        commands: ArrayLike | None = None,
        forces: ArrayLike | None = None,
        torques: ArrayLike | None = None,
    ) -> None:
        """Advances every copy. Commands hold until the next; pushes last this step."""
        copies, joints = self.info.copy_count, self.info.joint_count
        own = c.hexa_batch_input(command_count=copies * joints, push_count=copies)
        if commands is not None:
            own.commands = pointer(array(commands, (copies, joints), "commands"))
        for name, push in (("forces", forces), ("torques", torques)):
            if push is not None:
                setattr(own, name, pointer(array(push, (copies, 3), name), c.hexa_vec3))
        substeps = _COPY_SUBSTEPS_IN_A_CALL * self.info.lanes / (16 * copies)
        most = max(int(substeps * self._substep / self._tick), 4)
        with self._use() as batch:
            for piece in pieces(float(seconds), self._tick, min(most, 1000)):
                check(c.hexa_batch_step(*batch, piece, own))
                own.commands = None

    def clone(self, source: int, first: int = 0, count: int | None = None) -> None:
        """Makes copies, from `first` on, the same as `source`, bit for bit."""
        count = self.info.copy_count - first if count is None else count
        self._call(c.hexa_batch_clone, integer(source), integer(first), integer(count))

    def save_copy(self, copy: int) -> bytes:
        """All that a copy is, for `restore_copy()` here or in a batch like this one."""
        with self._use() as own:
            return sized_output(c.hexa_batch_save_copy, *own, integer(copy))

    def restore_copy(self, copy: int, saved: bytes) -> None:
        """Makes a copy what was saved."""
        own = bytes(memoryview(saved))
        self._call(c.hexa_batch_restore_copy, integer(copy), own, len(own))

    def gait(self, copy: int) -> GaitControls:
        """A copy's gait, under `control="gaits"`."""

        @contextlib.contextmanager
        def find() -> Iterator[Any]:
            with self._use() as own:
                yield output(c.hexa_batch_get_gait, *own, integer(copy))

        return GaitControls(find)

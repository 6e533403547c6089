"""A robot in a world."""

import contextlib
from collections.abc import Iterator
from typing import Any

from . import c
from ._convert import Pose, Record, from_c, output, to_c
from .bodies import Multibody, Thing
from .gait import GaitControls


class Robot(Thing, kind="robot"):
    """A multibody whose servos a gait or a policy drives as the world steps."""

    def set_velocity(self, vx: float = 0, vy: float = 0, wz: float = 0) -> None:
        """Forward and to the left, m/s, and anticlockwise, rad/s."""
        self._call(c.hexa_robot_set_velocity, to_c(c.hexa_gait_velocity, (vx, vy, wz)))

    def reset(self, pose: Any = (0, 0, 0)) -> None:
        """Stands it still, on the ground at a pose."""
        self._call(c.hexa_robot_reset, to_c(c.hexa_pose, pose, "pose"))

    @property
    def state(self) -> Record:
        """Its pose, linear_velocity, angular_velocity, feet's contacts, and whether it fell."""
        state: Record = self._get(c.hexa_robot_get_state)
        del state.contacts[self.gait.state.leg_count :]
        return state

    @property
    def pose(self) -> Pose:
        """Of its base."""
        return self.multibody.link(0).pose

    @property
    def multibody(self) -> Multibody:
        """Its links and servos."""
        multibody: Multibody = self._get(c.hexa_robot_get_multibody)
        return multibody

    @contextlib.contextmanager
    def _find_gait(self) -> Iterator[Any]:
        with self._use() as own:
            yield output(c.hexa_robot_get_gait, *own)

    @property
    def gait(self) -> GaitControls:
        """Its gait, which the world steps."""
        return GaitControls(self._find_gait)

    @property
    def watch(self) -> Record:
        """What it has found wrong, as in hexa_watch_state."""
        with self._use() as own:
            watch = output(c.hexa_robot_get_watch, *own)
            state: Record = from_c(output(c.hexa_watch_get_state, watch))
        return state

"""Joints between bodies."""

from collections.abc import Mapping
from typing import Any

from . import c
from ._convert import Record, choice, fill, output, to_c
from .bodies import Thing
from .errors import check

_BASE_FIELDS = [field[0] for field in c.hexa_joint_base._fields_]


def fill_joint(joint_def: Any, settings: Mapping[str, Any]) -> Any:
    """The fields of hexa_joint_base, and a 6-DoF joint's axes, may be given directly."""
    axes = ("x", "y", "z", "twist", "swing_y", "swing_z") if hasattr(joint_def, "axes") else ()
    for name, value in settings.items():
        if name in axes:
            own = {"motion": value} if isinstance(value, str) else value
            fill(joint_def, {"axes": {axes.index(name): own}})
        else:
            fill(joint_def.base if name in _BASE_FIELDS else joint_def, {name: value})
    return joint_def


class Joint(Thing, kind="joint"):
    """A ball, hinge, slider, fixed or 6-DoF joint. For a turning axis, read rad for m."""

    @property
    def state(self) -> Record:
        """Its hexa_joint_state: position, velocity, loads, and whether it is broken."""
        state: Record = self._get(c.hexa_joint_get_state)
        return state

    def configure(self, **settings: Any) -> None:
        """Changes any setting that it was made with, but its kind and its bodies."""
        six = self.state.kind == "d6"
        with self._use() as own:
            now = output(c.hexa_d6_get_def if six else c.hexa_joint_get_def, *own)
            change = c.hexa_d6_set_def if six else c.hexa_joint_set_def
            check(change(*own, fill_joint(now, settings)))

    def set_motor(self, velocity: float, max_force: float) -> None:
        """Drives a hinge or a slider at a velocity, with up to that force."""
        self._call(c.hexa_joint_set_motor, float(velocity), float(max_force))

    def set_force(self, force: float) -> None:
        """Pushes along a hinge or a slider until this is called again."""
        self._call(c.hexa_joint_set_force, float(force))

    def set_target(self, axis: str, position: float, velocity: float = 0) -> None:
        """Aims the drive of a 6-DoF joint's axis, such as "x" or "twist"."""
        index = choice(c.hexa_d6_axis, axis, "axis")
        self._call(c.hexa_d6_set_target, index, float(position), float(velocity))

    def set_target_pose(self, pose: Any) -> None:
        """Aims all of a 6-DoF joint's drives, at a pose of B's frame in A's."""
        self._call(c.hexa_d6_set_target_pose, to_c(c.hexa_pose, pose, "pose"))

    def set_winch(self, speed: float) -> None:
        """Pays a rope out, or with a negative speed hauls it in, m/s."""
        self._call(c.hexa_d6_set_winch, float(speed))

"""Robots' descriptions, and real servos."""

import ctypes
import itertools
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import c
from ._convert import (
    Floats,
    PathLike,
    Record,
    choice,
    fill,
    from_c,
    integer,
    output,
    sized_output,
    text,
)
from ._resource import Resource
from .errors import FormatError
from .gait import GaitDef


class Actuator:
    """A real servo: a preset such as "mg996r", changed by any fields of hexa_actuator."""

    def __init__(self, name: str | None = None, **settings: Any) -> None:
        own = output(c.hexa_actuator_from_name, text(name)) if name else c.hexa_actuator_default()
        self._struct = fill(own, settings)

    @property
    def settings(self) -> Record:
        """Its figures."""
        settings: Record = from_c(self._struct)
        return settings

    @staticmethod
    def names() -> list[str]:
        """Of the presets."""
        names = (c.hexa_actuator_name(index).decode() for index in itertools.count())
        return list(itertools.takewhile(bool, names))


def actuator_of(servo: object) -> Any:
    """A pointer to the struct of an argument, or None for ideal servos."""
    if servo is None or servo == "ideal":
        return None
    if not isinstance(servo, Actuator | str):
        raise TypeError(f"servo must be a name or a hexa.Actuator, not {type(servo).__name__}")
    return ctypes.pointer((Actuator(servo) if isinstance(servo, str) else servo)._struct)


def _servo_override(joint: str | None, settings: Mapping[str, float]) -> Any:
    if ("lower" in settings) != ("upper" in settings):
        raise ValueError("a servo's lower and upper must be given together")
    own = c.hexa_servo_override(None if joint is None else text(joint))
    fill(own.servo, settings)
    for name in settings:
        own.fields |= choice(c.hexa_override_field, "range" if name in ("lower", "upper") else name)
    return own


def _load_def(
    arguments: Mapping[str, object] | None = None,
    servos: Mapping[str | None, Mapping[str, float]] | None = None,
    feet: Sequence[str] = (),
    **settings: Any,
) -> Any:
    given = {"mass_given": "mass" in settings, "stance_given": "stance_height" in settings}
    settings = {"package_path": os.environ.get("ROS_PACKAGE_PATH", ""), **given, **settings}
    counts = ["mass_count", "servo_count", "foot_count", "argument_count"]
    own = fill(c.hexa_load_def_default(), settings, counts)
    given_pairs = (arguments or {}).items()
    pairs = [c.hexa_xacro_argument(text(name), text(str(value))) for name, value in given_pairs]
    overrides = [_servo_override(*item) for item in (servos or {}).items()]
    own.arguments = (c.hexa_xacro_argument * len(pairs))(*pairs)
    own.servos = (c.hexa_servo_override * len(overrides))(*overrides)
    own.feet = (c.hexa_foot_override * len(feet))(
        *(c.hexa_foot_override(text(name)) for name in feet)
    )
    own.argument_count, own.servo_count, own.foot_count = len(pairs), len(overrides), len(feet)
    return own


class Mechanism(Resource):
    """Any tree of links and joints, from a URDF, xacro, MJCF or robot file.

    It takes the fields of hexa_load_def, such as base and mass, and three of Python's own form:
    xacro's `arguments={"name": value}`, `servos={"joint" or None: {"kp": 30}}` and `feet=[link]`.
    """

    def __init__(self, path: PathLike, **settings: Any) -> None:
        made = output(c.hexa_mechanism_load, text(path), _load_def(**settings))
        self._adopt(made, c.hexa_mechanism_destroy)

    @property
    def info(self) -> Record:
        """Its name, counts, mass and size, as in hexa_mechanism_info."""
        info: Record = self._get(c.hexa_mechanism_get_info)
        return info

    def _names(self, function: Any, count: int) -> list[str]:
        native = self._share()
        return [from_c(output(function, native, index).value) for index in range(count)]

    @property
    def joint_names(self) -> list[str]:
        """In the order of every array of joints."""
        return self._names(c.hexa_mechanism_get_joint_name, self.info.joint_count)

    @property
    def link_names(self) -> list[str]:
        """The base first. Joint j carries link j + 1."""
        return self._names(c.hexa_mechanism_get_link_name, self.info.link_count)

    @property
    def angles(self) -> Floats:
        """Of every joint, as it starts."""
        native = self._share()
        own = output(c.hexa_mechanism_get_multibody_def, native)
        return np.array([own.links[link].angle for link in range(1, own.link_count)])

    @property
    def notes(self) -> list[Record]:
        """Each repair or guess that loading made, as in hexa_note."""
        return [self._get(c.hexa_mechanism_get_note, i) for i in range(self.info.note_count)]

    def save_mjcf(self, path: PathLike) -> None:
        """Writes it for MuJoCo."""
        self._call(c.hexa_mjcf_save, text(path))


class Model(Resource):
    """A legged robot, from a file or from dimensions.

    With a path it takes what Mechanism does. With none it is the reference hexapod, changed by any
    fields of hexa_model_def. It pickles bit for bit; another version of hexa reads that as URDF.
    """

    def __init__(self, path: PathLike | None = None, **settings: Any) -> None:
        if path is None:
            made = output(c.hexa_model_create, fill(c.hexa_model_def_default(), settings))
        else:
            made = output(c.hexa_model_import, text(path), _load_def(**settings))
        self._adopt(made, c.hexa_model_destroy)

    @classmethod
    def from_urdf(cls, urdf: str) -> "Model":
        """From the text of a URDF file that needs no others."""
        own = urdf.encode()
        model = cls.__new__(cls)
        model._adopt(output(c.hexa_urdf_parse, own, len(own), None, None), c.hexa_model_destroy)
        return model

    def to_urdf(self) -> str:
        """With its repairs and fitted shapes, as one file that needs no meshes."""
        return sized_output(c.hexa_urdf_format, self._share(), spare=1).decode()

    def __reduce__(self) -> Any:
        return Model._unpack, (sized_output(c.hexa_model_pack, self._share()), self.to_urdf())

    @classmethod
    def _unpack(cls, packed: bytes, urdf: str) -> "Model":
        model = cls.__new__(cls)
        try:
            model._adopt(output(c.hexa_model_unpack, packed, len(packed)), c.hexa_model_destroy)
        except FormatError:
            return cls.from_urdf(urdf)
        return model

    @property
    def info(self) -> Record:
        """Its name, counts, mass and sizes, as in hexa_model_info."""
        info: Record = self._get(c.hexa_model_get_info)
        return info

    @property
    def mechanism(self) -> Mechanism:
        """Its links: for their names, standing angles and notes, and for MJCF."""
        native = self._share()
        mechanism = Mechanism.__new__(Mechanism)
        mechanism._adopt(output(c.hexa_model_get_mechanism, native), None, native)
        return mechanism

    def leg(self, index: int) -> Record:
        """Where a leg's joints and foot are, as in hexa_model_leg."""
        leg: Record = self._get(c.hexa_model_get_leg, integer(index))
        return leg

    def gait(self, servo: Actuator | str | None = None, **settings: Any) -> GaitDef:
        """A gait that suits it on these servos, changed by any fields of hexa_gait_def."""
        native = self._share()
        own = output(c.hexa_model_get_gait_def_for_actuator, native, actuator_of(servo))
        return GaitDef._of(fill(own, settings), output(c.hexa_model_get_servo_map, native))


def model_of(robot: Model | PathLike | None) -> Model:
    """A model itself, that of a file, or the reference robot."""
    return robot if isinstance(robot, Model) else Model(robot)

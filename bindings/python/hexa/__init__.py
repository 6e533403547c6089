"""Physics, gaits and learning for legged robots. Units are SI and radians, and z is up.

Keywords are the fields of the C API's defs, and results are copies of its structs, so its headers
describe both. `hexa.c` is that whole API, raw. See docs/python.md.
"""

import importlib.util

from . import c
from ._convert import Pose, Record
from .batch import Batch, BatchReader
from .bodies import Body, Multibody, Shape
from .bus import Bus
from .cars import Car, Follower, Traffic, Vehicle
from .errors import (
    ArgumentError,
    DivergedError,
    Error,
    FileError,
    FormatError,
    StaleError,
    check,
)
from .gait import Gait, GaitControls, GaitDef
from .geometry import Geometry
from .joints import Joint
from .model import Actuator, Mechanism, Model
from .policy import Policy, PolicyRunner
from .robot import Robot
from .route import Route
from .search import train, tune
from .task import REWARD_TERMS, Outcome, Task
from .terrain import Terrain
from .viewing import Recorder, Viewer, render, save_picture
from .world import World

__version__ = f"{c.HEXA_VERSION_MAJOR}.{c.HEXA_VERSION_MINOR}.{c.HEXA_VERSION_PATCH}"

__all__ = [
    "REWARD_TERMS",
    "Actuator",
    "ArgumentError",
    "Batch",
    "BatchReader",
    "Body",
    "Bus",
    "Car",
    "DivergedError",
    "Error",
    "FileError",
    "Follower",
    "FormatError",
    "Gait",
    "GaitControls",
    "GaitDef",
    "Geometry",
    "Joint",
    "Mechanism",
    "Model",
    "Multibody",
    "Outcome",
    "Policy",
    "PolicyRunner",
    "Pose",
    "Record",
    "Recorder",
    "Robot",
    "Route",
    "Shape",
    "StaleError",
    "Task",
    "Terrain",
    "Traffic",
    "Vehicle",
    "Viewer",
    "World",
    "c",
    "check",
    "render",
    "save_picture",
    "train",
    "tune",
]

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "hexa/Walk-v0", "hexa.gym:WalkEnv", vector_entry_point="hexa.gym:WalkVectorEnv"
    )

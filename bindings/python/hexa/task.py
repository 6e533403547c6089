"""The walking task, for reinforcement learning. `hexa.gym` wraps it for Gymnasium."""

import ctypes
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import c
from ._convert import PathLike, array, fill, flags, integer, output, pointer, to_c
from ._resource import Resource, share
from .batch import BatchReader
from .errors import check
from .model import Actuator, Model, actuator_of, model_of
from .policy import Layer, Policy
from .terrain import Terrain

Singles = NDArray[np.float32]

REWARD_TERMS = tuple(
    itertools.takewhile(bool, (c.hexa_reward_name(term).decode() for term in itertools.count()))
)
"""The names of the reward's terms."""


class Outcome(NamedTuple):
    """A step of a task. Each array has a row for each copy, and is yours to keep."""

    observations: Singles
    rewards: Singles
    fell: NDArray[np.bool_]
    timed_out: NDArray[np.bool_]
    terms: dict[str, Singles]
    """Of the reward, before their weights."""
    commands: Singles
    """vx, vy and wz."""
    velocities: Singles
    """The same as measured, over the last stride."""


def task_def(
    robot: Model | PathLike | None,
    servo: Actuator | str | None = None,
    terrain: Terrain | str | None = None,
    inputs: str | Iterable[str] | None = None,
    weights: Mapping[str, float] | None = None,
    **settings: Any,
) -> tuple[Any, Any]:
    """A hexa_task_def, and what must outlast its use."""
    model, actuator = model_of(robot)._share(), actuator_of(servo)
    own = c.hexa_task_def()
    check(c.hexa_task_def_from_model(model, actuator, own))
    fill(own, settings)
    if inputs is not None:
        own.inputs = flags(c.hexa_policy_input, inputs, "inputs")
    for name, weight in (weights or {}).items():
        if name not in REWARD_TERMS:
            raise ValueError(f"a reward term is one of {', '.join(REWARD_TERMS)}, not {name!r}")
        own.weights[REWARD_TERMS.index(name)] = float(weight)
    ground = Terrain(terrain) if isinstance(terrain, str) else terrain
    land = None if ground is None else share(ground, Terrain, "terrain")
    own.terrain = land.pointer if land else None
    return own, (model, actuator, land)


class Task(Resource):
    """Copies of a robot that are to follow random velocity commands. See docs/learning.md.

    `robot` is a model, a file, or None for the reference hexapod. It takes `servo`, `terrain`,
    `inputs` by name, the reward's `weights` by name, and the other fields of hexa_task_def, such as
    thread_count, top, episode_seconds and `spread={"push": 0}`.
    """

    def __init__(self, robot: Model | PathLike | None = None, copies: int = 1, **settings: Any):
        own, _kept = task_def(robot, copy_count=copies, **settings)
        self._adopt(output(c.hexa_task_create, own), c.hexa_task_destroy)
        view = output(c.hexa_task_get_view, self._share())
        self.copies: int = view.copy_count
        self.observation_count: int = view.observation_count
        self.action_count: int = view.action_count
        self.period: float = own.period
        rows: dict[str, tuple[int, ...]]
        rows = {"observations": (view.observation_count,), "terms": (view.term_count,)}
        rows |= {"last_observations": rows["observations"], "commands": (3,), "velocities": (3,)}
        rows |= {"rewards": (), "fell": (), "timed_out": (), "levels": ()}
        self._arrays = {
            name: np.ctypeslib.as_array(getattr(view, name), (self.copies, *row))
            for name, row in rows.items()
        }

    def _copy(self, name: str) -> Any:
        with self._use():
            return self._arrays[name].copy()

    @property
    def outcome(self) -> Outcome:
        """Of the last step or reset."""
        with self._use():
            own = {name: self._arrays[name].copy() for name in Outcome._fields}
        terms = dict(zip(REWARD_TERMS, own.pop("terms").T, strict=True))
        return Outcome(terms=terms, **own)

    @property
    def last_observations(self) -> Singles:
        """The last of an episode, in the rows of the copies whose episode has just ended."""
        return np.asarray(self._copy("last_observations"))

    @property
    def levels(self) -> NDArray[np.intc]:
        """Of the terrain, that each copy is on."""
        return np.asarray(self._copy("levels"))

    @property
    def batch(self) -> BatchReader:
        """The copies, to observe more of them."""
        native = self._share()
        reader = BatchReader()
        reader._adopt(output(c.hexa_task_get_batch, native), None, native)
        reader._lock = self._lock
        reader.info = reader._get(c.hexa_batch_get_info)
        return reader

    def reset(self, which: ArrayLike | None = None, seeds: ArrayLike | None = None) -> Singles:
        """Starts new episodes for the copies that a mask marks, or all. Returns the observations.

        `seeds` has one for each copy. Equal seeds give equal episodes.
        """
        mask = None if which is None else array(which, (self.copies,), "which", np.bool_)
        own = None if seeds is None else array(seeds, (self.copies,), "seeds", np.uint64)
        packed = pointer(mask, ctypes.c_bool), pointer(own, ctypes.c_uint64)
        self._call(c.hexa_task_reset, *packed, self.copies)
        return np.asarray(self._copy("observations"))

    def set_command(self, copy: int, vx: float = 0, vy: float = 0, wz: float = 0) -> None:
        """Gives a copy a command that holds until its episode ends."""
        self._call(c.hexa_task_set_command, integer(copy), to_c(c.hexa_gait_velocity, (vx, vy, wz)))

    def step(self, actions: ArrayLike) -> Outcome:
        """Takes one step, while other threads run."""
        own = array(actions, (self.copies, self.action_count), "actions", np.float32)
        self._call(c.hexa_task_step, pointer(own, ctypes.c_float), own.size)
        return self.outcome

    def make_policy(self, layers: Sequence[Layer]) -> Policy:
        """A policy of a network that was trained on this task."""
        native = self._share()
        return Policy._with_layers(output(c.hexa_task_get_policy, native), layers)

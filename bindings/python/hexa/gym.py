"""Gymnasium environments. `import hexa` registers them as "hexa/Walk-v0"."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._convert import PathLike, Pose, array
from .model import Model, model_of
from .task import Outcome, Singles, Task
from .terrain import Terrain
from .viewing import Picture, Viewer, render
from .world import World

Reward = Callable[[Outcome], ArrayLike]
"""Gives each copy's reward, from all the copies' outcome."""

_LARGEST = 1000.0  # of an observation
_AUTO_RESETS = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "never",
}
_METADATA = {"render_modes": ["rgb_array", "human"], "render_fps": 50}


class Walkers:
    """A task, with what the environments share: spaces, a replaceable reward, and pictures."""

    def __init__(
        self,
        copies: int,
        auto_reset: str,
        robot: Model | PathLike | None = None,
        terrain: Terrain | str | None = None,
        reward: Reward | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array", "human"):
            raise ValueError(f"render_mode must be rgb_array or human, not {render_mode!r}")
        self._model = model_of(robot)
        self._terrain = Terrain(terrain) if isinstance(terrain, str) else terrain
        self.task = Task(
            self._model, copies, terrain=self._terrain, auto_reset=auto_reset, **settings
        )
        self.render_mode = render_mode
        self.metadata = {**_METADATA, "render_fps": round(1 / self.task.period)}
        shape = (self.task.observation_count,)
        self.observation_space = gymnasium.spaces.Box(-_LARGEST, _LARGEST, shape, np.float32)
        self.action_space = gymnasium.spaces.Box(-1, 1, (self.task.action_count,), np.float32)
        self._reward = reward
        self._stage: Any = None
        self._viewer: Viewer | None = None

    def reset(self, which: ArrayLike | None, seeds: Sequence[int | None] | None = None) -> Singles:
        """Restarts the copies that a mask marks, or all. Those with a seed take it."""
        chosen = np.ones(self.task.copies, bool) if which is None else np.asarray(which)
        if seeds is not None:
            seeded = np.array([seed is not None for seed in seeds]) & chosen
            self.task.reset(seeded, np.array([(seed or 0) % 2**64 for seed in seeds], np.uint64))
            chosen = chosen & ~seeded
        return bounded(self.task.reset(chosen))

    def step(self, actions: ArrayLike, restarting: NDArray[np.bool_] | None = None) -> Outcome:
        """Actions are cut to their space. Copies that are `restarting` take no step."""
        own = array(actions, (self.task.copies, self.task.action_count), "actions", np.float32)
        outcome = self.task.step(own.clip(-1, 1))
        bounded(outcome.observations)
        if self._reward:
            rewards = array(self._reward(outcome), outcome.rewards.shape, "the reward", np.float32)
            outcome = outcome._replace(rewards=rewards.copy())
            if restarting is not None:
                outcome.rewards[restarting] = 0
        if self.render_mode == "human":
            self.render(0)
        return outcome

    def render(self, copy: int) -> Picture | None:
        """Poses a robot in a world of its own as the copy stands, and draws that."""
        if self._stage is None:
            world = World(floor=self._terrain is None)
            if self._terrain:
                world.add_terrain(self._terrain)
            self._stage = world, world.add_multibody(self._model.mechanism)
        world, robot = self._stage
        row = self.task.batch.observe("pose angles")[copy]
        robot.reset(Pose(row[:3], row[3:7]), row[7:])
        radius = 1.35 * max(self._model.info.radius, self._model.info.base_height)
        if self.render_mode != "human":
            return render(world, robot.link(0), radius)
        self._viewer = self._viewer or Viewer(world, robot.link(0), radius)
        self._viewer.show()
        time.sleep(self.task.period / 2)
        return None

    def close(self) -> None:
        """Frees the task, and closes any window."""
        self.task.close()
        if self._viewer:
            self._viewer.close()


def bounded(observations: Singles) -> Singles:
    """Cuts them to their space, in place."""
    return np.clip(observations, -_LARGEST, _LARGEST, out=observations)


def _info_of(outcome: Outcome) -> dict[str, Any]:
    return {"command": outcome.commands, "velocity": outcome.velocities, **outcome.terms}


class WalkEnv(gymnasium.Env[Singles, Singles], EzPickle):
    """One robot that is to follow random velocity commands.

    It takes `robot` (a file or a Model; by default the reference hexapod), `terrain`, `servo`,
    `reward` and all else that hexa.Task does. A step's info has the command, the measured velocity
    and each term of the reward.
    """

    metadata: ClassVar[dict[str, Any]] = _METADATA  # type: ignore[misc]

    def __init__(self, robot: Model | PathLike | None = None, **settings: Any) -> None:
        EzPickle.__init__(self, robot, **settings)
        self._walkers = Walkers(1, "never", robot, **settings)
        self.task = self._walkers.task
        vars(self)["metadata"] = self._walkers.metadata
        self.render_mode = self._walkers.render_mode
        self.observation_space = self._walkers.observation_space
        self.action_space = self._walkers.action_space
        self._seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Singles, dict[str, Any]]:
        """Starts an episode. `options={"command": (vx, vy, wz)}` fixes its command."""
        super().reset(seed=seed)
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(2**63))
        self._seeded = True
        observations = self._walkers.reset(None, [seed])
        if options and "command" in options:
            self.task.set_command(0, *options["command"])
        return observations[0], {}

    def step(self, action: Singles) -> tuple[Singles, float, bool, bool, dict[str, Any]]:
        """It is terminated by a fall, and truncated by its time."""
        own = self._walkers.step(array(action, (self.task.action_count,), "action")[None])
        info = {name: rows[0] for name, rows in _info_of(own).items()}
        ends = bool(own.fell[0]), bool(own.timed_out[0])
        return own.observations[0], float(own.rewards[0]), *ends, info

    def render(self) -> Any:
        """Rows of RGB, under "rgb_array"."""
        return self._walkers.render(0) if self.render_mode else None

    def close(self) -> None:
        """Frees it."""
        self._walkers.close()


class WalkVectorEnv(VectorEnv[Singles, Singles, NDArray[Any]]):
    """Many of WalkEnv, on one native batch. Give `thread_count` to use more cores."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        **_METADATA,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        self._recipe = partial(type(self), num_envs, autoreset_mode, max_episode_steps, **settings)
        self._mode = AutoresetMode(autoreset_mode)
        if max_episode_steps is not None:
            settings["episode_seconds"] = max_episode_steps * settings.get("period", 0.02)
        self._walkers = Walkers(num_envs, _AUTO_RESETS[self._mode], **settings)
        self.task = self._walkers.task
        vars(self)["metadata"] = {**self._walkers.metadata, "autoreset_mode": self._mode}
        self.num_envs, self.render_mode = num_envs, self._walkers.render_mode
        self.single_observation_space = self._walkers.observation_space
        self.single_action_space = self._walkers.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._ended = np.zeros(num_envs, bool)
        self._seeded = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Singles, dict[str, Any]]:
        """Copy i takes `seed + i`. `options={"reset_mask": mask}` restarts only some."""
        if seed is None and not self._seeded:
            seed = int(self.np_random.integers(2**63))
        elif isinstance(seed, int | np.integer):
            self._np_random, self._np_random_seed = seeding.np_random(int(seed))
        self._seeded = True
        seeds = (
            range(int(seed), int(seed) + self.num_envs)
            if isinstance(seed, int | np.integer)
            else seed
        )
        which = (options or {}).get("reset_mask")
        observations = self._walkers.reset(which, seeds)
        self._ended[slice(None) if which is None else which] = False
        return observations, {}

    def step(self, actions: Singles) -> tuple[Singles, Any, Any, Any, dict[str, Any]]:
        """A copy whose episode has ended restarts as `autoreset_mode` says."""
        own = self._walkers.step(
            actions, self._ended if self._mode == AutoresetMode.NEXT_STEP else None
        )
        self._ended = own.fell | own.timed_out
        info = _info_of(own)
        info |= dict.fromkeys([f"_{name}" for name in info], np.ones(self.num_envs, bool))
        if self._mode == AutoresetMode.SAME_STEP and self._ended.any():
            info["final_obs"] = bounded(self.task.last_observations)
            info["_final_obs"] = self._ended.copy()
        return own.observations, own.rewards, own.fell, own.timed_out, info

    def render(self) -> Any:
        """A picture of each copy, under "rgb_array"."""
        if self.render_mode != "rgb_array":
            return None
        return tuple(self._walkers.render(copy) for copy in range(self.num_envs))

    def __reduce__(self) -> Any:
        return self._recipe, ()

    def close_extras(self, **_: Any) -> None:
        """Frees it."""
        self._walkers.close()

"""Stable-Baselines3: a vector environment on one native batch, and its policies as policy files."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.vec_env import VecEnv, VecNormalize, unwrap_vec_normalize

from .gym import Walkers, bounded
from .policy import Layer, Policy

_ACTIVATIONS = {torch.nn.Tanh: "tanh", torch.nn.ReLU: "relu", torch.nn.ELU: "elu"}


class WalkVecEnv(VecEnv):
    """Copies of hexa.gym.WalkEnv, which takes the same settings."""

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        self._recipe = num_envs, settings
        self._walkers = Walkers(num_envs, "same_step", **settings)
        self._actions: Any = None
        self.task = self._walkers.task
        self.render_mode = self._walkers.render_mode
        super().__init__(num_envs, self._walkers.observation_space, self._walkers.action_space)

    def __reduce__(self) -> Any:
        return _remake, self._recipe

    def reset(self) -> Any:
        """Restarts every copy, by any seeds that `seed()` gave."""
        observations = self._walkers.reset(None, self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: Any) -> None:
        """Keeps the actions for `step_wait()`."""
        self._actions = actions

    def step_wait(self) -> Any:
        """Steps. An ended episode's info has its terminal_observation."""
        own = self._walkers.step(self._actions)
        ended = own.fell | own.timed_out
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        last = bounded(self.task.last_observations) if ended.any() else own.observations
        for copy in np.flatnonzero(ended):
            infos[copy]["terminal_observation"] = last[copy]
            infos[copy]["TimeLimit.truncated"] = bool(own.timed_out[copy])
        return own.observations, own.rewards, ended, infos

    def get_images(self) -> Sequence[Any]:
        """A picture of each copy."""
        return [self._walkers.render(copy) for copy in range(self.num_envs)]

    def close(self) -> None:
        """Frees it."""
        self._walkers.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        """The copies share their attributes, which are this object's."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        """Sets it for all the copies."""
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """Calls a method of the task, such as "set_command", with each copy's number first."""
        method = getattr(self.task, method_name)
        return [method(copy, *args, **kwargs) for copy in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        """No copy is."""
        return [False for _ in self._get_indices(indices)]


def _remake(num_envs: int, settings: dict[str, Any]) -> WalkVecEnv:
    return WalkVecEnv(num_envs, **settings)


def export_policy(model: Any, env: Any = None) -> Policy:
    """The mean action of a PPO or A2C model with an MlpPolicy, for `walk --policy` or firmware.

    `env` is by default the model's own. A VecNormalize round it is folded into the first layer,
    without its clipping.
    """
    env = env or model.get_env()
    own = model.policy
    if not hasattr(own, "mlp_extractor") or own.squash_output:
        raise ValueError("only the MlpPolicy of PPO or A2C can be exported, with no squashing")
    layers: list[list[Any]] = []
    for module in [*own.mlp_extractor.policy_net, own.action_net]:
        if isinstance(module, torch.nn.Linear):
            arrays = (part.detach().cpu().numpy() for part in (module.weight, module.bias))
            layers.append([*arrays, "clip"])
        elif type(module) in _ACTIVATIONS:
            layers[-1][2] = _ACTIVATIONS[type(module)]
        else:
            raise ValueError(f"a policy file cannot hold {module}: use Tanh, ReLU or ELU")
    normal: VecNormalize | None = unwrap_vec_normalize(env)
    if normal and normal.norm_obs:
        spread: Any = normal.obs_rms
        weights = layers[0][0] / np.sqrt(spread.var + normal.epsilon)
        layers[0][:2] = weights, layers[0][1] - weights @ spread.mean
    listed: list[Layer] = [(weights, biases, name) for weights, biases, name in layers]
    task = env.get_attr("task", [0])[0] if isinstance(env, VecEnv) else env.unwrapped.task
    policy: Policy = task.make_policy(listed)
    return policy

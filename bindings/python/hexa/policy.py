"""Policies: small neural networks that walk a robot. See docs/learning.md."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import c
from ._convert import (
    Floats,
    PathLike,
    Record,
    array,
    choice,
    from_c,
    output,
    pointer,
    sized_output,
    text,
    to_c,
)
from ._resource import Resource, share
from .errors import check

Layer = tuple[ArrayLike, ArrayLike, str]
"""Weights of the shape (outputs, inputs), biases, and "linear", "relu", "tanh", "elu" or "clip"."""


class Policy(Resource):
    """Loads a policy file. `train()` and `Task.make_policy()` make new ones."""

    def __init__(self, path: PathLike) -> None:
        self._adopt(output(c.hexa_policy_load, text(path)), c.hexa_policy_destroy)

    @classmethod
    def _of(cls, made: Any) -> "Policy":
        policy = cls.__new__(cls)
        policy._adopt(made, c.hexa_policy_destroy)
        return policy

    @classmethod
    def _with_layers(cls, own: Any, layers: Sequence[Layer]) -> "Policy":
        structs = (c.hexa_policy_layer * len(layers))()
        inputs = output(c.hexa_policy_get_input_count, own).value
        kept = []
        for struct, (weights, biases, activation) in zip(structs, layers, strict=True):
            matrix = array(weights, (-1, inputs), "weights", np.float32)
            inputs = struct.output_count = len(matrix)
            kept.append((matrix, array(biases, (inputs,), "biases", np.float32)))
            struct.weights, struct.biases = (pointer(part, ctypes.c_float) for part in kept[-1])
            struct.activation = choice(c.hexa_activation, activation, "activation")
        own.layers, own.layer_count = structs, len(structs)
        return cls._of(output(c.hexa_policy_copy, own))

    @classmethod
    def from_text(cls, file: str) -> "Policy":
        """From the text of a policy file."""
        data = file.encode()
        return cls._of(output(c.hexa_policy_parse, data, len(data), None))

    def to_text(self) -> str:
        """As a policy file."""
        return sized_output(c.hexa_policy_format, self._share(), spare=1).decode()

    def __reduce__(self) -> Any:
        return Policy.from_text, (self.to_text(),)

    def save(self, path: PathLike) -> None:
        """Writes a policy file, for `walk --policy`."""
        self._call(c.hexa_policy_save, text(path))

    def save_c(self, path: PathLike, name: str = "robot_policy") -> None:
        """Writes it as C, for firmware."""
        self._call(c.hexa_policy_save_c, text(name), text(path))

    @property
    def info(self) -> Record:
        """Its period, clock_rate, top command and counts, as in hexa_policy."""
        native = self._share()
        info: Record = from_c(native.pointer.contents)
        return info

    def __call__(self, observations: ArrayLike) -> NDArray[np.float32]:
        """The actions for a task's observations: one row, or a row for each copy."""
        native = self._share()
        inputs = output(c.hexa_policy_get_input_count, native).value
        rows = array(np.atleast_2d(observations), (-1, inputs), "observations", np.float32)
        actions = np.empty((len(rows), native.pointer.contents.joint_count), np.float32)
        packed = pointer(rows, ctypes.c_float), pointer(actions, ctypes.c_float)
        check(c.hexa_policy_evaluate(native, *packed, len(rows)))
        return actions if np.ndim(observations) == 2 else actions.reshape(-1)


class PolicyRunner:
    """Runs a policy on a real robot, or in another simulator."""

    def __init__(self, policy: Policy) -> None:
        self._native = share(policy, Policy, "policy")
        self._state = c.hexa_policy_state()

    def step(
        self,
        command: ArrayLike,
        down: ArrayLike,
        spin: ArrayLike,
        angles: ArrayLike | None = None,
        speeds: ArrayLike | None = None,
    ) -> Floats:
        """The angles to command. Call it once a period, with the senses of hexa_policy_senses."""
        targets = np.empty(self._native.pointer.contents.joint_count)
        own = c.hexa_policy_senses(to_c(c.hexa_vec3, down, "down"), to_c(c.hexa_vec3, spin, "spin"))
        own.angles = None if angles is None else pointer(array(angles, targets.shape, "angles"))
        own.speeds = None if speeds is None else pointer(array(speeds, targets.shape, "speeds"))
        asked = self._native, self._state, to_c(c.hexa_gait_velocity, command, "command")
        check(c.hexa_policy_step(*asked, own, pointer(targets), len(targets)))
        return targets

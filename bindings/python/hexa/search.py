"""Tuning a gait and training a policy. Both run on the library's own threads."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterable
from typing import Any

from . import c
from ._convert import PathLike, Record, fill, flags, from_c, output
from .errors import check
from .gait import GaitDef, gait_def_of
from .model import Actuator, Model, actuator_of, model_of
from .policy import Policy
from .task import task_def

Progress = Callable[[int, int], object]
"""Is told how much is done, of how much. False ends the work early, with the best so far."""


def _run(search: Any, work: Callable[[], None], progress: Progress | None) -> None:
    """Works in another thread, so that this one hears Ctrl-C and can ask it to stop."""
    errors: list[BaseException] = []
    finished = threading.Event()

    def report(_: object, done: int, total: int, *__: object) -> bool:
        try:
            return not errors and (progress is None or progress(done, total) is not False)
        except BaseException as error:
            errors.append(error)
            return False

    def run(_kept: object) -> None:
        try:
            work()
        except BaseException as error:
            errors.append(error)
        finished.set()

    search.progress = type(search.progress)(report)
    threading.Thread(target=run, args=(search,)).start()
    try:
        finished.wait()
    except BaseException as error:
        errors.insert(0, error)
        finished.wait()
    if errors:
        raise errors[0]


def _cores() -> int:
    return min(os.cpu_count() or 1, c.HEXA_MAX_THREADS)


def tune(
    robot: Model | PathLike | None = None,
    servo: Actuator | str | None = None,
    gait: GaitDef | None = None,
    objectives: str | Iterable[str] = "speed",
    progress: Progress | None = None,
    **settings: Any,
) -> tuple[GaitDef, Record]:
    """Searches for the gait with the best "speed", "energy" or "steadiness". See docs/tune.md.

    It takes the fields of hexa_tune_def, such as evaluations and seed. It returns the winner, and a
    report with the `best` and the `original` gait's trials.
    """
    model = model_of(robot)
    walker = c.hexa_robot_def_default()
    walker.gait, walker.actuator = gait_def_of(gait), actuator_of(servo)
    native = model._share()
    walker.model = native.pointer
    own = fill(c.hexa_tune_def_default(), {"thread_count": _cores(), **settings})
    own.robot = ctypes.pointer(walker)
    own.objectives = flags(c.hexa_objective, objectives, "objectives")
    result = c.hexa_tune_result()

    def work(_kept: object = native) -> None:
        check(c.hexa_tune(own, result))

    _run(own, work, progress)
    report: Record = from_c(result)
    del report.gait
    return GaitDef._of(result.gait, (gait or model.gait(servo))._map), report


def train(
    robot: Model | PathLike | None = None,
    rounds: int = 200,
    directions: int = 64,
    progress: Progress | None = None,
    **settings: Any,
) -> tuple[Policy, Record]:
    """Learns a policy that follows velocity commands. See docs/learning.md.

    It takes what Task does. It returns the policy, and its scores `before` and `after`.
    """
    task, kept = task_def(robot, **{"thread_count": _cores(), **settings})
    own = fill(c.hexa_train_def_default(), {"rounds": rounds, "directions": directions})
    own.task = ctypes.pointer(task)
    results: list[tuple[Policy, Record]] = []

    def work(_kept: object = kept) -> None:
        made = ctypes.POINTER(c.hexa_policy)()
        report = output(c.hexa_train, own, ctypes.byref(made))
        results.append((Policy._of(made), from_c(report)))

    _run(own, work, progress)
    return results[0]

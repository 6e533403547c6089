"""How much of the library's speed Python keeps. Usage: python.py [PEXOD_URDF]"""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np

import hexa

COPIES, STEPS, ROUNDS = 1024, 40, 7


def seconds_for(work: Callable[[], object], count: int) -> float:
    start = time.process_time()
    for _ in range(count):
        work()
    return time.process_time() - start


def time_vector_env() -> None:
    actions = np.random.default_rng(1).normal(0, 0.1, (COPIES, 18)).astype(np.float32)
    packed = actions.ctypes.data_as(ctypes.POINTER(ctypes.c_float))
    task, envs = hexa.Task(copies=COPIES), gymnasium.make_vec("hexa/Walk-v0", COPIES)
    envs.reset(seed=1)
    shares = []
    for _ in range(ROUNDS):
        in_c = seconds_for(
            lambda: hexa.c.hexa_task_step(task._share(), packed, actions.size), STEPS
        )
        shares.append(in_c / seconds_for(lambda: envs.step(actions), STEPS))
    print(f"The C task makes {COPIES * STEPS / in_c:.0f} steps a second on one core.")
    print(f"The vector environment keeps {statistics.median(shares):.0%} of that.")


def time_map_elites(path: str) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "examples/python"))
    trial = __import__("map_elites").trial
    model, genes = hexa.Model(path), np.random.default_rng(1).random((256, 36))
    rate = 8 * len(genes) / seconds_for(lambda: trial(model, genes), 8)
    print(f"MAP-Elites makes {rate:.0f} trials of 5 s a second on one core.")


time_vector_env()
if len(sys.argv) > 1:
    time_map_elites(sys.argv[1])

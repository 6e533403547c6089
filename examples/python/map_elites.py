"""MAP-Elites and recovery from a lost leg, after Cully et al. 2015. Usage: map_elites.py URDF"""

import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import Any

import numpy as np

import hexa


def trial(model: hexa.Model, genes: Any, lost: Any = ()) -> Any:
    """Walks each gait for 5 s. A row is its speed, each foot's share of time down, its genes."""
    size, phase, duty = genes.reshape(-1, 6, 2, 3, 1).transpose(3, 0, 1, 2, 4)
    waves = size * np.tanh(3 * (np.sin(2 * np.pi * (np.arange(25) / 25 + phase)) + duty - 0.5))
    cycle = np.pi / 8 * waves[:, :, [0, 1, 1]] * [[1], [1], [-1]]
    cycle[:, list(lost)] = [[0], [1.2], [0]]  # a lost leg is held clear of the ground
    commands = cycle.reshape(-1, 18, 25).transpose(2, 0, 1) + model.mechanism.angles
    batch, down = hexa.Batch(model, len(genes), max_substep=0.01), np.zeros((len(genes), 6))
    for step in range(125):
        batch.step(0.04, commands[step % 25])
        down += (batch.foot_forces[:, :, 2] > 0) / 125
    return np.column_stack([batch.states.position[:, 0] / 5 * ~batch.states.stopped, down, genes])


def make_map(model: hexa.Model, executor: Executor, generations: int = 20) -> Any:
    """The trial of the fastest gait for each way of using the feet."""
    random = np.random.default_rng(1)
    elites, genes = np.zeros((0, 43)), random.random((1024, 36))
    for _ in range(generations):
        rows = np.vstack([elites, *executor.map(trial, 4 * [model], np.split(genes, 4))])
        rows = rows[np.argsort(-rows[:, 0], kind="stable")]
        elites = rows[np.unique(np.rint(4 * rows[:, 1:7]), axis=0, return_index=True)[1]]
        parents = random.choice(elites, len(genes))[:, 7:]
        genes = np.where(random.random(genes.shape) < 0.1, random.random(genes.shape), parents)
    return elites


def recover(model: hexa.Model, elites: Any, lost: list[int]) -> list[float]:
    """Tries 12 gaits, each the most promising under a Gaussian process whose prior is the map."""
    mean, known, speeds = elites[:, 0].copy(), np.zeros((0, len(elites))), []
    for _ in range(12):
        best = np.argmax(mean + 0.05 * np.sqrt(np.abs(1 - (known**2).sum(0))))
        speeds.append(float(trial(model, elites[best, None, 7:], lost)[0, 0]))
        near = np.exp(-((elites - elites[best])[:, 1:7] ** 2).sum(1) * 50) - known[:, best] @ known
        mean += near / (near[best] + 1e-3) * (speeds[-1] - mean[best])
        known = np.vstack([known, near / np.sqrt(near[best] + 1e-3)])
    return speeds


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool, hexa.Model(sys.argv[1]) as robot:
        found = make_map(robot, pool)
        tried = recover(robot, found, lost=[1])
    print(f"{len(found)} gaits; the best walks at {found[:, 0].max():.3f} m/s")
    print(f"With a leg lost it makes {tried[0]:.3f} m/s, and after 12 trials {max(tried):.3f} m/s")

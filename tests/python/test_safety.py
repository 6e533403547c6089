"""No use of the package crashes the interpreter."""

import contextlib
import copy
import gc
import inspect
import os
import signal
import threading
import time
import weakref

import numpy as np
import pytest

import hexa


def test_what_has_gone_raises(model):
    world = hexa.World(floor=True)
    robot = world.add_robot(model)
    gait, link = robot.gait, robot.multibody.link(1)
    with pytest.raises(hexa.StaleError):
        hexa.World().add_joint("ball", link, link, (0, 0, 0))
    robot.destroy()
    for use in (gait.sit, lambda: link.pose, robot.destroy):
        with pytest.raises(hexa.StaleError):
            use()
    world.close()
    world.close()
    assert not link.exists
    for use in (lambda: world.step(1), lambda: gait.angles, lambda: hexa.Recorder().add(world)):
        with pytest.raises(hexa.StaleError, match="closed"):
            use()


def test_what_is_borrowed_outlives_its_owner(model):
    task = hexa.Task(model)
    batch, mechanism = task.batch, model.mechanism
    observations = task.reset()
    task.close()
    model.close()
    gc.collect()
    assert np.isfinite(observations).all() and len(mechanism.link_names) == 19
    assert batch.states.time == [0]
    with pytest.raises(hexa.StaleError):
        hexa.Batch(model)
    with pytest.raises(TypeError, match="pickled or copied"):
        copy.copy(batch)


def test_a_struct_keeps_the_array_that_it_points_at():
    values = np.zeros(3)
    alive = weakref.ref(values)
    struct = hexa.c.hexa_batch_input(commands=hexa._convert.pointer(values))
    del values
    assert alive() is not None
    del struct
    assert alive() is None


def test_wrong_arrays_are_refused(model):
    batch = hexa.Batch(model, 2)
    for commands in (np.zeros((2, 17)), np.zeros(36), np.zeros((2, 18), complex), [["a"] * 18] * 2):
        with pytest.raises((ValueError, TypeError), match="commands"):
            batch.step(0.01, commands)
    frozen = np.zeros((2, 3))
    frozen.flags.writeable = False
    for out in (np.zeros((2, 6))[:, ::2], np.zeros((2, 3), int), np.zeros((1, 3)), frozen):
        with pytest.raises((ValueError, TypeError)):
            batch.observe("spin", out=out)
    for copies in (2, [2**32], [0.5]):
        with pytest.raises((ValueError, TypeError)):
            batch.reset(copies)


def one_of_each():
    world, model, route = hexa.World(floor=True), hexa.Model(), hexa.Route([(0, 0), (9, 0)])
    body = world.add_body(pose=(5, 5, 5))
    robot, task = world.add_robot(model), hexa.Task(inputs="command")
    policy = task.make_policy([(np.zeros((18, 3)), np.zeros(18), "linear")])
    return [
        *(world, model, route, body, robot, task, policy, robot.multibody, robot.gait),
        body.add_shape(hexa.Geometry.sphere(1)),
        world.add_joint("d6", world.ground, body, (0, 0, 0)),
        world.add_vehicle(pose=(20, 0, 0)),
        *(model.mechanism, model.gait(), hexa.Gait(), hexa.Batch(model, 2, control="gaits")),
        *(hexa.Car(route), hexa.Follower(route), hexa.Traffic([route]), hexa.Recorder()),
        *(hexa.Bus("maestro", model.gait()), hexa.PolicyRunner(policy), hexa.Geometry.plane()),
        hexa.Terrain("flat", tile_size=0.2, border=0),
    ]


def test_any_method_survives_any_arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(1)
    things = one_of_each()
    odd = [
        None,
        -1,
        0,
        1,
        0.01,
        2**70,
        np.nan,
        "",
        "x",
        b"ab",
        (),
        (1, 2, 3),
        {0: 1},
        np.zeros((2, 18)),
    ]
    refused = 0
    for _ in range(6000):
        thing = things[random.integers(len(things))]
        name = random.choice([name for name in dir(type(thing)) if not name.startswith("_")])
        if name in ("close", "destroy") and random.random() < 0.95:
            continue
        try:
            method = getattr(thing, name)
            if callable(method):
                pool = odd + things[:8]
                count = random.integers(len(inspect.signature(method).parameters) + 1)
                method(*(pool[i] for i in random.integers(len(pool), size=count)))
        except Exception:
            refused += 1
    assert 1000 < refused < 5500


def test_threads_run_during_a_step_and_may_close_the_world(model):
    world = hexa.World(floor=True)
    world.add_robot(model).set_velocity(0.05)
    steps = []

    def run():
        with contextlib.suppress(hexa.StaleError):
            while True:
                steps.append(world.step(1))

    threads = [threading.Thread(target=run) for _ in range(2)]
    for thread in threads:
        thread.start()
    while len(steps) < 4:
        time.sleep(0.001)
    world.close()
    for thread in threads:
        thread.join(60)
        assert not thread.is_alive()


def walk_for_ever(model):
    world = hexa.World(floor=True)
    world.add_robot(model).set_velocity(0.001)
    world.step(1e7)


@pytest.mark.parametrize(
    "work",
    [
        walk_for_ever,
        lambda model: hexa.Batch(model, 64).step(1e7),
        lambda model: hexa.train(model, rounds=10**7, directions=4),
        lambda model: hexa.tune(model, evaluations=10**7, seconds=1, variants=1),
    ],
)
def test_ctrl_c_ends_long_work(model, work):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        work(model)
    signal.signal(signal.SIGINT, before)

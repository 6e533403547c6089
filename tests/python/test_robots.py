"""Gaits, buses, batches, tuning and training, and what pickles."""

import pickle

import numpy as np
import pytest
from pytest import approx

import hexa


def again(value):
    return pickle.loads(pickle.dumps(value))


def wander(model):
    batch = hexa.Batch(model, 4, control="gaits")
    batch.reset(velocity=(0.1 * model.info.leg_length, 0, 0.1))
    batch.step(2)
    return batch.observe("pose angles")


def test_a_pickled_model_walks_the_same(root, model):
    for own in (model, hexa.Model(root / "examples/robots/quadruped.xml")):
        assert np.array_equal(wander(again(own)), wander(own))
        assert again(own).mechanism.notes == own.mechanism.notes
        remake, (packed, urdf) = own.__reduce__()
        assert wander(remake(packed[:-1], urdf)) == approx(wander(own), abs=1e-4)


def test_a_gait_pickles_in_mid_stride(model, tmp_path):
    model.gait(step={"lift": 0.04}).replace(servos={2: {"sign": -1}}).save(tmp_path / "a.gait")
    definition = again(hexa.GaitDef.load(tmp_path / "a.gait"))
    assert definition.settings.step.lift == 0.04
    gait = hexa.Gait(definition)
    gait.set_velocity(0.05)
    gait.step(0.7, contacts=[True] * 6, attitude=(1, 0, 0, 0))
    assert np.array_equal(again(gait).step(0.3), gait.step(0.3))
    assert gait.state.odometry.x > 0.02


def test_a_bus_frames_angles_and_reads_a_reply(model):
    wiring = model.gait().for_protocol("dynamixel1", first_channel=1)
    stand = hexa.Gait(wiring).angles
    with hexa.Bus("dynamixel1", wiring) as bus:
        sent = b"".join(data for _, data in bus.send(stand))
        assert sent.startswith(b"\xff\xff\xfe") and bytes([18, 0, 2]) in sent
        assert np.isnan(bus.angles).all()
        reply = bytes([1, 4, 0, 0x64, 2])
        bus.receive(b"\xff\xff" + reply + bytes([~sum(reply) & 255]))
        assert bus.angles[0] - stand[0] == approx(np.radians(100 * 300 / 1024), abs=0.005)


def test_a_batch_takes_any_strides_and_types(model):
    batch = hexa.Batch(model, 5, ground=hexa.Terrain("noise:0.01"))
    batch.reset([1, 3], mass_scale=2)
    batch.reset(np.arange(5) == 4, joints={0: {"max_torque": -1}})
    commands = np.asfortranarray(np.tile(model.mechanism.angles, (10, 1)), np.float32)[::2]
    batch.step(2, commands)
    assert batch.foot_forces.sum(1)[:, 2] / (2.14 * 9.81) == approx([1, 2, 1, 2, 1], rel=0.01)
    rows = np.zeros((5, 4), np.float32)
    assert batch.observe("gravity heights", [(0, 0)], out=rows) is rows
    assert rows[0] == approx([0, 0, -1, 0.1], abs=0.03)
    batch.clone(1)
    batch.step(0.1)
    assert (batch.states.position == batch.states.position[1]).all()
    assert batch.states.time == approx([2.1] * 5)


def test_tuning_reports_progress_and_stops(model):
    seen = []
    gait, report = hexa.tune(
        model, seconds=1, variants=1, progress=lambda done, _: seen.append(done) or len(seen) < 2
    )
    assert report.evaluations == seen[-1] < 2000
    assert report.best.speed >= report.original.speed > 0
    assert again(gait).to_text() == gait.to_text()
    with pytest.raises(ZeroDivisionError):
        hexa.tune(model, seconds=1, variants=1, progress=lambda *_: 1 / 0)


def test_a_trained_policy_pickles_and_walks(world, model):
    policy, report = hexa.train(model, rounds=1, directions=4)
    assert report.rounds == 1
    robot = world.add_robot(model, policy=again(policy))
    robot.set_velocity(0.2)
    world.step(5)
    assert robot.pose.position[0] == approx(1, rel=0.2)
    angles = hexa.PolicyRunner(policy).step((0, 0, 0), (0, 0, -1), (0, 0, 0))
    assert angles == approx(model.mechanism.angles, abs=1e-6)


def test_a_task_makes_a_policy_of_a_network():
    task = hexa.Task(copies=3, inputs="command", weights={"tracking": 0, "turning": 2})
    weights = np.arange(54).reshape(18, 3) / 50
    policy = task.make_policy([(weights, np.ones(18), "tanh")])
    outcome = task.step(np.zeros((3, 18)))
    assert policy(outcome.observations) == approx(np.tanh(outcome.observations @ weights.T + 1))
    assert outcome.rewards == approx(2 * outcome.terms["turning"], abs=0.05)
    assert task.batch.states.time == approx([0.02] * 3)

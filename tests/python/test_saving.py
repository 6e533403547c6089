"""Saved worlds: files, pickles, rollback, lists, and the envelope of the format."""

import copy
import pickle
import struct
import zlib

import numpy as np
import pytest

import hexa
from hexa import Geometry


def test_a_pickled_robot_brings_its_world_and_walks_the_same(world, model):
    robot = world.add_robot(model)
    robot.set_velocity(0.1)
    world.step(0.5)
    other, twin = pickle.loads(pickle.dumps((world, robot)))
    assert twin.world is other
    assert other.robots == [twin] == [other.find(robot)]
    assert twin != robot
    world.step(0.5)
    other.step(0.5)
    assert robot.pose.position[0] > 0.03
    assert np.array_equal(twin.pose.position, robot.pose.position)


def test_a_file_loads_with_everything_listed(world, tmp_path):
    ball = world.add_body(Geometry.sphere(0.1), pose=(0, 0, 1))
    joint = world.add_joint("ball", world.ground, ball, (1, 0, 1))
    world.save(tmp_path / "a.world")
    loaded = hexa.World.load(tmp_path / "a.world")
    assert loaded.bodies == [loaded.find(ball)]
    assert loaded.joints == [loaded.find(joint)]
    assert loaded.shapes == loaded.ground.shapes + loaded.bodies[0].shapes
    assert loaded.multibodies == loaded.vehicles == []
    with pytest.raises(hexa.StaleError, match="no copy"):
        loaded.find(world.add_body())


def test_a_rollback_undoes_spawns_and_a_copy_is_left_alone(world):
    first = world.add_body(Geometry.sphere(0.1))
    saved = world.to_bytes()
    first.destroy()
    car = world.add_vehicle()
    other = copy.copy(world)
    world.roll_back(saved)
    assert first.exists
    assert not car.exists
    assert other.find(car).exists


def test_the_envelope_is_as_documented_and_a_later_version_is_refused(world):
    saved = world.to_bytes()
    assert struct.unpack("<8sII", saved[:16]) == (b"HEXAWD\r\n", 1, len(saved))
    assert struct.unpack("<I", saved[-4:]) == (zlib.crc32(saved[:-4]),)
    later = saved[:8] + struct.pack("<I", 2) + saved[12:-4]
    with pytest.raises(hexa.Error, match="needs a later release"):
        hexa.World.from_bytes(later + struct.pack("<I", zlib.crc32(later)))

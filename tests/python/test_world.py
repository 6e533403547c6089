"""Worlds, bodies, joints and queries, against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

import hexa
from hexa import Geometry


def test_a_force_acts_through_a_long_step_and_no_longer():
    with hexa.World(gravity=(0, 0, 0)) as world:
        body = world.add_body(Geometry.sphere(0.1), mass=2)
        body.apply_force((1, 0, 0))
        world.step(6)
        world.step(1)
        assert body.state.linear_velocity == approx((3, 0, 0))
        body.apply_impulse((0, 4, 0))
        world.step(3)
        assert body.state.linear_velocity == approx((3, 2, 0))
        assert world.time == approx(10)


def test_a_box_lands_and_each_event_of_a_long_step_is_kept(world):
    box = world.add_body(Geometry.box(1, 1, 1), pose=(0, 0, 2), settings={"can_sleep": False})
    world.step(5)
    assert box.pose.position == approx((0, 0, 0.5), abs=1e-3)
    assert box.contact_force[2] == approx(9810, rel=1e-3)
    assert (world.events[0].kind, world.events[0].body_a) == ("contact_begin", box)
    assert world.events[0].time == approx(math.sqrt(3 / 9.81), abs=0.01)
    assert [own.body_b for own in world.contacts] == 4 * [world.ground]


def test_a_stray_is_disabled_at_the_bounds_or_named_when_it_diverges():
    with hexa.World(lower_bound=(-math.inf, -math.inf, -20)) as world:
        stray = world.add_body(Geometry.sphere(0.1))
        world.step(5)
        assert [(own.kind, own.body_a) for own in world.events] == [("out_of_bounds", stray)]
        assert world.divergence.cause == "none"
        far = world.add_body(Geometry.sphere(1), pose=(1e7 - 1, 0, 0), linear_velocity=(500, 0, 0))
        with pytest.raises(hexa.DivergedError, match="HEXA_MAX_POSITION"):
            world.step(1)
        assert (world.divergence.cause, world.divergence.body) == ("position", far)


def test_joints_drive_spring_and_hold():
    with hexa.World() as world:
        wheel, weight, bob = (
            world.add_body(Geometry.sphere(0.1), mass=2, pose=(x, 0, 0)) for x in range(3)
        )
        hinge = world.add_joint("hinge", world.ground, wheel, (0, 0, 0), (0, 1, 0), upper=100)
        hinge.set_motor(2, 10)
        spring = {"motion": "free", "drive": {"spring": 200, "damper": 40}}
        six = world.add_joint("d6", world.ground, weight, (1, 0, 0), z=spring)
        world.add_rope(world.ground, bob, (2, 0, 1), (2, 0, 0), 1.5)
        world.configure(sleep_time=math.inf)
        world.step(3)
        assert hinge.state.position == approx(6, abs=0.02)
        assert weight.pose.position[2] == approx(-2 * 9.81 / 200, abs=1e-4)
        assert bob.pose.position[2] == approx(-0.5, abs=1e-3)
        six.configure(z={"drive": {"spring": 400}})
        six.set_target("z", 1)
        world.step(3)
        assert weight.pose.position[2] == approx(1 - 2 * 9.81 / 400, abs=1e-4)


def test_queries_find_the_scene(world):
    ball = world.add_body(Geometry.sphere(0.5), pose=(3, 0, 1), kind="static")
    world.ground.add_shape(Geometry.heightfield([[1, 2], [1, 2]], 2, 2), pose=(0, 10, 0))
    hit = world.cast_ray((0, 0, 1), (1, 0, 0))
    assert (hit.body, hit.distance) == (ball, approx(2.5))
    assert world.cast_ray((0, 0, 1), (1, 0, 0), ignore=ball) is None
    rays = world.cast_rays([(0.5, 10, 5), (0, 0, 1)], [(0, 0, -1), (0, 0, 1)])
    assert rays == approx([3.25, math.inf])
    probe = Geometry.box(1, 1, 1)
    assert world.cast_shape(probe, (0, 0, 1), (1, 0, 0)).distance == approx(2, abs=1e-3)
    assert world.find_nearest(probe, (1.8, 0, 1)).separation.distance == approx(0.2)
    assert [shape.body for shape in world.find_overlaps(probe, (2.5, 0, 1))] == [ball]


def test_a_robot_walks_and_rewinds(world, model):
    robot = world.add_robot(model, model.gait(pattern="ripple"), servo="mg996r")
    robot.set_velocity(0.03)
    world.step(2)
    saved = world.snapshot()
    world.step(4)
    position = robot.pose.position
    assert position[0] == approx(0.18, rel=0.2)
    assert (robot.gait.state.pattern, len(robot.state.contacts)) == ("ripple", 6)
    assert not robot.watch.halted
    world.restore(saved)
    world.step(4)
    assert np.array_equal(robot.pose.position, position)


def test_an_arm_follows_its_commands(world, root):
    arm = hexa.Mechanism(root / "examples/robots/arm.urdf.xacro", servos={None: {"kp": 2000}})
    body = world.add_multibody(arm)
    body.command(arm.angles + np.eye(len(arm.joint_names))[0] * 0.3)
    world.step(2)
    assert body.angles[0] - arm.angles[0] == approx(0.3, abs=0.01)


def test_errors_carry_their_cause(world, tmp_path):
    with pytest.raises(hexa.ArgumentError) as caught:
        world.add_body(Geometry.sphere(-1))
    assert (caught.value.value, world.stats.bodies) == (-1, 0)
    assert "radius" in caught.value.field
    (tmp_path / "bad.urdf").write_text("<robot name='a'>\n<link>\n</robot>")
    with pytest.raises(hexa.FormatError) as caught:
        hexa.Model(tmp_path / "bad.urdf")
    assert (caught.value.file[-8:], caught.value.line) == ("bad.urdf", 3)
    with pytest.raises(OSError, match="no such file"):
        hexa.Model(tmp_path / "none.urdf")
    with pytest.raises(TypeError, match="did you mean 'gravity'"):
        hexa.World(gravty=(0, 0, 0))
    with pytest.raises(ValueError, match="dynamic, kinematic, static"):
        world.add_body(kind="fixed")


def test_cars_drive_a_route(world, tmp_path):
    hexa.Route([(0, 0), (40, 0), (40, 30)], smoothing="corners", corner_radius=10).save(
        tmp_path / "a"
    )
    with hexa.Route.load(tmp_path / "a") as route:
        assert route.length == approx(50 + 5 * math.pi)
        assert route.project((5, 2, 0)).offset == approx(2)
        vehicle = world.add_vehicle()
        car, follower = hexa.Car(route), hexa.Follower(route, vehicle)
    assert car.step(100)[-1].kind == "end"
    for _ in range(800):
        vehicle.follow(follower, 0.02)
        world.step(0.02)
    assert vehicle.state.pose.position == approx((40, 30, 0), abs=0.1)
    lane = hexa.Route([{"position": (0, 0, 0), "type": "ai_start"}, {"position": (500, 0, 0)}])
    traffic = hexa.Traffic([lane])
    assert [event.kind for event in traffic.step(7)] == 3 * ["spawn"]
    assert len(traffic.cars) == 3


def test_a_recorded_track_is_fitted_in_a_world_with_y_up():
    track = [(x, 0, 0.02 * (-1) ** i) for i, x in enumerate([0, 1, 2, 3, 2, 3, 4, 5, 6])]
    y_up = {"position": (0, 0, 0), "rotation": (0.5**0.5, -(0.5**0.5), 0, 0)}
    route = hexa.Route(track, tolerance=0.1, frame=y_up, world_points=True)
    assert route.length == approx(6, abs=0.01)
    assert route.sample(3).position == approx((3, 0, 0), abs=0.05)

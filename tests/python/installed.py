"""Run by .ci/checks/python.sh in a fresh environment: the installed package walks a robot."""

import sys

import hexa

assert hexa.__file__.startswith(sys.prefix)
with hexa.World(floor=True) as world:
    robot = world.add_robot(hexa.Model(sys.argv[1]))
    robot.set_velocity(0.04)
    world.step(5)
    assert 0.18 < robot.pose.position[0] < 0.21
    assert hexa.render(world, robot, size=(64, 64)).std() > 5

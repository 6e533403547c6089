"""Walks a robot, and plots its servos' torques. Usage: torques.py [URDF] [PICTURE]"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import hexa

model = hexa.Model(sys.argv[1] if len(sys.argv) > 1 else None)
picture = sys.argv[2] if len(sys.argv) > 2 else "torques.png"
times, torques = [], []
with hexa.World(floor=True) as world:
    robot = world.add_robot(model)
    robot.set_velocity(robot.gait.top_velocity()[0] / 2)
    while world.time < 4:
        world.step(0.01)
        times.append(world.time)
        torques.append(robot.multibody.torques)
    print(f"Walked {robot.pose.position[0]:.2f} m, with up to {np.abs(torques).max():.2f} N m")

joints = model.leg(0).joint_count
plt.plot(times, np.array(torques)[:, :joints], label=model.mechanism.joint_names[:joints])
plt.title(f"The front left leg of {model.info.name}")
plt.xlabel("Time, s")
plt.ylabel("Torque, N m")
plt.legend()
plt.savefig(picture)

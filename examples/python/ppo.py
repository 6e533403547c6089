"""Trains a walk by PPO, and exports it for `walk --policy`. Usage: ppo.py [POLICY] [STEPS]"""

import sys

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import hexa
from hexa.sb3 import WalkVecEnv, export_policy

path = sys.argv[1] if len(sys.argv) > 1 else "ppo.policy"
steps = int(sys.argv[2]) if len(sys.argv) > 2 else 2_000_000
torch.set_num_threads(1)

# The reference hexapod, forward and back. Products of the command and the clock ease the task.
inputs = "clock command gravity spin heading products"
# The reward for not turning must grow with those for speed, or the robot learns to run in circles.
weights = {"miss": -10, "tracking": 4, "turning": 10}
task = WalkVecEnv(256, top=(0.4, 0, 0), inputs=inputs, weights=weights)
agent = PPO(
    "MlpPolicy",
    VecNormalize(task, norm_obs=False, gamma=0.85),
    n_steps=32,
    batch_size=1024,
    n_epochs=4,
    gamma=0.85,
    learning_rate=lambda left: 3e-3 * left,
    policy_kwargs={"log_std_init": -1.4},
    seed=1,
)
policy = export_policy(agent.learn(steps))
policy.save(path)

with hexa.World(floor=True) as world:
    robot = world.add_robot(hexa.Model(), policy=policy)
    robot.set_velocity(0.3)
    world.step(20)
    print(f"Told 0.3 m/s, it walks at {robot.pose.position[0] / 20:.3f} m/s")

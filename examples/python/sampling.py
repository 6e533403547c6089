"""Walks with no gait and no training, by predictive sampling. Usage: sampling.py [URDF] [REPLAY]"""

import sys

import numpy as np

import hexa

SAMPLES, KNOTS, PERIOD, SPEED = 256, 4, 0.1, 0.15

model = hexa.Model(sys.argv[1] if len(sys.argv) > 1 else None)
stand = model.mechanism.angles
real = hexa.Batch(model, whole_body=True)
futures = hexa.Batch(model, SAMPLES, whole_body=True, thread_count=2)
random = np.random.default_rng(1)
plan = np.zeros((KNOTS, len(stand)))
height = real.states.position[0, 2]

# A world of its own, only to be drawn.
world, recorder = hexa.World(floor=True, gravity=(0, 0, 0)), hexa.Recorder(radius=model.info.radius)
puppet = world.add_multibody(model.mechanism)

for _ in range(50):
    futures.restore_copy(0, real.save_copy(0))
    futures.clone(0)
    plans = (plan + random.normal(0, 0.2, (SAMPLES, *plan.shape))).clip(-0.6, 0.6)
    plans[0] = plan
    costs = np.zeros(SAMPLES)
    lag = SPEED * real.states.time[0] - real.states.position[0, 0]  # to make up in a second
    for knot in range(KNOTS):
        before = futures.states.position
        futures.step(PERIOD, stand + plans[:, knot])
        after = futures.states
        miss = (after.position - before) / PERIOD - (SPEED + lag, 0, 0)
        costs += 6 * (miss**2).sum(1) + 30 * (after.position[:, 2] - height) ** 2
        costs += (after.rotation[:, 1:] ** 2).sum(1) + 0.03 * (plans[:, knot] ** 2).mean(1)
    best = plans[np.argmin(costs)]
    real.step(PERIOD, [stand + best[0]])
    plan = np.vstack([best[1:], best[-1:]])

    row = real.observe("pose angles")[0]
    world.step(PERIOD)
    puppet.reset(hexa.Pose(row[:3], row[3:7]), row[7:])
    recorder.add(world)

recorder.save(sys.argv[2] if len(sys.argv) > 2 else "sampling.glb")
print(f"Told {SPEED} m/s, it walks at {real.states.position[0, 0] / real.states.time[0]:.3f} m/s")

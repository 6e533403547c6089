"""The Gymnasium environments, and the adapter for Stable-Baselines3."""

import multiprocessing
import pickle
from functools import partial

import numpy as np
import pytest
from pytest import approx

import hexa

gymnasium = pytest.importorskip("gymnasium")

ID = "hexa/Walk-v0"


def actions_of(step, count):
    return np.tile(np.sin(step / 5 + np.arange(18), dtype=np.float32) / 3, (count, 1))


def run(envs, steps=12):
    rows = [envs.reset(seed=7)[0]]
    for step in range(steps):
        rows.append(np.column_stack(envs.step(actions_of(step, envs.num_envs))[:4]))
    return np.hstack(rows)


def test_gymnasiums_checker_passes(root):
    from gymnasium.utils.env_checker import check_env

    robot = root / "examples/robots/simple.urdf"
    env = gymnasium.make(ID, robot=robot, terrain="rough:0.02", servo="mg996r")
    check_env(env.unwrapped, skip_render_check=True)


def test_pictures_need_no_display():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    for step in range(5):
        env.step(actions_of(step, 1)[0])
    assert first.shape == (480, 640, 3)
    assert (env.render() != first).mean() > 0.001


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_batch_gives_what_separate_environments_do(mode):
    settings = {"episode_seconds": 0.1, "terrain": "noise:0.02"}
    mode = gymnasium.vector.AutoresetMode(mode)
    native = gymnasium.make_vec(ID, 3, autoreset_mode=mode, thread_count=2, **settings)
    plain = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": mode}, **settings)
    rows = run(native)
    assert np.array_equal(rows, run(plain))
    assert np.array_equal(rows, run(native))
    assert not np.array_equal(rows[0], rows[1])


def test_the_reward_can_be_replaced():
    envs = gymnasium.make_vec(ID, 2, reward=lambda own: own.velocities[:, 0] - own.terms["tilt"])
    envs.reset(seed=0)
    _, rewards, _, _, info = envs.step(actions_of(0, 2))
    assert rewards == approx(info["velocity"][:, 0] - info["tilt"])


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_environments_survive_multiprocessing(start):
    native = gymnasium.make_vec(ID, 2, robot=hexa.Model(), thread_count=2)
    makers = 2 * [partial(gymnasium.make, "hexa:" + ID)]
    separate = gymnasium.vector.AsyncVectorEnv(makers, context=start)
    assert np.array_equal(run(separate), run(native))
    separate.close()
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply(run, (native,)) == approx(run(native), abs=0.01)


def test_stable_baselines_checker_passes_and_its_policy_exports():
    sb3 = pytest.importorskip("stable_baselines3")
    from stable_baselines3.common.env_checker import check_env
    from stable_baselines3.common.vec_env import VecNormalize

    from hexa.sb3 import WalkVecEnv, export_policy

    check_env(gymnasium.make(ID).unwrapped)
    envs = VecNormalize(
        pickle.loads(pickle.dumps(WalkVecEnv(4, episode_seconds=0.2))), clip_obs=1e9
    )
    agent = sb3.PPO("MlpPolicy", envs, n_steps=32, seed=1).learn(256)
    raw = envs.get_original_obs()
    wanted = agent.predict(envs.normalize_obs(raw), deterministic=True)[0]
    assert export_policy(agent)(raw) == approx(wanted, abs=1e-4)
    envs.reset()
    infos = [envs.step(actions_of(step, 4))[3] for step in range(10)][-1]
    assert infos[0]["TimeLimit.truncated"] and "terminal_observation" in infos[0]

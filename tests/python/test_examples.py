"""The examples in examples/python. The long ones run under --slow."""

import importlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import hexa

FOLDER = Path(__file__).parents[2] / "examples/python"
slow = pytest.mark.skipif("HEXA_SLOW" not in os.environ, reason="under --slow")


def run(name, *arguments):
    """The numbers that an example prints."""
    output = subprocess.check_output([sys.executable, FOLDER / name, *arguments], text=True)
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", output)]


def test_each_is_short():
    lengths = [len(path.read_text().splitlines()) for path in FOLDER.glob("*.py")]
    assert len(lengths) == 4 and max(lengths) < 60


def test_torques(root, tmp_path):
    distance, torque = run("torques.py", root / "examples/robots/simple.urdf", tmp_path / "a.png")
    assert distance > 0.1 and torque > 0.1
    assert (tmp_path / "a.png").stat().st_size > 10000


@slow
def test_sampling(root, tmp_path):
    told, walked = run("sampling.py", root / "examples/robots/reference.robot", tmp_path / "a.glb")
    assert walked == approx(told, rel=0.3)


@slow
def test_map_elites_recovers(corpus):
    gaits, best, hurt, _, recovered = run("map_elites.py", corpus / "pexod/urdf/pexod.urdf")
    assert gaits > 200 and best > 0.2
    assert recovered > max(hurt, 0.2 * best)


@slow
def test_map_elites_gets_the_same_map_on_a_cluster(corpus, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.syspath_prepend(FOLDER)
    make_map = importlib.import_module("map_elites").make_map
    model = hexa.Model(corpus / "pexod/urdf/pexod.urdf")
    with ThreadPoolExecutor(2) as threads:
        here = make_map(model, threads, generations=2)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, **loopback) as cluster,
        cluster.get_client() as client,
    ):
        assert np.array_equal(make_map(model, client.get_executor(), generations=2), here)


@slow
def test_ppo_follows_its_command_here_and_in_walk(root, tmp_path):
    pytest.importorskip("stable_baselines3")
    told, walked = run("ppo.py", tmp_path / "a.policy")
    assert walked == approx(told, rel=0.2)
    options = [
        "--headless",
        "--json",
        "--seconds",
        "20",
        "--vx",
        "0.3",
        "--policy",
        tmp_path / "a.policy",
    ]
    summary = json.loads(subprocess.check_output([root / "build/examples/hexa-walk", *options]))
    assert summary["distance_m"] == approx(6, rel=0.2)

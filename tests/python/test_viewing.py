"""Pictures, replays and the window."""

import json
import struct
import subprocess
import sys

import matplotlib.image
import numpy as np

import hexa


def test_a_picture_shows_a_red_ball_on_the_floor(world, tmp_path):
    ball = world.add_body(pose=(5, 0, 0.3))
    ball.add_shape(hexa.Geometry.sphere(0.3), color=(1, 0, 0))
    pixels = hexa.render(world, ball, size=(160, 120))
    assert pixels.shape == (120, 160, 3)
    assert pixels[60, 80, 0] > 100 > pixels[60, 80, 1]
    hexa.save_picture(world, tmp_path / "a.png", follow=ball, size=(160, 120))
    assert np.array_equal(np.rint(255 * matplotlib.image.imread(tmp_path / "a.png")), pixels)
    assert hexa.render(hexa.World(), size=(160, 120))[60, 80, 1] > 100


def test_a_replay_holds_the_fall_and_its_name(world, tmp_path):
    world.add_body(hexa.Geometry.sphere(0.1), pose=(0, 0, 10))
    recorder = hexa.Recorder()
    for _ in range(11):
        recorder.add(world)
        world.step(0.1)
    recorder.save(tmp_path / 'a "é".glb')
    data = (tmp_path / 'a "é".glb').read_bytes()
    scene = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    assert scene["animations"][0]["name"] == 'a "é"'
    places = scene["accessors"][scene["animations"][0]["samplers"][0]["output"]]
    assert abs(places["min"][2] - (10 - 9.81 / 2)) < 0.05


def test_a_window_keeps_to_real_time():
    program = """
import hexa, time
world = hexa.World(floor=True)
with hexa.Viewer(world, size=(160, 120)) as viewer:
    start = time.monotonic()
    while viewer.show() and world.time < 0.5:
        world.step(0.1)
print(time.monotonic() - start > 0.45, viewer.show())
"""
    output = subprocess.check_output(["xvfb-run", "-a", sys.executable, "-c", program])
    assert output == b"True False\n"

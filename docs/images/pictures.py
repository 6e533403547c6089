"""Usage: pictures.py PHANTOMX_URDF [NAME...]. Remakes the manual's pictures, or the named ones.

The URDF is that of HumaRobotics/phantomx_description, with its meshes. It needs a build and Pillow.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import hexa

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.append(str(ROOT / ".ci"))

import samples  # noqa: E402

# Each example's options for its picture in the gallery.
SHOTS = {
    "walk": "--terrain rough:0.02:1 --vx 0.08 --wz 0.04 --seconds 12 --zoom 1.1",
    "show": "--seconds 24 --zoom 1.3",
    "tune": "--evaluations 200 --variants 1 --seconds 2.1 --zoom 1.2 --show gait",
    "train": "--model examples/robots/quadruped.xml --rounds 20 --seconds 2.1 --zoom 0.8",
    "inspect": "--model {phantomx} --show joints --seconds 1 --zoom 1.3",
    "drive": "--calibrate --bus maestro --port {port}",
    "playground": "--seconds 6",
    "office": "--seconds 1.5",
    "crane": "--seconds 19 --zoom 1.2",
    "devices": "--seconds 12",
    "taxi": "--seconds 18",
}


def save_small(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
        HERE / name, optimize=True
    )


def shoot_example(name: str, phantomx: str, folder: Path) -> None:
    """`drive` gets a pseudo-terminal for its robot, and keys that skip to the second servo."""
    paths = {"port": os.ttyname(os.openpty()[1]), "phantomx": Path(phantomx).resolve()}
    options = [word.format(**paths) for word in SHOTS[name].split()]
    if name == "drive":
        hexa.GaitDef().save(folder / "drive.gait")
        options += ["--gait-file", str(folder / "drive.gait")]
    options += ["--headless", "--size", "560x315", "--png", str(folder / "shot.png")]
    finishes = name != "drive"  # quitting a calibration half way counts as a failure
    subprocess.run([ROOT / "examples/run", name, *options], cwd=ROOT, input=b"nq", check=finishes)
    save_small(Image.open(folder / "shot.png"), f"{name}.png")


def shoot_game(folder: Path) -> None:
    """Builds the tutorial's game, and has SDL save its frames."""
    reader = samples.Reader(folder, ROOT / "build")
    for sample in samples.read_samples(ROOT / "docs/tutorial-game.md"):
        reader.follow(sample)
    saving = {"SDL_VIDEODRIVER": "dummy", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
    with subprocess.Popen(folder / "play", cwd=folder, env=saving) as game:
        time.sleep(1.2)
        game.terminate()
    save_small(Image.open(max(folder.glob("*.bmp"))), "game.png")


def film_phantomx(urdf: str) -> None:
    """One cycle carries it over two squares of the floor, so that the film loops."""
    cycle, squares, frame_count, caption = 1.2, 0.2, 30, 36
    width, height = 720, 340
    model = hexa.Model(urdf)
    gait = model.gait(step={"swing_time": cycle / 2, "max_stride": squares, "lift": 0.04})
    frames = []
    with hexa.World(floor=True) as world:
        robot = world.add_robot(model, gait=gait, foot_switches=False)
        robot.set_velocity(squares / cycle)
        world.step(10 * cycle)
        x, y, _ = robot.pose.position
        for i in range(frame_count):
            focus = x + squares * i / frame_count, y, 0.04
            pixels = hexa.render(world, focus, radius=0.29, size=(width, height + 2 * caption))
            frames.append(pixels[caption:-caption])
            world.step(cycle / frame_count)
    strip = Image.fromarray(np.vstack(frames)).quantize(44)
    first, *rest = (strip.crop((0, y, width, y + height)) for y in range(0, strip.height, height))
    delay = round(1000 * cycle / frame_count)
    first.save(HERE / "phantomx.gif", save_all=True, append_images=rest, duration=delay, loop=0)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in sys.argv[2:] or ["phantomx", "game", *SHOTS]:
        with tempfile.TemporaryDirectory() as folder:
            if name == "phantomx":
                film_phantomx(sys.argv[1])
            elif name == "game":
                shoot_game(Path(folder))
            else:
                shoot_example(name, sys.argv[1], Path(folder))


if __name__ == "__main__":
    main()

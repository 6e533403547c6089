"""Seeing a world: in a window, as a picture, or as a glTF replay."""

import ctypes
import functools
import os
import struct
import threading
import time
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _library, c
from ._convert import PathLike, fill, flags, integer, output, pointer, text, to_c
from ._resource import Resource, share
from .errors import Error, check
from .world import World

Picture = NDArray[np.uint8]

_PAUSED, _CLOSED = 1, 2
_SIZES = range(16, 4097)


class Recorder(Resource):
    """Keeps frames of a world, and saves them as animated glTF. It needs no graphics.

    `radius` is about the size of what is watched, and `show` names more of hexa_draw_layer.
    """

    def __init__(self, radius: float = 1, show: str | Iterable[str] = ()) -> None:
        own = fill(c.hexa_recorder_def_default(), {"radius": radius})
        own.layers |= flags(c.hexa_draw_layer, show, "show")
        self._adopt(output(c.hexa_recorder_create, own), c.hexa_recorder_destroy)

    def add(self, world: World) -> None:
        """Adds a frame of the world as it is now."""
        share(world, World, "world")
        with world._use() as own:
            self._call(c.hexa_recorder_add_world, *own)

    def save(self, path: PathLike) -> None:
        """Writes the frames so far as a .glb file."""
        self._call(c.hexa_recorder_save, text(Path(path).stem), text(path))


class _Screen:
    """The process's one OpenGL surface. It opens afresh for whoever needs another."""

    def __init__(self) -> None:
        if not _library.path_of("hexa-viewer").exists():
            raise Error(
                "hexa was built with no viewer. Install libsdl2-dev, libepoxy-dev, libpng-dev and "
                "libcjson-dev, and then hexa again."
            )
        bind = functools.partial(_library.bind, library=_library.load("hexa-viewer"))
        number, whole, truth = ctypes.c_double, ctypes.c_int, ctypes.c_bool
        world = ctypes.POINTER(c.hexa_world)
        self.aim = bind("hexa_viewer_aim", "", None, world, c.hexa_vec3, number)
        self.open = bind(
            "hexa_viewer_open", "", ctypes.c_char_p, whole, whole, truth, ctypes.c_uint
        )
        self.show = bind("hexa_viewer_show", "", whole, number)
        self.read = bind("hexa_viewer_read", "", truth, number, ctypes.POINTER(ctypes.c_uint8))
        self.close = bind("hexa_viewer_close", "", None)
        self.process = os.getpid()
        self.purpose: object = None

    def prepare(self, purpose: object, size: tuple[int, int], visible: bool, layers: int) -> None:
        if self.process != os.getpid():
            raise Error("graphics do not survive a fork: start this process by 'spawn'")
        if purpose != self.purpose:
            self.release(self.purpose)
            if reason := self.open(*size, visible, layers):
                cure = (
                    "" if visible else " On Debian or Ubuntu: apt install libegl1 libgl1-mesa-dri"
                )
                raise Error(f"cannot draw: {reason.decode(errors='replace')}.{cure}")
            self.purpose = purpose

    def release(self, purpose: object) -> None:
        if purpose == self.purpose and self.process == os.getpid():
            self.close()
            self.purpose = None


_screen = functools.cache(_Screen)
_screen_lock = threading.RLock()


class _Camera:
    def __init__(self, world: World, follow: Any, radius: float, size: Any, show: Any) -> None:
        share(world, World, "world")
        width, height = (integer(own, "size") for own in size)
        if width not in _SIZES or height not in _SIZES or not 1e-6 <= radius <= 1e6:
            raise ValueError("size must be from 16 to 4096 each way, and radius from 1e-6 to 1e6")
        self.world, self.follow, self.radius = world, follow, float(radius)
        self.size = width, height
        self.layers = flags(c.hexa_draw_layer, show, "show")

    def draw(self, visible: bool, action: str, *arguments: Any) -> Any:
        follow = self.follow
        focus = to_c(c.hexa_vec3, follow.pose.position if hasattr(follow, "pose") else follow)
        with _screen_lock, self.world._use() as own:
            _screen().aim(*own, focus, self.radius)
            _screen().prepare(self.purpose(visible), self.size, visible, self.layers)
            return getattr(_screen(), action)(self.world.time, *arguments)

    def purpose(self, visible: bool) -> object:
        return self.world._serial, self.radius, self.size, self.layers, visible


def render(
    world: World,
    follow: Any = (0, 0, 0),
    radius: float = 1,
    size: tuple[int, int] = (640, 480),
    show: str | Iterable[str] = (),
) -> Picture:
    """A picture as rows of RGB, with no display.

    The camera looks at `follow`, which is a point, a body or a robot, and takes in a sphere of
    `radius` about that. `show` names overlays, such as "contacts joints".
    """
    camera = _Camera(world, follow, radius, size, show)
    pixels = np.zeros((camera.size[1], camera.size[0], 3), np.uint8)
    if not camera.draw(False, "read", pointer(pixels, ctypes.c_uint8)):
        check(c.hexa_error_last().contents.status)
    return pixels[::-1].copy()


def save_picture(world: World, path: PathLike, **view: Any) -> None:
    """Writes what `render()` gives as a PNG file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    pixels = render(world, **view)
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with its filter, none
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(rows.tobytes()))
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))


class Viewer:
    """A window on a world, with the examples' mouse and keys. It takes what `render()` does.

    with hexa.Viewer(world, follow=robot, radius=0.4) as viewer:
        while viewer.show():
            world.step(1 / 60)
    """

    def __init__(
        self,
        world: World,
        follow: Any = (0, 0, 0),
        radius: float = 1,
        size: tuple[int, int] = (1280, 720),
        show: str | Iterable[str] = (),
    ) -> None:
        self._camera = _Camera(world, follow, radius, size, show)
        self._open = True
        self._last = time.monotonic(), world.time

    def show(self) -> bool:
        """Draws the world, at real time, and waits out a pause. False once it is closed."""
        state = _PAUSED
        while self._open and state == _PAUSED:
            state = self._camera.draw(True, "show")
        if state == _CLOSED:
            self.close()
        if not self._open:
            return False
        now = self._camera.world.time
        time.sleep(min(max(self._last[0] + now - self._last[1] - time.monotonic(), 0), 1))
        self._last = time.monotonic(), now
        return True

    def close(self) -> None:
        """Closes the window."""
        self._open = False
        with _screen_lock:
            _screen().release(self._camera.purpose(True))

    def __enter__(self) -> "Viewer":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

"""The forms that a shape can take."""

import ctypes
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._convert import array, fill, pointer


class Geometry:
    """A form, in a frame of its own. Make one with the class methods. Lengths are in metres."""

    def __init__(self, form: c.hexa_geometry, arrays: Any = None) -> None:
        self._form = form
        self._arrays = arrays

    @classmethod
    def sphere(cls, radius: float) -> "Geometry":
        """A sphere about the origin."""
        return cls(c.hexa_geometry_sphere(float(radius)))

    @classmethod
    def box(cls, x: float, y: float, z: float) -> "Geometry":
        """A box of these whole lengths."""
        return cls(c.hexa_geometry_box(float(x), float(y), float(z)))

    @classmethod
    def capsule(cls, radius: float, length: float) -> "Geometry":
        """A capsule along z. Its length leaves out the caps."""
        return cls(c.hexa_geometry_capsule(float(radius), float(length)))

    @classmethod
    def cylinder(cls, radius: float, length: float) -> "Geometry":
        """A cylinder along z."""
        return cls(c.hexa_geometry_cylinder(float(radius), float(length)))

    @classmethod
    def plane(cls) -> "Geometry":
        """All that lies under z = 0."""
        return cls(c.hexa_geometry_plane())

    @classmethod
    def heightfield(cls, heights: ArrayLike, size_x: float, size_y: float) -> "Geometry":
        """A grid of heights whose rows run along x, about the origin."""
        own = array(heights, (-1, -1), "heights").copy()
        rows, columns = own.shape
        sizes = float(size_x), float(size_y)
        return cls(c.hexa_geometry_heightfield(pointer(own), columns, rows, *sizes), own)

    @classmethod
    def hull(cls, points: ArrayLike) -> "Geometry":
        """The convex hull of points."""
        own = array(points, (-1, 3), "points").copy()
        return cls(c.hexa_geometry_hull(pointer(own, c.hexa_vec3), len(own)), own)

    @classmethod
    def mesh(cls, vertices: ArrayLike, triangles: ArrayLike) -> "Geometry":
        """A triangle mesh. Each triangle is three indices, anticlockwise from outside."""
        points = array(vertices, (-1, 3), "vertices").copy()
        corners = array(triangles, (-1, 3), "triangles", np.intc).copy()
        listed = pointer(corners, ctypes.c_int), len(corners)
        form = c.hexa_geometry_mesh(pointer(points, c.hexa_vec3), len(points), *listed)
        return cls(form, (points, corners))


def form_of(geometry: object) -> c.hexa_geometry:
    """The struct of an argument, which lasts as long as that does."""
    if not isinstance(geometry, Geometry):
        raise TypeError(f"geometry must be a hexa.Geometry, not {type(geometry).__name__}")
    return geometry._form


def shape_def(geometry: object, settings: Mapping[str, Any]) -> Any:
    """A hexa_shape_def. The fields of its material may be given directly."""
    names = [field[0] for field in c.hexa_material._fields_]
    shape = fill(c.hexa_shape_def_default(), {k: v for k, v in settings.items() if k not in names})
    fill(shape.material, {k: v for k, v in settings.items() if k in names})
    shape.geometry = form_of(geometry)
    return shape

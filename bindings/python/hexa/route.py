"""Routes of lines and arcs."""

import ctypes
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._convert import (
    PathLike,
    Record,
    array,
    fill,
    output,
    pointer,
    text,
    to_c,
)
from ._resource import Resource, share
from .errors import check


class Route(Resource):
    """A chain of points, joined by exact lines and arcs. See docs/routes.md.

    `points` are rows of x, y and perhaps z, or dicts of the fields of hexa_road_point. It takes
    the fields of hexa_route_def, such as loop and `smoothing="through"`. With a `tolerance` in
    metres, the points are a recorded track, and the route is fitted to them.
    """

    def __init__(
        self,
        points: ArrayLike | Sequence[Mapping[str, Any]],
        *,
        tolerance: float | None = None,
        **settings: Any,
    ) -> None:
        own = fill(c.hexa_route_def_default(), settings, ["point_count"])
        given: Any = points
        if len(given) and isinstance(given[0], Mapping):
            made = [fill(c.hexa_road_point_line(0, 0), point) for point in given]
            own.points, own.point_count = (c.hexa_road_point * len(made))(*made), len(made)
        else:
            rows = array(given, (-1, -1), "points")
            rows = array(np.pad(rows, ((0, 0), (0, int(rows.shape[1] == 2)))), (-1, 3), "points")
            own.waypoints, own.point_count = pointer(rows, c.hexa_vec3), len(rows)
        if tolerance is None:
            self._adopt(output(c.hexa_route_create, own), c.hexa_route_destroy)
        else:
            self._adopt(output(c.hexa_route_fit, own, float(tolerance)), c.hexa_route_destroy)

    @classmethod
    def load_all(cls, path: PathLike, **settings: Any) -> list["Route"]:
        """A file's routes. It takes the fields of hexa_route_file_def."""
        own = text(path), fill(c.hexa_route_file_def_default(), settings)
        room = (ctypes.POINTER(c.hexa_route) * output(c.hexa_route_load, *own, None, 0).value)()
        check(c.hexa_route_load(*own, room, len(room), None))
        routes = [cls.__new__(cls) for _ in room]
        for route, made in zip(routes, room, strict=True):
            route._adopt(made, c.hexa_route_destroy)
        return routes

    @classmethod
    def load(cls, path: PathLike, **settings: Any) -> "Route":
        """The same for a file of one route."""
        routes = cls.load_all(path, **settings)
        if len(routes) != 1:
            raise ValueError(f"{path} holds {len(routes)} routes: use Route.load_all()")
        return routes[0]

    @staticmethod
    def save_all(routes: Sequence["Route"], path: PathLike) -> None:
        """Writes routes as one route file."""
        natives = [share(route, Route, "a route") for route in routes]
        check(c.hexa_route_save(route_array(natives), len(natives), text(path)))

    def save(self, path: PathLike) -> None:
        """Writes it as a route file."""
        Route.save_all([self], path)

    @property
    def length(self) -> float:
        """Of it, or of one lap, m."""
        return float(c.hexa_route_get_length(self._share()))

    def sample(self, distance: float) -> Record:
        """Its position, heading, curvature and slope at a distance along it."""
        sample: Record = self._get(c.hexa_route_get_sample, float(distance))
        return sample

    def project(self, point: ArrayLike, around: float = 0, window: float = math.inf) -> Record:
        """The `sample` nearest to a point, within `window` of a distance, and the `offset` left."""
        own = to_c(c.hexa_vec3, point, "point"), float(around), float(window)
        projection: Record = self._get(c.hexa_route_project, *own)
        return projection


def route_array(natives: Sequence[Any]) -> Any:
    """The pointers of routes, as a C array."""
    return (ctypes.POINTER(c.hexa_route) * len(natives))(*(own.pointer for own in natives))

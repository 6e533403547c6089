"""Ground to walk and learn on."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import c
from ._convert import Floats, fill, from_c, integer, output
from ._resource import Resource


class Terrain(Resource):
    """A heightfield of tiles: a row for each kind, in which each level is harder than the last.

    A kind is "flat", "slope:DEGREES", "stairs:RISE", "rough:HEIGHT" or "noise:HEIGHT", in metres,
    or a dict of the fields of hexa_terrain_def. It also takes those of hexa_terrain_grid_def, such
    as level_count, tile_size and pitch.
    """

    def __init__(self, *kinds: str | Mapping[str, Any], **settings: Any) -> None:
        own = fill(c.hexa_terrain_grid_def_default(), settings, ["kind_count"])
        own.kinds = (c.hexa_terrain_def * len(kinds))(*map(_kind_of, kinds))
        own.kind_count = len(kinds)
        self._adopt(output(c.hexa_terrain_create, own), c.hexa_terrain_destroy)
        self._recipe = [vars(from_c(own.kinds[i])) for i in range(len(kinds))], settings

    def tile(self, kind: int = 0, level: int = 0) -> Floats:
        """The point on the ground in the middle of a tile."""
        return np.asarray(self._get(c.hexa_terrain_get_tile, integer(kind), integer(level)))

    def __reduce__(self) -> Any:
        return _remake, self._recipe


def _remake(kinds: list[dict[str, Any]], settings: dict[str, Any]) -> Terrain:
    return Terrain(*kinds, **settings)


def _kind_of(kind: str | Mapping[str, Any]) -> Any:
    if isinstance(kind, str):
        return output(c.hexa_terrain_def_from_name, kind.encode())
    return fill(c.hexa_terrain_def_default(), kind)

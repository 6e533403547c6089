"""Ground to walk and learn on."""

import math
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
        name, *numbers = kind.split(":")
        if len(numbers) not in {"flat": [0], "rough": [1, 2], "noise": [1, 2]}.get(name, [1]):
            raise ValueError(
                f"a terrain is flat, slope:DEGREES, stairs:RISE, rough:HEIGHT[:SEED] "
                f"or noise:HEIGHT[:SEED], not {kind!r}"
            )
        amount = float(numbers[0]) if numbers else 0
        kind = {
            "kind": "blocks" if name == "rough" else name,
            "amount": math.radians(amount) if name == "slope" else amount,
            "width": 0.15 if name == "stairs" else 0.1,
            "seed": int(numbers[1]) if len(numbers) > 1 else 0,
        }
    return fill(c.hexa_terrain_def_default(), kind)

"""Servo buses: joint angles into bytes, and replies into angles. You move the bytes."""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import c
from ._convert import Floats, Record, array, fill, output, pointer, text
from ._resource import Resource
from .errors import Error, check
from .gait import GaitDef, gait_def_of


class Bus(Resource):
    """Speaks "pca9685", "maestro", "ssc32", "dynamixel1", "dynamixel2", "lx", "sts" or "pulses".

    The wiring is that of `gait`. It takes the fields of hexa_bus_def, such as tick and address.
    With pyserial: `port.write(b"".join(data for _, data in bus.send(angles)))`.
    """

    def __init__(self, protocol: str, gait: GaitDef, **settings: Any) -> None:
        if gait_def_of(gait) is None:
            raise TypeError("gait must be a hexa.GaitDef")
        self._map = gait.replace()._map
        self._messages: list[tuple[int, bytes]] = []
        messages = self._messages

        def write(_: object, address: int, data: Any, count: int) -> bool:
            messages.append((address, ctypes.string_at(data, count) if count else b""))
            return True

        own = fill(c.hexa_bus_def_default(), settings)
        own.protocol = output(c.hexa_protocol_from_name, text(protocol))
        own.map, own.write = ctypes.pointer(self._map), type(own.write)(write)
        memory = np.zeros(c.HEXA_BUS_SIZE // 8 + 1)
        bus = output(c.hexa_bus_init, memory.ctypes.data, memory.nbytes, own)
        self._adopt(bus, None, (memory, own))

    def send(self, angles: ArrayLike | None) -> list[tuple[int, bytes]]:
        """One tick's messages, each with its I2C address, channel or 0. None relaxes the servos."""
        values = np.zeros(c.HEXA_MAX_SERVO_CHANNEL + 1, np.uint16)
        packed = pointer(values, ctypes.c_uint16)
        if angles is not None:
            own = array(angles, (self._map.count,), "angles")
            given = self._map, pointer(own), len(own)
            check(c.hexa_servo_map_apply(*given, packed, len(values), None))
        with self._use() as bus:
            self._messages.clear()
            check(c.hexa_bus_send(*bus, None if angles is None else packed, len(values)))
            return list(self._messages)

    def receive(self, data: bytes) -> None:
        """Takes bytes that have come, in pieces of any size."""
        own = np.frombuffer(bytes(memoryview(data)) + b"\0", np.uint8)
        self._call(c.hexa_bus_receive, pointer(own, ctypes.c_uint8), len(own) - 1)

    def _angle(self, joint: int) -> float:
        try:
            return float(self._get(c.hexa_bus_get_angle, joint).value)
        except Error:
            self._share()
            return math.nan

    @property
    def angles(self) -> Floats:
        """That each servo last reported, rad, or NaN if it never has."""
        return np.array([self._angle(joint) for joint in range(self._map.count)])

    @property
    def counts(self) -> Record:
        """Of sends, replies and faults, as in hexa_bus_counts."""
        counts: Record = self._get(c.hexa_bus_get_counts)
        return counts

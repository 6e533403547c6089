"""What drives along routes: the car controller, followers, traffic and wheeled vehicles."""

import ctypes
from collections.abc import Sequence
from typing import Any

from . import c
from ._convert import Record, fill, from_c, listed_output, output, to_c
from ._resource import Resource, share
from .bodies import Thing
from .route import Route, route_array


class _Trip(Resource):
    def _poll(self, function: Any) -> list[Record]:
        events = []
        event = c.hexa_car_event()
        with self._use() as own:
            while function(*own, event):
                events.append(from_c(event))
        return events


class Car(_Trip):
    """A trip along a route, with no physics. It takes the fields of hexa_car_def."""

    def __init__(self, route: Route, **settings: Any) -> None:
        native = share(route, Route, "route")
        own = fill(c.hexa_car_def_default(), settings)
        own.route = native.pointer
        self._adopt(output(c.hexa_car_create, own), c.hexa_car_destroy, native)

    def step(self, seconds: float, throttle: float = 1) -> list[Record]:
        """Drives on, and returns what happened, as in hexa_car_event."""
        self._call(c.hexa_car_step, float(throttle), float(seconds))
        return self._poll(c.hexa_car_poll_event)

    @property
    def state(self) -> Record:
        """Its sample of the route, its speed and its phase, as in hexa_car_state."""
        state: Record = self._get(c.hexa_car_get_state)
        return state


class Follower(_Trip):
    """Steers a real body along a route.

    It takes the fields of hexa_follower_def, such as `car={"top_speed": 5}`, over those that suit
    `vehicle`.
    """

    def __init__(self, route: Route, vehicle: "Vehicle | None" = None, **settings: Any) -> None:
        native = share(route, Route, "route")
        own = c.hexa_follower_def_default()
        if vehicle is not None:
            with vehicle._use() as found:
                own = c.hexa_vehicle_def_to_follower(output(c.hexa_vehicle_get_def, *found))
        fill(own, settings).car.route = native.pointer
        self._adopt(output(c.hexa_follower_create, own), c.hexa_follower_destroy, native)

    def step(self, seconds: float, pose: Any, speed: float, throttle: float = 1) -> Record:
        """What a body at that pose and speed should do, as in hexa_follower_command."""
        body = to_c(c.hexa_pose, pose, "pose"), float(speed)
        command: Record = self._get(c.hexa_follower_step, *body, float(throttle), float(seconds))
        return command

    def poll(self) -> list[Record]:
        """What has happened since the last call, as in hexa_car_event."""
        return self._poll(c.hexa_follower_poll_event)

    @property
    def state(self) -> Record:
        """The body's progress, as in hexa_car_state."""
        state: Record = self._get(c.hexa_follower_get_state)
        return state


class Traffic(Resource):
    """Cars that enter routes at "ai_start" points. It takes the fields of hexa_traffic_def."""

    def __init__(self, routes: Sequence[Route], **settings: Any) -> None:
        natives = [share(route, Route, "a route") for route in routes]
        own = fill(c.hexa_traffic_def_default(), settings, ["route_count", "kind_count"])
        own.routes, own.route_count = route_array(natives), len(natives)
        self._adopt(output(c.hexa_traffic_create, own), c.hexa_traffic_destroy, natives)

    def step(self, seconds: float) -> list[Record]:
        """Advances it, and returns what happened, as in hexa_traffic_event."""
        first = ctypes.POINTER(c.hexa_traffic_event)()
        with self._use():
            self._call(c.hexa_traffic_step, float(seconds))
            count = self._get(c.hexa_traffic_get_events, ctypes.byref(first)).value
            return [from_c(first[index]) for index in range(count)]

    @property
    def cars(self) -> list[Record]:
        """Those on the road, as in hexa_traffic_car."""
        with self._use() as own:
            return list(from_c(listed_output(c.hexa_traffic_get_cars, *own)))

    @property
    def stats(self) -> Record:
        """Its counts, as in hexa_traffic_stats."""
        stats: Record = self._get(c.hexa_traffic_get_stats)
        return stats


class Vehicle(Thing, kind="vehicle"):
    """A wheeled car in a world, which moves by its tyres' friction alone."""

    def drive(
        self, steering_angle: float = 0, drive_torque: float = 0, brake_torque: float = 0
    ) -> None:
        """Sets its controls, in rad and N m. They hold until the next."""
        own = c.hexa_vehicle_controls(
            float(steering_angle), float(drive_torque), float(brake_torque)
        )
        self._call(c.hexa_vehicle_set_controls, own)

    def follow(self, follower: Follower, seconds: float, throttle: float = 1) -> Record:
        """Sets its controls by a follower. Call it before each step of the world."""
        share(follower, Follower, "follower")
        with follower._use() as own:
            command: Record = self._get(
                c.hexa_vehicle_follow, *own, float(throttle), float(seconds)
            )
        return command

    @property
    def state(self) -> Record:
        """Its pose, speed, steering_angle and controls."""
        state: Record = self._get(c.hexa_vehicle_get_state)
        return state

    @property
    def parts(self) -> Record:
        """Its chassis, wheels and joints."""
        parts: Record = self._get(c.hexa_vehicle_get_parts)
        return parts

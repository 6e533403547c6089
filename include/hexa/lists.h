/** @file
 * Listing what is in a world, as a host must after loading one.
 *
 * Each call copies up to `capacity` ids, and sets `count` to the number of them all. The array may
 * be null if `capacity` is 0. A world's objects come in the order of their slots. */
#ifndef HEXA_LISTS_H
#define HEXA_LISTS_H

#include <hexa/character.h>
#include <hexa/device.h>
#include <hexa/query.h>
#include <hexa/robot.h>
#include <hexa/vehicle.h>

/** Its bodies, with the links of multibodies and the bodies of vehicles and characters. */
HEXA_API hexa_status hexa_world_get_bodies(const hexa_world *world, hexa_body_id *bodies,
                                           int capacity, int *count);

/** Its shapes, on any body. */
HEXA_API hexa_status hexa_world_get_shapes(const hexa_world *world, hexa_shape_id *shapes,
                                           int capacity, int *count);

/** The shapes of one body, which may be HEXA_BODY_WORLD, in no fixed order. */
HEXA_API hexa_status hexa_body_get_shapes(const hexa_world *world, hexa_body_id body,
                                          hexa_shape_id *shapes, int capacity, int *count);

/** Its joints of every kind, with those of vehicles and those that are broken. */
HEXA_API hexa_status hexa_world_get_joints(const hexa_world *world, hexa_joint_id *joints,
                                           int capacity, int *count);

/** Its multibodies, with those of robots. */
HEXA_API hexa_status hexa_world_get_multibodies(const hexa_world *world,
                                                hexa_multibody_id *multibodies, int capacity,
                                                int *count);

/** Its robots. */
HEXA_API hexa_status hexa_world_get_robots(const hexa_world *world, hexa_robot_id *robots,
                                           int capacity, int *count);

/** Its vehicles. */
HEXA_API hexa_status hexa_world_get_vehicles(const hexa_world *world, hexa_vehicle_id *vehicles,
                                             int capacity, int *count);

/** Its devices and sensors. hexa_device_get_kind() tells them apart. */
HEXA_API hexa_status hexa_world_get_devices(const hexa_world *world, hexa_device_id *devices,
                                            int capacity, int *count);

/** Its characters. */
HEXA_API hexa_status hexa_world_get_characters(const hexa_world *world,
                                               hexa_character_id *characters, int capacity,
                                               int *count);

/** Its grabs. */
HEXA_API hexa_status hexa_world_get_grabs(const hexa_world *world, hexa_grab_id *grabs,
                                          int capacity, int *count);

#endif

/** @file
 * Cars in a world: a wheeled vehicle that moves by its tyres' friction alone, and a kinematic body
 * that a car controller carries.
 *
 * A vehicle's frame has its origin on the ground under the middle of the rear axle, x forward and
 * z up. That is the point which follows a route. */
#ifndef HEXA_VEHICLE_H
#define HEXA_VEHICLE_H

#include <hexa/follower.h>
#include <hexa/shape.h>

#define HEXA_VEHICLE_WHEELS 4 ///< Front left, front right, rear left and rear right, in that order.

/** A wheeled vehicle. */
typedef struct hexa_vehicle_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_vehicle_id;

/** How a tyre grips. All zeros, the default, is a rigid one that rolls freely and obeys Coulomb.
 *
 * Slip is the speed at which the tread slides, over the greater of the hub's and the rim's: along
 * the wheel it is the slip ratio, and across it the slip angle's sine. Up to its peak the grip is
 * friction x load x (1 - (1 - slip / peak_slip)^3). From there it falls evenly until the wheel is
 * locked. */
typedef struct hexa_tyre {
    /** The slip at which it grips most, up to 0.9. At 0 it does not slip until it skids. */
    double peak_slip;
    double sliding_loss;       ///< The share of that grip that a locked wheel has lost, 0 to 1.
    double rolling_resistance; ///< Its drag divided by its load, 0 to 1.
    bool spherical;            ///< It collides as a whole sphere, and not at its true width.
} hexa_tyre;

/** Describes a vehicle. */
typedef struct hexa_vehicle_def {
    uint32_t cookie;          ///< Set by hexa_vehicle_def_default().
    hexa_pose pose;           ///< Its frame in the world.
    double wheelbase;         ///< From the rear axle to the front one, m. Default 2.7.
    double track;             ///< Between the middles of an axle's wheels, m. Default 1.6.
    double wheel_radius;      ///< Under half the track and half the wheelbase, m. Default 0.33.
    double wheel_width;       ///< m. Default 0.24.
    double wheel_mass;        ///< Of each, kg. Default 20.
    double chassis_mass;      ///< kg, spread as in the chassis's box. Default 1200.
    hexa_vec3 chassis_size;   ///< Of that box, m. Default 4.4 by 1.7 by 0.6.
    hexa_vec3 chassis_center; ///< Its middle, between the axles, in the vehicle's frame, m.
                              ///< Default 1.35, 0, 0.55.
    double spring;            ///< At each wheel, preloaded to bear the chassis, N/m. Default 40000.
    double damper;            ///< At each wheel, N s/m. Default 4000.
    double travel;            ///< Of a wheel, up and down from where it rests, m. Default 0.12.
    double max_steering;      ///< The greatest steering angle, 0 to 1.2 rad. Default 0.7.
    double steering_rate;     ///< How fast that changes, rad/s, or HEXA_UNLIMITED. Default 2.5.
    double max_drive_torque;  ///< On all wheels together, N m. Default 3000.
    double max_brake_torque;  ///< On all wheels together, N m. Default 4000.
    double front_drive;       ///< The front wheels' share of the drive, 0 to 1. Default 0.4.
    double front_brake;       ///< Their share of the brakes, 0 to 1. Default 0.65.
    double top_speed;         ///< The drive turns no wheel's rim faster, m/s. Default 60.
    double friction;          ///< Of the tyres, as in hexa_material. Default 1.
    hexa_filter filter;       ///< What its chassis and wheels collide with.
    hexa_color color;         ///< Of the chassis.
    void *user;               ///< The host's own. Its five bodies get it too.
    hexa_tyre tyre;           ///< Default rigid. See hexa_tyre_road().
} hexa_vehicle_def;

/** What a driver does. Each is capped at the vehicle's limit, and holds until it is set again. */
typedef struct hexa_vehicle_controls {
    /** The angle of an imagined wheel midway between the front ones, rad; left is positive. */
    double steering_angle;
    double drive_torque; ///< On all wheels together, N m; negative drives backward.
    double brake_torque; ///< On all wheels together, N m; not negative.
} hexa_vehicle_controls;

/** A vehicle now. */
typedef struct hexa_vehicle_state {
    hexa_pose pose;        ///< Its frame, as its wheels stand: the chassis's sway is left out.
    double speed;          ///< Of the middle of its rear axle, forward, m/s.
    double steering_angle; ///< The angle that the steering has reached, rad.
    hexa_vehicle_controls controls; ///< As last set, after capping.
} hexa_vehicle_state;

/** What a vehicle is made of: ordinary bodies and joints, which can be read, pushed, and given
 * more shapes and joints. Destroying the chassis ends the vehicle and leaves its wheels loose. */
typedef struct hexa_vehicle_parts {
    hexa_body_id chassis;                     ///< At rest, its frame is the vehicle's.
    hexa_body_id wheels[HEXA_VEHICLE_WHEELS]; ///< Each turns about its own y.
    /** 6-DoF joints. z is the wheel's rise, the twist its roll and swing z its steering. */
    hexa_joint_id joints[HEXA_VEHICLE_WHEELS];
} hexa_vehicle_parts;

/** A car's tyre on dry asphalt: peak slip 0.15, sliding loss 0.2 and rolling resistance 0.012. */
HEXA_API hexa_tyre hexa_tyre_road(void);

/** A saloon at the origin. */
HEXA_API hexa_vehicle_def hexa_vehicle_def_default(void);

/** A scale model of a vehicle: `factor` times as long, of the same density, and with the same
 * handling. Its accelerations are the same, and its times and speeds scale with the square root of
 * `factor`. */
HEXA_API hexa_vehicle_def hexa_vehicle_def_scale(hexa_vehicle_def def, double factor);

/** Adds a vehicle at rest, with its brakes off. */
HEXA_API hexa_status hexa_vehicle_create(hexa_world *world, const hexa_vehicle_def *def,
                                         hexa_vehicle_id *vehicle);

/** Removes a vehicle with its bodies. */
HEXA_API hexa_status hexa_vehicle_destroy(hexa_world *world, hexa_vehicle_id vehicle);

/** Whether the id names a vehicle of this world. */
HEXA_API bool hexa_vehicle_exists(const hexa_world *world, hexa_vehicle_id vehicle);

/** What it was made from. */
HEXA_API hexa_status hexa_vehicle_get_def(const hexa_world *world, hexa_vehicle_id vehicle,
                                          hexa_vehicle_def *def);

/** Its bodies and joints. */
HEXA_API hexa_status hexa_vehicle_get_parts(const hexa_world *world, hexa_vehicle_id vehicle,
                                            hexa_vehicle_parts *parts);

/** Where it is and what it does. */
HEXA_API hexa_status hexa_vehicle_get_state(const hexa_world *world, hexa_vehicle_id vehicle,
                                            hexa_vehicle_state *state);

/** Steers, drives and brakes. The front wheels turn by Ackermann's rule, so that all four roll
 * about one point, and the two wheels of an axle get equal torques. */
HEXA_API hexa_status hexa_vehicle_set_controls(hexa_world *world, hexa_vehicle_id vehicle,
                                               hexa_vehicle_controls controls);

/** The host's pointer. */
HEXA_API hexa_status hexa_vehicle_get_user(const hexa_world *world, hexa_vehicle_id vehicle,
                                           void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_vehicle_set_user(hexa_world *world, hexa_vehicle_id vehicle, void *user);

/** A follower that suits a vehicle's size and steering. It still needs its route. */
HEXA_API hexa_follower_def hexa_vehicle_def_to_follower(hexa_vehicle_def def);

/** Drives along a follower's route: measures the vehicle, steps the follower and sets the
 * controls. Call it before each step of the world, with that step's `seconds`. `command`, unless
 * null, gets what the follower asked for. The follower is the host's, and in no snapshot.
 * A route whose up is more than 45 degrees from the world's is refused. */
HEXA_API hexa_status hexa_vehicle_follow(hexa_world *world, hexa_vehicle_id vehicle,
                                         hexa_follower *follower, double throttle, double seconds,
                                         hexa_follower_command *command);

/** Makes a kinematic body arrive, over the world's next step, where a car controller is now, so
 * that it pushes and carries what it touches. Call it between the car's step and the world's. A
 * level route that gravity makes a climb is refused: see hexa_route_def::frame. */
HEXA_API hexa_status hexa_car_move_body(const hexa_car *car, hexa_world *world, hexa_body_id body);

/** Adds a mesh to the world's own body: a road `width` metres wide that follows a route over its
 * hills, for vehicles to drive on. Crests and dips are rounded over that width. Where the route
 * comes back to within a third of that of its own height, the two stretches blend into one
 * surface. `def` gives all but the geometry and the pose; it and `shape` may be null. */
HEXA_API hexa_status hexa_route_create_road(const hexa_route *route, hexa_world *world,
                                            double width, const hexa_shape_def *def,
                                            hexa_shape_id *shape);

#endif

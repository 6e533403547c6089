/** @file
 * Steering a real body along a route: from its measured pose and speed to a steering angle or a
 * velocity command. It needs no world, so it serves simulated bodies and real robots alike. */
#ifndef HEXA_FOLLOWER_H
#define HEXA_FOLLOWER_H

#include <hexa/car.h>

/** Bytes that are enough for a follower of any route of so many points. */
#define HEXA_FOLLOWER_SIZE(points) (512 + HEXA_CAR_SIZE(points))

/** A route follower. */
typedef struct hexa_follower hexa_follower;

/** Describes a follower. The defaults suit a full-size car; scale the lengths for other bodies. */
typedef struct hexa_follower_def {
    uint32_t cookie;  ///< Set by hexa_follower_def_default().
    hexa_car_def car; ///< The route, the limits on speed, the dwell and the start.
    bool sidesteps;   ///< The body can move sideways, as a hexapod can. Default false.
    double wheelbase; ///< For the steering angle, m. Default 2.7.
    double lookahead; ///< The distance over which an error falls to about 1/e, m. Default 2.
    /** At speed, the lookahead is at least the distance covered in this time, s. Default 0.3. */
    double lookahead_time;
    /** How late the body obeys a command, s. Bends are begun this much early. Default 0.05. */
    double lag;
    double tolerance; ///< A halt or the end counts as reached from this far, m. Default 0.05.
    /** The radius of the tightest turn that the body can make, m. It cuts a sharper corner on such
     * an arc. Default 0: it can make any. */
    double min_radius;
    /** How far its tyres let it drift outward in a bend, rad for each m/s^2. Default 0. */
    double drift;
} hexa_follower_def;

/** What a body should do until the next step, and how well it follows. */
typedef struct hexa_follower_command {
    double speed;        ///< Along its path, m/s; never negative.
    double acceleration; ///< The rate at which `speed` is changing, m/s^2.
    /** The angle of an imagined wheel midway between the front ones, rad; left is positive. */
    double steering_angle;
    hexa_vec3 velocity;   ///< In the body's level frame, m/s; y is 0 unless it sidesteps.
    double yaw_rate;      ///< rad/s, anticlockwise.
    double offset;        ///< How far it is to the left of the route, m.
    double heading_error; ///< How far it heads to the left of the route, rad.
    bool reverse;         ///< It is to go backward.
} hexa_follower_command;

/** A follower for a town car, with no route. */
HEXA_API hexa_follower_def hexa_follower_def_default(void);

/** The bytes that hexa_follower_init() needs. */
HEXA_API hexa_status hexa_follower_size(const hexa_follower_def *def, size_t *size);

/** Makes a follower in the caller's memory, as hexa_car_init() does a car. */
HEXA_API hexa_status hexa_follower_init(void *buffer, size_t size, const hexa_follower_def *def,
                                        hexa_follower **follower);

/** Makes a follower on the heap. */
HEXA_API hexa_status hexa_follower_create(const hexa_follower_def *def, hexa_follower **follower);

/** Frees a follower that was created. Null is ignored. */
HEXA_API void hexa_follower_destroy(hexa_follower *follower);

/** Gives the command for the next `seconds`, which must be positive. `pose` is the frame that is
 * to stay on the route, in the world, x forward: for a car, the middle of the rear axle. `speed` is
 * its speed, m/s, and `throttle` is as for hexa_car_step(). */
HEXA_API hexa_status hexa_follower_step(hexa_follower *follower, hexa_pose pose, double speed,
                                        double throttle, double seconds,
                                        hexa_follower_command *command);

/** The body's progress, which never goes back, and the speed that is asked of it. */
HEXA_API hexa_status hexa_follower_get_state(const hexa_follower *follower, hexa_car_state *state);

/** As hexa_car_poll_event(). */
HEXA_API bool hexa_follower_poll_event(hexa_follower *follower, hexa_car_event *event);

#endif

/** @file
 * Rigid bodies. Points and vectors are in the world's frame unless a comment says otherwise.
 *
 * A multibody's link is a body too. It can be read, pushed and given shapes and joints; a call
 * that would move it, reweigh it or destroy it alone gives HEXA_ERROR_STATE. */
#ifndef HEXA_BODY_H
#define HEXA_BODY_H

#include <hexa/id.h>
#include <hexa/mass.h>

/** What moves a body. */
typedef enum hexa_body_kind {
    HEXA_BODY_DYNAMIC,   ///< Forces.
    HEXA_BODY_KINEMATIC, ///< The velocity or the target that the host gives it.
    HEXA_BODY_STATIC     ///< Nothing.
} hexa_body_kind;

/** How a body moves, beside the forces on it. */
typedef struct hexa_body_settings {
    double linear_damping;  ///< Speed decays as exp(-damping t), 1/s. Default 0.
    double angular_damping; ///< The same for spin, 1/s. Default 0.
    /** Rotate by the exact angle in each substep, as wheels need. Default true. */
    bool finite_rotation;
    /** Apply gyroscopic torque. Wheels on joints are steadier without. Default true. */
    bool gyroscopic;
    bool can_sleep; ///< If false, it keeps its island awake. Default true.
} hexa_body_settings;

/** An axis of the world along which, or about which, a dynamic body may not move. Add them up: a
 * game in the x-z plane locks HEXA_LOCK_Y, HEXA_LOCK_TURN_X and HEXA_LOCK_TURN_Z. */
typedef enum hexa_body_lock {
    HEXA_LOCK_X = 1,       ///< Its centre of mass keeps its x.
    HEXA_LOCK_Y = 2,       ///< And its y.
    HEXA_LOCK_Z = 4,       ///< And its z.
    HEXA_LOCK_TURN_X = 8,  ///< It has no spin about x.
    HEXA_LOCK_TURN_Y = 16, ///< Nor about y.
    HEXA_LOCK_TURN_Z = 32, ///< Nor about z.
    HEXA_LOCK_MOVES = 7,   ///< The first three.
    HEXA_LOCK_TURNS = 56   ///< The last three.
} hexa_body_lock;

/** Describes a body. */
typedef struct hexa_body_def {
    uint32_t cookie;            ///< Set by hexa_body_def_default().
    hexa_body_kind kind;        ///< Default dynamic.
    hexa_pose pose;             ///< Its frame, whose origin need not be its centre of mass.
    hexa_vec3 linear_velocity;  ///< Of its centre of mass, m/s.
    hexa_vec3 angular_velocity; ///< rad/s.
    /** Compute its mass from its shapes; `mass` is used while they weigh nothing. Default true. */
    bool mass_from_shapes;
    hexa_mass mass;              ///< In its own frame. Default: 1 kg, and 0.1 kg m^2 on each axis.
    hexa_body_settings settings; ///< Damping and switches.
    bool asleep;                 ///< A dynamic body starts asleep, and so at rest. Default false.
    void *user;                  ///< The host's own.
    double gravity_scale;        ///< A factor on the world's gravity, -1000 to 1000. Default 1.
    unsigned locks;              ///< A sum of hexa_body_lock bits. Default none.
    bool bullet; ///< Its collisions with dynamic bodies are continuous too. Default false.
} hexa_body_def;

/** Where a body is and how it moves. */
typedef struct hexa_body_state {
    hexa_pose pose;             ///< Its frame.
    hexa_vec3 center;           ///< Its centre of mass. A kinematic body turns about its origin.
    hexa_vec3 linear_velocity;  ///< Of `center`, m/s.
    hexa_vec3 angular_velocity; ///< rad/s.
    hexa_body_kind kind;        ///< What moves it.
    /** Also true for a static or disabled body, and for a kinematic one that is still. */
    bool asleep;
} hexa_body_state;

/** A dynamic body at the origin, at rest. */
HEXA_API hexa_body_def hexa_body_def_default(void);

/** Adds a body with no shapes. */
HEXA_API hexa_status hexa_body_create(hexa_world *world, const hexa_body_def *def,
                                      hexa_body_id *body);

/** Removes a body with its shapes, joints and devices, and wakes what it touched. */
HEXA_API hexa_status hexa_body_destroy(hexa_world *world, hexa_body_id body);

/** Whether the id names a body of this world. */
HEXA_API bool hexa_body_exists(const hexa_world *world, hexa_body_id body);

/** Its pose, velocities, kind and sleep. */
HEXA_API hexa_status hexa_body_get_state(const hexa_world *world, hexa_body_id body,
                                         hexa_body_state *state);

/** Its position and rotation. */
HEXA_API hexa_status hexa_body_get_pose(const hexa_world *world, hexa_body_id body,
                                        hexa_pose *pose);

/** The velocity of the part of it that is at `point`, m/s. */
HEXA_API hexa_status hexa_body_get_point_velocity(const hexa_world *world, hexa_body_id body,
                                                  hexa_vec3 point, hexa_vec3 *velocity);

/** The sum of the contact forces on a dynamic body in the last substep that it was awake, N. */
HEXA_API hexa_status hexa_body_get_contact_force(const hexa_world *world, hexa_body_id body,
                                                 hexa_vec3 *force);

/** Teleports it, and wakes it and what it touched or now touches. */
HEXA_API hexa_status hexa_body_set_pose(hexa_world *world, hexa_body_id body, hexa_pose pose);

/** Sets the velocity of its centre of mass and its spin. A static body refuses. */
HEXA_API hexa_status hexa_body_set_velocity(hexa_world *world, hexa_body_id body, hexa_vec3 linear,
                                            hexa_vec3 angular);

/** Makes a kinematic body move steadily to `pose` over the next step, and stop there. */
HEXA_API hexa_status hexa_body_set_target(hexa_world *world, hexa_body_id body, hexa_pose pose);

/** Changes what moves it. Like creating an object, this outdates snapshots. */
HEXA_API hexa_status hexa_body_set_kind(hexa_world *world, hexa_body_id body, hexa_body_kind kind);

/** Its mass, in its own frame. */
HEXA_API hexa_status hexa_body_get_mass(const hexa_world *world, hexa_body_id body,
                                        hexa_mass *mass);

/** Gives it a mass, or with null takes that from its shapes. This outdates snapshots. */
HEXA_API hexa_status hexa_body_set_mass(hexa_world *world, hexa_body_id body,
                                        const hexa_mass *mass);

/** Its damping and switches. */
HEXA_API hexa_status hexa_body_get_settings(const hexa_world *world, hexa_body_id body,
                                            hexa_body_settings *settings);

/** Changes its damping and switches. A multibody's link refuses this. */
HEXA_API hexa_status hexa_body_set_settings(hexa_world *world, hexa_body_id body,
                                            hexa_body_settings settings);

/** The factor by which the world's gravity is multiplied for it. */
HEXA_API hexa_status hexa_body_get_gravity_scale(const hexa_world *world, hexa_body_id body,
                                                 double *scale);

/** Changes that factor. A multibody's link refuses this. */
HEXA_API hexa_status hexa_body_set_gravity_scale(hexa_world *world, hexa_body_id body,
                                                 double scale);

/** Its locked axes, as a sum of hexa_body_lock bits. */
HEXA_API hexa_status hexa_body_get_locks(const hexa_world *world, hexa_body_id body,
                                         unsigned *locks);

/** Changes its locked axes. A multibody's link refuses this. */
HEXA_API hexa_status hexa_body_set_locks(hexa_world *world, hexa_body_id body, unsigned locks);

/** Whether its collisions with dynamic bodies are continuous. */
HEXA_API hexa_status hexa_body_get_bullet(const hexa_world *world, hexa_body_id body, bool *bullet);

/** Makes its collisions with dynamic bodies continuous, or leaves them to the world's setting. */
HEXA_API hexa_status hexa_body_set_bullet(hexa_world *world, hexa_body_id body, bool bullet);

/** Whether it takes part in the world. */
HEXA_API hexa_status hexa_body_get_enabled(const hexa_world *world, hexa_body_id body,
                                           bool *enabled);

/** A disabled body stays where it is, and keeps its velocity for when it is enabled. Nothing
 * touches it, queries and drawing leave it out, its joints hold nothing, and it ignores forces. A
 * link takes its whole multibody along. */
HEXA_API hexa_status hexa_body_set_enabled(hexa_world *world, hexa_body_id body, bool enabled);

/** Applies a force at a dynamic body's centre of mass, N, for the whole of the next step. */
HEXA_API hexa_status hexa_body_apply_force(hexa_world *world, hexa_body_id body, hexa_vec3 force);

/** Applies a force at `point`, N, for the whole of the next step. Its torque is found from where
 * the body is now. */
HEXA_API hexa_status hexa_body_apply_force_at(hexa_world *world, hexa_body_id body, hexa_vec3 force,
                                              hexa_vec3 point);

/** Applies a torque, N m, for the whole of the next step. */
HEXA_API hexa_status hexa_body_apply_torque(hexa_world *world, hexa_body_id body, hexa_vec3 torque);

/** Applies an impulse at `point`, N s. It is spread over the next step, whatever its length. */
HEXA_API hexa_status hexa_body_apply_impulse_at(hexa_world *world, hexa_body_id body,
                                                hexa_vec3 impulse, hexa_vec3 point);

/** Applies an angular impulse, N m s. It is spread over the next step, whatever its length. */
HEXA_API hexa_status hexa_body_apply_angular_impulse(hexa_world *world, hexa_body_id body,
                                                     hexa_vec3 impulse);

/** Stops a dynamic body and puts it to sleep, even in the air, with all that is jointed to it. It
 * wakes as any sleeper does, and so at once if something that is awake touches it. */
HEXA_API hexa_status hexa_body_sleep(hexa_world *world, hexa_body_id body);

/** Wakes it and its island. */
HEXA_API hexa_status hexa_body_wake(hexa_world *world, hexa_body_id body);

/** The host's pointer. */
HEXA_API hexa_status hexa_body_get_user(const hexa_world *world, hexa_body_id body, void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_body_set_user(hexa_world *world, hexa_body_id body, void *user);

#endif

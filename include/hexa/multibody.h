/** @file
 * A multibody: a floating tree of links on servoed hinges, stepped in reduced coordinates.
 *
 * Link 0 is the base. Joint j carries link j + 1. */
#ifndef HEXA_MULTIBODY_H
#define HEXA_MULTIBODY_H

#include <hexa/mass.h>
#include <hexa/shape.h>

#define HEXA_MAX_LINKS 128 ///< In one multibody.

/** What steps a multibody. */
typedef enum hexa_solver {
    HEXA_SOLVER_AUTO, ///< Reduced coordinates; ODE while a joint or another multibody is involved.
    HEXA_SOLVER_ODE   ///< ODE's hinges and exact stepper, always.
} hexa_solver;

/** A hinge's servo, stops and losses. */
typedef struct hexa_servo {
    double kp;         ///< N m/rad. Default 20.
    double kd;         ///< N m s/rad. Default 0.3.
    double max_torque; ///< N m, or HEXA_UNLIMITED, the default.
    double max_speed;  ///< It drives no faster, rad/s, or HEXA_UNLIMITED, the default.
    double lower;      ///< The lower stop, rad, or -HEXA_UNLIMITED, the default.
    double upper;      ///< The upper stop, rad, or HEXA_UNLIMITED, the default.
    double damping;    ///< Viscous, apart from the servo, N m s/rad. Default 0.
    double friction;   ///< Dry, N m. Default 0.
} hexa_servo;

/** What a servo is told. Its torque never passes hexa_servo::max_torque. */
typedef enum hexa_servo_mode {
    HEXA_SERVO_POSITION, ///< Torque is kp (command - angle) - kd speed.
    HEXA_SERVO_VELOCITY, ///< It holds the commanded speed, with all the torque that it has.
    HEXA_SERVO_TORQUE    ///< It gives the commanded torque; 0 lets the joint swing.
} hexa_servo_mode;

/** Describes a link and the hinge that carries it. The base uses only its mass and shapes. */
typedef struct hexa_link_def {
    uint32_t cookie; ///< Set by hexa_link_def_default().
    int parent;      ///< An earlier link.
    hexa_pose pose;  ///< Its frame in the parent's at angle 0; the hinge is at its origin.
    hexa_vec3 axis;  ///< Of the hinge, in its own frame. Default z.
    hexa_mass mass;  ///< In its own frame. Shapes add nothing to it.
    const hexa_shape_def *shapes; ///< What it collides with.
    int shape_count;              ///< The length of `shapes`.
    hexa_servo servo;             ///< Its hinge's servo.
    double angle;                 ///< At the start, where the servo then holds it, rad.
} hexa_link_def;

/** Describes a multibody. */
typedef struct hexa_multibody_def {
    uint32_t cookie;            ///< Set by hexa_multibody_def_default().
    const hexa_link_def *links; ///< The base first.
    int link_count;             ///< 1 to HEXA_MAX_LINKS.
    hexa_pose pose;             ///< Of the base.
    hexa_solver solver;         ///< Default auto.
    bool self_collision; ///< Links collide, but for those that overlap at the start or share a
                         ///< hinge.
    bool can_sleep;      ///< It sleeps at rest, until a command changes. Default true.
    void *user;          ///< The host's own.
} hexa_multibody_def;

/** A joint, after the last substep. */
typedef struct hexa_servo_state {
    double angle;         ///< rad, never wrapped.
    double speed;         ///< rad/s.
    double torque;        ///< That the servo gave, N m.
    double peak_torque;   ///< The most, either way, since the last reset, N m.
    double work;          ///< Torque times speed, summed since the last reset, J.
    double positive_work; ///< The same while driving alone: a servo gains nothing by braking, J.
    hexa_servo_mode mode; ///< What it was last told.
    double command;       ///< rad, rad/s or N m, by `mode`.
} hexa_servo_state;

/** What a perfect IMU at the base's origin, along its axes, would read. */
typedef struct hexa_imu {
    hexa_quat attitude;         ///< In the world.
    hexa_vec3 angular_velocity; ///< In the base's frame, rad/s.
    hexa_vec3 acceleration;     ///< Less gravity, in the base's frame: 1 g upward at rest, m/s^2.
} hexa_imu;

/** Facts about a multibody. */
typedef struct hexa_multibody_info {
    int link_count;  ///< The base included.
    int joint_count; ///< One fewer.
    double mass;     ///< kg.
    bool reduced;    ///< The reduced-coordinate solver, and not ODE, took its last substep.
} hexa_multibody_info;

/** A link of 1 kg with no shapes, on the base. */
HEXA_API hexa_link_def hexa_link_def_default(void);

/** A multibody with no links. */
HEXA_API hexa_multibody_def hexa_multibody_def_default(void);

/** Spawns a multibody, at rest. */
HEXA_API hexa_status hexa_multibody_create(hexa_world *world, const hexa_multibody_def *def,
                                           hexa_multibody_id *multibody);

/** Removes it, with its links and all that is on them. */
HEXA_API hexa_status hexa_multibody_destroy(hexa_world *world, hexa_multibody_id multibody);

/** Whether the id names a multibody of this world. */
HEXA_API bool hexa_multibody_exists(const hexa_world *world, hexa_multibody_id multibody);

/** Puts it at rest at `pose`, holding `angles`, or with null its first ones. Work restarts at 0.
 * `count`, here and below, must be its number of joints. */
HEXA_API hexa_status hexa_multibody_reset(hexa_world *world, hexa_multibody_id multibody,
                                          hexa_pose pose, const double *angles, int count);

/** Sets the velocity of the base's centre of mass, its spin, and unless null the joints' speeds. */
HEXA_API hexa_status hexa_multibody_set_velocity(hexa_world *world, hexa_multibody_id multibody,
                                                 hexa_vec3 linear, hexa_vec3 angular,
                                                 const double *speeds, int count);

/** Commands one joint. */
HEXA_API hexa_status hexa_multibody_set_command(hexa_world *world, hexa_multibody_id multibody,
                                                int joint, hexa_servo_mode mode, double command);

/** Commands every joint. */
HEXA_API hexa_status hexa_multibody_set_commands(hexa_world *world, hexa_multibody_id multibody,
                                                 hexa_servo_mode mode, const double *commands,
                                                 int count);

/** A joint's gains, limits and losses. */
HEXA_API hexa_status hexa_multibody_get_servo(const hexa_world *world, hexa_multibody_id multibody,
                                              int joint, hexa_servo *servo);

/** Changes a joint's gains, limits and losses. */
HEXA_API hexa_status hexa_multibody_set_servo(hexa_world *world, hexa_multibody_id multibody,
                                              int joint, hexa_servo servo);

/** One joint's angle, speed, torque and work. */
HEXA_API hexa_status hexa_multibody_get_servo_state(const hexa_world *world,
                                                    hexa_multibody_id multibody, int joint,
                                                    hexa_servo_state *state);

/** Every joint's. */
HEXA_API hexa_status hexa_multibody_get_servo_states(const hexa_world *world,
                                                     hexa_multibody_id multibody,
                                                     hexa_servo_state *states, int count);

/** A joint's unit axis, in the frame of the link that it carries. */
HEXA_API hexa_status hexa_multibody_get_axis(const hexa_world *world, hexa_multibody_id multibody,
                                             int joint, hexa_vec3 *axis);

/** A link as a body: for its pose, its contact force, and forces, joints and devices on it. */
HEXA_API hexa_status hexa_multibody_get_link(const hexa_world *world, hexa_multibody_id multibody,
                                             int link, hexa_body_id *body);

/** The base's attitude, rates and acceleration. */
HEXA_API hexa_status hexa_multibody_get_imu(const hexa_world *world, hexa_multibody_id multibody,
                                            hexa_imu *imu);

/** Its counts, its mass and its solver. */
HEXA_API hexa_status hexa_multibody_get_info(const hexa_world *world, hexa_multibody_id multibody,
                                             hexa_multibody_info *info);

/** The host's pointer. */
HEXA_API hexa_status hexa_multibody_get_user(const hexa_world *world, hexa_multibody_id multibody,
                                             void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_multibody_set_user(hexa_world *world, hexa_multibody_id multibody,
                                             void *user);

#endif

/** @file
 * A multibody: a tree of links on servoed hinges and sliders, stepped in reduced coordinates.
 *
 * Link 0 is the base. Joint j carries link j + 1. For a slider, read m for rad and N for N m. */
#ifndef HEXA_MULTIBODY_H
#define HEXA_MULTIBODY_H

#include <hexa/actuator.h>
#include <hexa/appearance.h>
#include <hexa/mass.h>
#include <hexa/shape.h>

#define HEXA_MAX_LINKS 128 ///< In one multibody.

/** What steps a multibody. */
typedef enum hexa_solver {
    HEXA_SOLVER_AUTO, ///< The library's own solver, in reduced coordinates.
    /** ODE's exact stepper, with each link a body of its own. While it shares an island with a
     * multibody in reduced coordinates, which ODE cannot take, the library solves the same rows. */
    HEXA_SOLVER_ODE
} hexa_solver;

/** A joint's ideal servo, its limits and its friction. */
typedef struct hexa_servo {
    double kp;         ///< The position gain, N m/rad. Default 20.
    double kd;         ///< The velocity gain, N m s/rad. Default 0.3.
    double max_torque; ///< N m, or HEXA_UNLIMITED, the default.
    double max_speed;  ///< It drives no faster, rad/s, or HEXA_UNLIMITED, the default.
    double lower;      ///< The lower stop, rad, or -HEXA_UNLIMITED, the default.
    double upper;      ///< The upper stop, rad, or HEXA_UNLIMITED, the default.
    double damping;    ///< The joint's viscous friction, apart from kd, N m s/rad. Default 0.
    double friction;   ///< The joint's dry friction, N m. Default 0.
} hexa_servo;

/** What a servo is told. Its torque never passes hexa_servo::max_torque. */
typedef enum hexa_servo_mode {
    /** Over a substep h, torque is kp e - max(kd + h kp, |kp e| / max_speed) v, where e is the
     * command less the angle before it, and v the speed after it. */
    HEXA_SERVO_POSITION,
    HEXA_SERVO_VELOCITY, ///< It holds the commanded speed, with all the torque that it has.
    HEXA_SERVO_TORQUE    ///< It gives the commanded torque; 0 lets the joint swing.
} hexa_servo_mode;

/** How a link moves on its parent. */
typedef enum hexa_link_joint {
    HEXA_LINK_HINGE, ///< It turns about its axis.
    HEXA_LINK_SLIDER ///< It slides along its axis.
} hexa_link_joint;

/** Ties a joint to another, as gears or URDF's mimic do: its angle is always ratio * the leader's +
 * offset. Its own servo is then off and its first angle is ignored; its stops, damping and friction
 * still act. HEXA_SOLVER_ODE refuses it with HEXA_ERROR_UNSUPPORTED. */
typedef struct hexa_link_coupling {
    /** The link whose joint this one follows. That joint must not follow another. Default 0:
     * none. */
    int leader;
    double ratio;  ///< Within 1e6 either way. Default 1.
    double offset; ///< rad. Default 0.
} hexa_link_coupling;

/** Describes a link and the joint that carries it. The base uses only its mass and shapes. */
typedef struct hexa_link_def {
    uint32_t cookie; ///< Set by hexa_link_def_default().
    int parent;      ///< An earlier link.
    hexa_pose pose;  ///< Its frame in the parent's at angle 0; the joint is at its origin.
    hexa_vec3 axis;  ///< Of the joint, in its own frame. Default z.
    hexa_mass mass;  ///< In its own frame. Shapes add nothing to it.
    const hexa_shape_def *shapes; ///< What it collides with.
    int shape_count;              ///< The length of `shapes`.
    hexa_servo servo;             ///< Its joint's servo.
    double angle;                 ///< The joint's starting angle, which its servo then holds, rad.
    hexa_link_joint joint;        ///< Default hinge.
    /** The motor's inertia times the square of its gear ratio, kg m^2, or kg for a slider. It
     * resists only this joint's acceleration. Default 0. */
    double rotor_inertia;
    hexa_link_coupling coupling; ///< To another joint. Default none.
    /** A real servo, which is copied. It replaces the gains and caps of `servo`, adds to its
     * friction and to `rotor_inertia`, and keeps the multibody awake. Default null: the servo is
     * ideal. */
    const hexa_actuator *actuator;
} hexa_link_def;

/** Describes a multibody. */
typedef struct hexa_multibody_def {
    uint32_t cookie;            ///< Set by hexa_multibody_def_default().
    const hexa_link_def *links; ///< The base first.
    int link_count;             ///< 1 to HEXA_MAX_LINKS.
    hexa_pose pose;             ///< Of the base.
    hexa_solver solver;         ///< Default auto.
    /** Links collide with each other, except those that share a joint or overlap at the start. */
    bool self_collision;
    bool can_sleep;  ///< It sleeps at rest, until a command changes. Default true.
    void *user;      ///< The host's own.
    bool fixed_base; ///< The base stays at its pose, as an arm's does. Default false.
    const hexa_appearance *appearance; ///< How its links look. Default null: like their shapes.
} hexa_multibody_def;

/** A joint, after the last substep. */
typedef struct hexa_servo_state {
    double angle;       ///< rad, never wrapped.
    double speed;       ///< rad/s.
    double torque;      ///< The torque that the servo gave, N m.
    double peak_torque; ///< The most, either way, since the last reset, N m.
    double work;        ///< Torque times speed, summed since the last reset, J.
    /** The same, counted only while it drives: a servo gains nothing by braking, J. */
    double positive_work;
    hexa_servo_mode mode; ///< What it was last told.
    double command;       ///< rad, rad/s or N m, by `mode`.
    double current;       ///< The current that its actuator draws, A; 0 for an ideal servo.
    double charge;        ///< The charge that it has drawn since the last reset, A s.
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
    bool reduced;    ///< It is in reduced coordinates: its solver is HEXA_SOLVER_AUTO.
} hexa_multibody_info;

/** A link of 1 kg with no shapes, on the base. */
HEXA_API hexa_link_def hexa_link_def_default(void);

/** The defaults. It still needs its links. */
HEXA_API hexa_multibody_def hexa_multibody_def_default(void);

/** Spawns a multibody, at rest. */
HEXA_API hexa_status hexa_multibody_create(hexa_world *world, const hexa_multibody_def *def,
                                           hexa_multibody_id *multibody);

/** Removes it, with its links and all that is on them. */
HEXA_API hexa_status hexa_multibody_destroy(hexa_world *world, hexa_multibody_id multibody);

/** Whether the id names a multibody of this world. */
HEXA_API bool hexa_multibody_exists(const hexa_world *world, hexa_multibody_id multibody);

/** Puts it at rest at `pose`, with its servos holding `angles`, or with null the def's angles. Work
 * restarts at 0. `count`, here and below, must be its number of joints. */
HEXA_API hexa_status hexa_multibody_reset(hexa_world *world, hexa_multibody_id multibody,
                                          hexa_pose pose, const double *angles, int count);

/** Sets the velocity of the base's centre of mass, its spin, and unless null the joints' speeds.
 * A fixed base refuses any but zero. */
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

/** Changes a joint's gains, limits and losses. A `max_torque` of 0 also switches an actuator off.
 */
HEXA_API hexa_status hexa_multibody_set_servo(hexa_world *world, hexa_multibody_id multibody,
                                              int joint, hexa_servo servo);

/** One joint's angle, speed, torque and work. */
HEXA_API hexa_status hexa_multibody_get_servo_state(const hexa_world *world,
                                                    hexa_multibody_id multibody, int joint,
                                                    hexa_servo_state *state);

/** The same for every joint. */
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

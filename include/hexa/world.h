/** @file
 * A world: making it, stepping it, and reading what a step did. */
#ifndef HEXA_WORLD_H
#define HEXA_WORLD_H

#include <hexa/draw.h>
#include <hexa/id.h>

#define HEXA_MAX_OBJECTS 1000000  ///< Of each type in one world.
#define HEXA_MAX_SUBSTEPS 100000  ///< In one step.
#define HEXA_MAX_PAIR_CONTACTS 16 ///< Between two shapes.
#define HEXA_MAX_VERTICES 4000000 ///< Of a mesh or a heightfield; twice as many triangles.
#define HEXA_MAX_HULL_POINTS 4096 ///< Given for one hull.
#define HEXA_MIN_STEP 1e-9        ///< The shortest step, s.
#define HEXA_MIN_SIZE 1e-5        ///< Of a shape, m.
#define HEXA_MAX_SIZE 1e5         ///< Of a shape, m.
#define HEXA_MAX_POSITION 1e7     ///< From the origin along each axis, m.
#define HEXA_MIN_MASS 1e-9        ///< Of a body, kg.
#define HEXA_MAX_MASS 1e12        ///< Of a body, kg.
#define HEXA_MAX_SPEED 1e4        ///< Of a body, m/s or rad/s.
#define HEXA_MAX_FORCE 1e15       ///< Of a force, torque or impulse that a host applies.

/** What solves an island: a set of bodies that touch or are jointed. */
typedef enum hexa_stepper {
    HEXA_STEPPER_AUTO, ///< The library's own solver: joints directly, and contacts by sweeps.
    /** ODE's exact stepper, whose cost grows as the cube of the rows. An island with a multibody in
     * reduced coordinates stays on the library's solver. */
    HEXA_STEPPER_EXACT,
    HEXA_STEPPER_ITERATIVE ///< As auto with `exact_rows` at 0, and with no HEXA_EVENT_FALLBACK.
} hexa_stepper;

/** Which collisions are looked for between the ends of a substep, so that nothing fast passes
 * through or sinks deep. */
typedef enum hexa_continuous {
    HEXA_CONTINUOUS_OFF,    ///< None.
    HEXA_CONTINUOUS_STATIC, ///< Those with static and kinematic shapes, and all of a bullet's.
    HEXA_CONTINUOUS_ALL     ///< Those between any two dynamic bodies too.
} hexa_continuous;

/** Describes a world. All of it can change later, with hexa_world_set_def(). */
typedef struct hexa_world_def {
    uint32_t cookie;    ///< Set by hexa_world_def_default().
    hexa_vec3 gravity;  ///< m/s^2, any way. Default 9.81 along -z.
    double max_substep; ///< A step splits into equal parts no longer than this, s. Default 0.005.
    double error_reduction; ///< ERP: the share of a rigid gap mended each substep. Default 0.2.
    double compliance;     ///< CFM of rigid joints and contacts, m/(N s), 1e-10 (the default) to 1.
    double contact_layer;  ///< The depth to which rigid contacts may sink, m. Default 0.0002.
    double max_push_speed; ///< How fast overlapping shapes may be parted, m/s. Default 2.
    double bounce_speed;   ///< Slower impacts do not bounce, m/s. Default 0.2.
    int pair_contacts;     ///< Contact points between two shapes, at most. Default 4.
    hexa_stepper stepper;  ///< Default auto.
    /** Joints in chains, trees and sparse loops are always solved directly. So are nets, while that
     * costs no more than this many dense rows would; beyond that the sweeps take the joints that
     * close loops, which then stretch. Default 512. */
    int exact_rows;
    /** Sweeps over the contacts of a large island, 1 to 1000. Default 8. They stop once they have
     * converged, and until then may be more: up to 16 times as many for an island of 128 contacts
     * or fewer, and more again where a heavy body touches a light one. */
    int iterations;
    double sleep_speed; ///< A body whose every point is slower is at rest, m/s. Default 0.01.
    double sleep_time;  ///< An island at rest this long sleeps, s, or HEXA_UNLIMITED. Default 0.5.
    double max_speed;   ///< Bodies' speeds are capped at this, m/s. Default 1000.
    double max_spin;    ///< Their spins are capped at this, rad/s. Default 1000.
    double ink_evaporation;     ///< Pens' ink fades as exp(-ink_evaporation t), 1/s. Default 0.
    void *user;                 ///< The host's own.
    hexa_continuous continuous; ///< Default HEXA_CONTINUOUS_STATIC.
    /** A moving body whose centre leaves the box from here to `upper_bound` is disabled, with
     * HEXA_EVENT_OUT_OF_BOUNDS. A multibody goes by its base. Each part is within 5e6 m of 0, or
     * -HEXA_UNLIMITED, the default. */
    hexa_vec3 lower_bound;
    hexa_vec3 upper_bound; ///< The box's other corner, m. Default HEXA_UNLIMITED along each axis.
} hexa_world_def;

/** What happened. */
typedef enum hexa_event_kind {
    HEXA_EVENT_CONTACT_BEGIN, ///< Two shapes began to touch.
    HEXA_EVENT_CONTACT_END,   ///< They parted, or one was destroyed or disabled.
    HEXA_EVENT_SENSOR_BEGIN,  ///< `shape_b` entered the sensor `shape_a`.
    HEXA_EVENT_SENSOR_END,    ///< It left, or one was destroyed or disabled.
    HEXA_EVENT_SLEEP,         ///< `body_a` fell asleep.
    HEXA_EVENT_WAKE,          ///< `body_a` woke.
    HEXA_EVENT_JOINT_BREAK,   ///< `joint`, between `body_a` and `body_b`, broke.
    HEXA_EVENT_FALLBACK,      ///< The loops in the island of `body_a` outgrew `exact_rows`.
    HEXA_EVENT_OUT_OF_BOUNDS  ///< `body_a` left the world's bounds at `point`, and was disabled.
} hexa_event_kind;

/** Something that happened in the last step, or that it found had changed. Ids that do not
 * apply are null; those that do may have gone stale since. */
typedef struct hexa_event {
    hexa_event_kind kind;  ///< What.
    double time;           ///< When, on the world's clock, s.
    hexa_body_id body_a;   ///< The first body.
    hexa_body_id body_b;   ///< The second body.
    hexa_shape_id shape_a; ///< The first body's shape.
    hexa_shape_id shape_b; ///< The second body's shape.
    hexa_joint_id joint;   ///< The joint that broke.
    hexa_vec3 point;       ///< Where a contact began, or a body left the bounds, m.
    hexa_vec3 normal;      ///< There, from b into a.
    double speed;          ///< At which they met along the normal, m/s.
} hexa_event;

/** A contact point of the last substep. */
typedef struct hexa_contact {
    hexa_body_id body_a;   ///< The first body.
    hexa_body_id body_b;   ///< The second body.
    hexa_shape_id shape_a; ///< The first body's shape.
    hexa_shape_id shape_b; ///< The second body's shape.
    hexa_vec3 point;       ///< m.
    hexa_vec3 normal;      ///< From b into a.
    double depth;          ///< Of the overlap, m.
    hexa_vec3 force;       ///< On a, N.
} hexa_contact;

/** A body that the last step moved. */
typedef struct hexa_body_move {
    hexa_body_id body; ///< Which.
    hexa_pose pose;    ///< Its frame now.
    void *user;        ///< Its user pointer.
} hexa_body_move;

/** Why a world stopped with HEXA_ERROR_DIVERGED. */
typedef enum hexa_divergence_cause {
    HEXA_DIVERGENCE_NONE,     ///< It has not.
    HEXA_DIVERGENCE_POSITION, ///< The body passed HEXA_MAX_POSITION. Bounds prevent this.
    HEXA_DIVERGENCE_MOTION,   ///< Its velocity or a joint's angle was no longer finite.
    HEXA_DIVERGENCE_FORCE,    ///< A device or a grab put a force on it that was not finite.
    HEXA_DIVERGENCE_ENERGY,   ///< Its island gained energy from nowhere, and it was the fastest.
    HEXA_DIVERGENCE_ODE       ///< ODE gave up on its island, in which it was the fastest.
} hexa_divergence_cause;

/** What stopped a world. */
typedef struct hexa_divergence {
    hexa_divergence_cause cause; ///< Why.
    hexa_body_id body;           ///< Which.
    double time;                 ///< When that substep began, on the world's clock, s.
} hexa_divergence;

/** Counts of what a world holds and does. */
typedef struct hexa_world_stats {
    double time;      ///< Simulated so far, s.
    int bodies;       ///< Links included.
    int awake_bodies; ///< Dynamic and awake, or kinematic and moving.
    int shapes;       ///< All of them.
    int joints;       ///< Multibodies' own joints left out.
    int multibodies;  ///< All of them.
    int contacts;     ///< Points, in the last substep.
    /** In the last substep: those on ODE, and those with joints that were all solved directly. */
    int exact_islands;
    int iterative_islands; ///< Those with no joint, with swept loops, or on HEXA_STEPPER_ITERATIVE.
    int reduced_islands;   ///< Those with a multibody in reduced coordinates, counted here alone.
    int64_t substeps;      ///< So far.
    int64_t reduced_solves;  ///< So far: one for each reduced island in each substep.
    int64_t unconverged;     ///< Of those, how many stopped at a cap on sweeps or passes.
    int64_t solver_warnings; ///< So far: how often ODE's exact stepper gave up on redundant rows.
    int ode_islands;         ///< Of `exact_islands`, those on ODE.
    /** So far, by the library's solver: one for each body, link or joint in each pass, and one for
     * each contact in each sweep. Unlike a time, it is the same on every run. */
    int64_t solver_work;
} hexa_world_stats;

/** Earth's gravity along -z, and substeps of 5 ms. */
HEXA_API hexa_world_def hexa_world_def_default(void);

/** Makes an empty world. */
HEXA_API hexa_status hexa_world_create(const hexa_world_def *def, hexa_world **world);

/** Frees a world and all that is in it. Null is ignored. */
HEXA_API void hexa_world_destroy(hexa_world *world);

/** Its settings now. */
HEXA_API hexa_status hexa_world_get_def(const hexa_world *world, hexa_world_def *def);

/** Changes its settings. New gravity wakes every body. */
HEXA_API hexa_status hexa_world_set_def(hexa_world *world, const hexa_world_def *def);

/** Advances by `seconds`; 0 does nothing. After HEXA_ERROR_DIVERGED the world can be read, restored
 * and destroyed, and user pointers can be set; it refuses all else. That error's `index` is the
 * slot of the body at fault. */
HEXA_API hexa_status hexa_world_step(hexa_world *world, double seconds);

/** Which body stopped it, and why. All zeros unless it has diverged. */
HEXA_API hexa_status hexa_world_get_divergence(const hexa_world *world,
                                               hexa_divergence *divergence);

/** The last step's events, in order. The array lasts until the next call that changes the world. */
HEXA_API hexa_status hexa_world_get_events(const hexa_world *world, const hexa_event **events,
                                           int *count);

/** Copies up to `capacity` of the last substep's contacts, and counts them all. Sleepers have
 * none, and destroying a shape forgets its own. */
HEXA_API hexa_status hexa_world_get_contacts(const hexa_world *world, hexa_contact *contacts,
                                             int capacity, int *count);

/** Copies the poses of up to `capacity` of the bodies that the last step moved, and counts them
 * all. After a restore that is every body. */
HEXA_API hexa_status hexa_world_get_moves(const hexa_world *world, hexa_body_move *moves,
                                          int capacity, int *count);

/** Its statistics. */
HEXA_API hexa_status hexa_world_get_stats(const hexa_world *world, hexa_world_stats *stats);

/** Draws all that is in it. */
HEXA_API hexa_status hexa_world_draw(const hexa_world *world, const hexa_draw *draw);

#endif

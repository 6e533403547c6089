// Compiles a 6-DoF joint into rows for one substep. This is arithmetic alone.
#ifndef HEXA_PHYSICS_JOINT_D6_ROWS_H
#define HEXA_PHYSICS_JOINT_D6_ROWS_H

#include <hexa/d6.h>

#include "physics/joint/angles.h"
#include "physics/joint/rows.h"
#include "physics/joint/span.h"

// The share of a forecast's drift that a row makes up for. All of it would add energy to a pendulum
// on a pin, unless the solver corrects the forecast; locked angles and a shared distance take it
// whole.
#define HX_DRIFT_SHARE 0.5

// How far past a curved limit a stiff drive may aim, as a share of the limit's radius of curvature.
#define HX_OVERREACH 0.1

// What a joint carries from one substep to the next.
typedef struct hx_d6_memory {
    double goal[HEXA_D6_AXES]; // each spring's end, on its way to the target
    double impact[HEXA_D6_AXES][2];
} hx_d6_memory;

// Where the bodies' present velocities lead, once the locked angles have had their say.
typedef struct hx_forecast {
    hexa_pose pose;   // B's frame in A's: its position unless pinned, and its rotation unless free
    double angles[3]; // of that rotation
    hexa_vec3 gap;    // from A's anchor to B's, in the world
    hexa_vec3 linear; // the span's velocities that lead there
    hexa_vec3 angular;
} hx_forecast;

typedef struct hx_d6_step {
    const hexa_d6_def *def;
    const hexa_d6_motion *motion; // from hx_d6_resolve_motions()
    hx_chart chart;
    const hx_joint_span *span;
    const hx_angles *angles; // turns counted
    hexa_vec3 last_drive_torque;
    hx_d6_memory *memory;
    hx_rows *rows;
    hx_forecast next;
} hx_d6_step;

// Sets what the locks need, and makes the forecast. A joint with limited angles sets `def` first.
void hx_d6_start(hx_d6_step *step, const hexa_d6_motion *motion, const hx_joint_span *span,
                 const hx_angles *angles, hx_rows *rows);

// Adds the rows of the locked axes alone.
void hx_d6_lock_rows(const hx_d6_step *step);

// Adds all the joint's rows. The rest of `step` must be set too.
void hx_d6_compile(const hx_d6_step *step);

// The def's motions, but that a hard cone or distance with no room in it is locked.
void hx_d6_resolve_motions(const hexa_d6_def *def, hexa_d6_motion motion[HEXA_D6_AXES]);

hx_chart hx_d6_chart(const hexa_d6_motion motion[HEXA_D6_AXES]);

// How fast the winch moves the distance in a substep of `h`, given the ends of its travel.
double hx_d6_winch_rate(const hexa_d6_distance *distance, double h);

static inline bool hx_d6_winch_can_slip(const hexa_d6_def *def) {
    return def->winch_max_force < HEXA_UNLIMITED;
}

static inline bool hx_d6_drive_is_on(const hexa_d6_drive *drive) {
    return drive->spring > 0 || drive->damper > 0;
}

// The drive that acts on an axis: its own, or the slerp.
static inline const hexa_d6_drive *hx_d6_drive_of(const hexa_d6_def *def, int axis) {
    bool slerps = axis >= HEXA_D6_TWIST && hx_d6_drive_is_on(&def->slerp);
    return slerps ? &def->slerp : &def->axes[axis].drive;
}

// With both swings unlocked, a locked twist is held by the quaternion's x, which has no
// singularity.
static inline bool hx_d6_locks_twist_alone(const hexa_d6_motion motion[HEXA_D6_AXES]) {
    return motion[HEXA_D6_TWIST] == HEXA_D6_LOCKED && motion[HEXA_D6_SWING_Y] != HEXA_D6_LOCKED &&
           motion[HEXA_D6_SWING_Z] != HEXA_D6_LOCKED;
}

static inline int hx_d6_count_linear(const hexa_d6_motion motion[HEXA_D6_AXES],
                                     hexa_d6_motion kind) {
    return (motion[HEXA_D6_X] == kind) + (motion[HEXA_D6_Y] == kind) + (motion[HEXA_D6_Z] == kind);
}

static inline bool hx_d6_has_cone(const hexa_d6_motion motion[HEXA_D6_AXES]) {
    return motion[HEXA_D6_SWING_Y] == HEXA_D6_LIMITED && motion[HEXA_D6_SWING_Z] == HEXA_D6_LIMITED;
}

hx_swing_cone hx_d6_cone(const hexa_d6_def *def);

// ---- The compiler's stages, and what they share.

void hx_d6_linear_rows(const hx_d6_step *step);
void hx_d6_angular_limit_rows(const hx_d6_step *step);
void hx_d6_cone_row(const hx_d6_step *step, double drift_share);
void hx_d6_angular_drive_rows(const hx_d6_step *step);

// A coordinate that the forecast takes from `value` to `next`.
static inline hx_coordinate hx_d6_coordinate(const hx_d6_step *step, bool angular,
                                             hexa_vec3 gradient, double value, double next,
                                             double drift_share) {
    hexa_vec3 velocity = angular ? step->span->angular : step->span->linear;
    hexa_vec3 forecast = angular ? step->next.angular : step->next.linear;
    double drift = (next - value) * step->rows->pace->rate - hexa_vec3_dot(gradient, forecast);
    return (hx_coordinate){angular, gradient, value, hexa_vec3_dot(gradient, velocity),
                           drift_share * drift};
}

// The offset of B's anchor along an axis of A's frame.
hx_coordinate hx_d6_offset(const hx_d6_step *step, hexa_vec3 axis, double drift_share);

// Angle `i`: 0 is the twist, and 1 and 2 are the swings.
static inline hx_coordinate hx_d6_angle(const hx_d6_step *step, int i, double drift_share) {
    hexa_vec3 gradient = step->angles->gradient[i];
    double value = step->angles->value[i];
    double straight = value + step->rows->h * hexa_vec3_dot(gradient, step->next.angular);
    double next = hx_angle_nearest(step->next.angles[i], straight);
    return hx_d6_coordinate(step, true, gradient, value, next, drift_share);
}

// A drive as a spring along a coordinate, in absolute units.
hx_spring hx_d6_spring(const hx_d6_step *step, const hexa_d6_drive *drive, hx_coordinate c,
                       double error, double velocity);

// The share of its error that a drive, unopposed, mends in one substep along an axis of A's frame.
double hx_d6_eagerness(const hx_d6_step *step, const hexa_d6_drive *drive, bool angular, int axis);

#endif

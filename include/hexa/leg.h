/** @file
 * A leg: a chain of two to six hinges that ends in a foot, and its kinematics.
 *
 * A leg has no frames of its own. Its hinges and its foot are given in the body's frame (x forward,
 * z up) as they lie when every joint is at angle 0, whatever pose that is. */
#ifndef HEXA_LEG_H
#define HEXA_LEG_H

#include <hexa/math.h>

#define HEXA_MIN_LEG_JOINTS 2 ///< In one leg.
#define HEXA_MAX_LEG_JOINTS 6 ///< In one leg.

/** One hinge of a leg. */
typedef struct hexa_leg_joint {
    hexa_vec3 anchor; ///< Any point of its axis, in the body's frame with all angles 0, m.
    hexa_vec3 axis;   ///< In the same frame, of any length. A positive angle turns right-handed.
    double lower;     ///< The least angle, rad, or -HEXA_UNLIMITED.
    double upper;     ///< The greatest angle, rad, or HEXA_UNLIMITED.
    double max_speed; ///< rad/s, or HEXA_UNLIMITED.
    double stand; ///< The angle when standing, within the limits, rad. It picks the knee's side.
    /** The joint of this leg that it is coupled to, counting from 1. That one must not be coupled
     * itself. Default 0: none. */
    int leader;
    double ratio;  ///< A follower's angle is ratio * its leader's + offset. Within 1000 either way.
    double offset; ///< rad.
} hexa_leg_joint;

/** Describes a leg. */
typedef struct hexa_leg_def {
    uint32_t cookie; ///< Set by hexa_leg_def_default().
    int joint_count; ///< 2 to 6, of which at least two follow no other. Default 3.
    hexa_leg_joint joints[HEXA_MAX_LEG_JOINTS]; ///< From the body outward.
    hexa_vec3 foot;     ///< The foot's centre, in the body's frame with all angles 0, m.
    double foot_radius; ///< Of a ball foot, which rolls while planted, m; 0 for a point.
} hexa_leg_def;

/** The reference robot's leg, with its hip at the origin and pointing along x. */
HEXA_API hexa_leg_def hexa_leg_def_default(void);

/** A yaw-pitch-pitch leg from its link lengths in metres, with the reference robot's limits,
 * standing angles and foot radius. At angle 0 it is straight and level, and points along `heading`,
 * anticlockwise from x. Positive angles swing it anticlockwise and bend it down. */
HEXA_API hexa_leg_def hexa_leg_def_from_lengths(hexa_vec3 hip, double heading, double coxa,
                                                double femur, double tibia);

/** Forward kinematics: where the foot's centre is, in the body's frame, at `angles`, one for each
 * joint. */
HEXA_API hexa_status hexa_leg_forward(const hexa_leg_def *def, const double *angles,
                                      hexa_vec3 *foot);

/** Moves `angles` from where they are to where the foot's centre is at `target`, within the joints'
 * limits. If that is out of reach the foot goes to the nearest point and `reached`, which may be
 * null, is false.
 *
 * Three joints of which the last two are parallel are solved in closed form, with the knee on the
 * side where it stands. Other legs are solved by damped least squares, for the least change.
 *
 * A leg with only two free joints cannot put its foot everywhere. It reaches the target's height,
 * and counts as there if it misses on the level by less than a third of its length. */
HEXA_API hexa_status hexa_leg_inverse(const hexa_leg_def *def, hexa_vec3 target, double *angles,
                                      bool *reached);

#endif

// A rotation as twist, swing y and swing z, and how those change with spin.
#ifndef HEXA_PHYSICS_JOINT_ANGLES_H
#define HEXA_PHYSICS_JOINT_ANGLES_H

#include <hexa/math.h>

// Which three angles describe a rotation. A gimbal's value is the axis of its first turn.
typedef enum hx_chart {
    HX_CHART_CONE = 0,     // swing times twist, which is singular at a swing of half a turn
    HX_CHART_GIMBAL_Y = 1, // Ry Rz Rx, for a locked swing z: regular through whole turns about y
    HX_CHART_GIMBAL_Z = 2  // Rz Ry Rx, for a locked swing y
} hx_chart;

typedef struct hx_angles {
    double value[3];       // each within half a turn
    hexa_vec3 gradient[3]; // its rate is this dotted with the spin
} hx_angles;

void hx_angles_measure(hx_chart chart, hexa_quat rotation, hx_angles *angles);
void hx_angles_of(hx_chart chart, hexa_quat rotation, double value[3]); // with no gradients
hexa_quat hx_angles_to_rotation(hx_chart chart, const double value[3]);

// The twist's gradient passes this at a swing of 151 degrees, on its way to the singularity.
#define HX_STEEP_GRADIENT 4.0

static inline bool hx_gradient_is_steep(hexa_vec3 gradient) {
    return hexa_vec3_dot(gradient, gradient) > HX_STEEP_GRADIENT * HX_STEEP_GRADIENT;
}

// How far a swing about `axis` (1 or 2) has lifted x out of the plane of the other swing.
double hx_swing_elevation(hexa_quat rotation, int axis, hexa_vec3 *gradient);

// The angle that is whole turns from `angle` and closest to `near`.
static inline double hx_angle_nearest(double angle, double near) {
    return fabs(near - angle) < HEXA_PI
               ? angle
               : angle + 2 * HEXA_PI * floor((near - angle) / (2 * HEXA_PI) + 0.5);
}

// An elliptical limit on the swing vector (0, swing y, swing z).
typedef struct hx_swing_cone {
    double y, z; // half-angles, both positive
} hx_swing_cone;

// The outward normal where the rim is nearest to a swing outside it. For a swing within, and not
// zero, it is the normal of the similar ellipse through that swing.
hexa_vec3 hx_ellipse_normal(hx_swing_cone cone, hexa_vec3 swing);

// The same, but quick for a round cone.
static inline hexa_vec3 hx_swing_cone_normal(hx_swing_cone cone, hexa_vec3 swing) {
    return cone.y == cone.z ? hexa_vec3_normalize(swing) : hx_ellipse_normal(cone, swing);
}

// How far the rim reaches along a unit normal.
static inline double hx_swing_cone_reach(hx_swing_cone cone, hexa_vec3 normal) {
    return cone.y == cone.z
               ? cone.y
               : hexa_vec3_length((hexa_vec3){0, normal.y * cone.y, normal.z * cone.z});
}

#endif

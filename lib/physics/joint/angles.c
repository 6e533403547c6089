#include "physics/joint/angles.h"

#include <string.h>

#include "base/maths.h"
#include "base/scalar.h"
#include "physics/joint/span.h"

#define LEAST_DIVISOR 1e-6 // keeps gradients finite at a chart's singularity
#define CONE_ITERATIONS 30
#define SMALL_TANGENT 0.01 // under which four terms of the arc tangent's series are exact

static const hexa_vec3 X_AXIS = {1, 0, 0};

// atan2(), but quick for the small angles that a lock leaves.
static inline double angle_of(double y, double x) {
    if (!(fabs(y) < SMALL_TANGENT * x)) {
        return hx_atan2(y, x);
    }
    double t = y / x;
    double s = t * t;
    return t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7))));
}

static inline double twist_of(hexa_quat q) {
    return 2 * angle_of(q.w < 0 ? -q.x : q.x, fabs(q.w));
}

// What is left of a rotation after its twist.
typedef struct swing_part {
    double cosine, sine; // of half its angle
    double angle;
    hexa_vec3 axis;
} swing_part;

static inline swing_part cone_angles(hexa_quat q, double value[3]) {
    swing_part swing = {sqrt(q.w * q.w + q.x * q.x), sqrt(q.y * q.y + q.z * q.z), 0, {0, 1, 0}};
    bool twists = swing.cosine > 1e-9;
    swing.angle = 2 * angle_of(swing.sine, swing.cosine);
    if (swing.sine > 1e-12) {
        hexa_vec3 along = {0, q.w * q.y - q.x * q.z, q.w * q.z + q.x * q.y};
        swing.axis = twists ? hexa_vec3_scale(along, 1 / (swing.sine * swing.cosine))
                            : (hexa_vec3){0, q.y, q.z};
    }
    value[0] = twists ? twist_of(q) : 0;
    value[1] = swing.angle * swing.axis.y;
    value[2] = swing.angle * swing.axis.z;
    return swing;
}

static inline hexa_vec3 turned_x(hexa_quat q) {
    return (hexa_vec3){1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z),
                       2 * (q.x * q.z - q.w * q.y)};
}

// With b the turned x axis and a swing of `angle` about u:
//   grad twist = (x + b) / (1 + x.b)
//   grad swing_i = u_i u + (x cross u)_i (angle / sin angle) (b cross u)
static void measure_cone(hexa_quat q, hx_angles *angles) {
    swing_part swing = cone_angles(q, angles->value);
    hexa_vec3 u = swing.axis;
    hexa_vec3 b = turned_x(q);
    double stretch =
        swing.angle < 1e-6 ? 1 : swing.angle / hx_max(2 * swing.sine * swing.cosine, LEAST_DIVISOR);
    hexa_vec3 across = hexa_vec3_scale(hexa_vec3_cross(b, u), stretch);
    angles->gradient[0] = hexa_vec3_scale(
        hexa_vec3_add(X_AXIS, b), 1 / hx_max(2 * swing.cosine * swing.cosine, LEAST_DIVISOR));
    angles->gradient[1] = hexa_vec3_add_scaled(hexa_vec3_scale(u, u.y), across, -u.z);
    angles->gradient[2] = hexa_vec3_add_scaled(hexa_vec3_scale(u, u.z), across, u.y);
}

static hexa_quat turn_about(int axis, double angle) {
    hexa_vec3 v = hexa_vec3_scale(hx_unit_vector(axis), hx_sin(angle / 2));
    return (hexa_quat){hx_cos(angle / 2), v.x, v.y, v.z};
}

// Yaw, pitch and roll, with `first` as the axis of yaw.
static void measure_gimbal(int first, hexa_quat q, hx_angles *angles) {
    int second = 3 - first;
    double hand = first == 2 ? 1 : -1;
    hexa_vec3 b = turned_x(q);
    double across = hx_vec3_part(b, second);
    double up = hx_vec3_part(b, first);
    double level = hx_max(sqrt(b.x * b.x + across * across), LEAST_DIVISOR);
    double yaw = angle_of(hand * across, b.x);
    double pitch = angle_of(-hand * up, level);
    hexa_quat yawed = turn_about(first, yaw);
    hexa_quat swing = hexa_quat_mul(yawed, turn_about(second, pitch));
    hexa_vec3 heading = turned_x(yawed);

    angles->value[0] = twist_of(hexa_quat_mul(hexa_quat_invert(swing), q));
    angles->value[first] = yaw;
    angles->value[second] = pitch;
    angles->gradient[0] = hexa_vec3_scale(heading, 1 / level);
    angles->gradient[first] = hexa_vec3_add_scaled(hx_unit_vector(first), heading, -up / level);
    angles->gradient[second] = hexa_quat_rotate(yawed, hx_unit_vector(second));
}

void hx_angles_measure(hx_chart chart, hexa_quat rotation, hx_angles *angles) {
    if (chart == HX_CHART_CONE) {
        measure_cone(rotation, angles);
    } else {
        measure_gimbal((int)chart, rotation, angles);
    }
}

void hx_angles_of(hx_chart chart, hexa_quat rotation, double value[3]) {
    if (chart == HX_CHART_CONE) {
        cone_angles(rotation, value);
        return;
    }
    hx_angles angles;
    measure_gimbal((int)chart, rotation, &angles);
    memcpy(value, angles.value, sizeof angles.value);
}

hexa_quat hx_angles_to_rotation(hx_chart chart, const double value[3]) {
    int first = (int)chart;
    hexa_quat swing = chart == HX_CHART_CONE
                          ? hexa_quat_from_vector((hexa_vec3){0, value[1], value[2]})
                          : hexa_quat_mul(turn_about(first, value[first]),
                                          turn_about(3 - first, value[3 - first]));
    return hexa_quat_mul(swing, turn_about(0, value[0]));
}

double hx_swing_elevation(hexa_quat rotation, int axis, hexa_vec3 *gradient) {
    double hand = axis == 2 ? 1 : -1;
    hexa_vec3 b = turned_x(rotation);
    hexa_vec3 normal = hx_unit_vector(3 - axis);
    hexa_vec3 hinge = hexa_vec3_cross(b, normal);
    double level = hx_max(hexa_vec3_length(hinge), LEAST_DIVISOR);
    *gradient = hexa_vec3_scale(hinge, hand / level);
    return hx_atan2(hand * hexa_vec3_dot(b, normal), level);
}

// The nearest point is (y^2 p_y / (y^2 + t), z^2 p_z / (z^2 + t)) for the t that puts it on the
// rim. Newton's method rises to that t from a bound below it.
hexa_vec3 hx_ellipse_normal(hx_swing_cone cone, hexa_vec3 swing) {
    double yy = cone.y * cone.y;
    double zz = cone.z * cone.z;
    double t = hx_max(0, hx_max(cone.y * fabs(swing.y) - yy, cone.z * fabs(swing.z) - zz));
    for (int i = 0; i < CONE_ITERATIONS; i++) {
        double y = cone.y * swing.y / (yy + t);
        double z = cone.z * swing.z / (zz + t);
        double excess = y * y + z * z - 1;
        if (excess < 1e-10) {
            break;
        }
        t += excess / (2 * (y * y / (yy + t) + z * z / (zz + t)));
    }
    return hexa_vec3_normalize((hexa_vec3){0, swing.y / (yy + t), swing.z / (zz + t)});
}

// The reference robot, and its settings at other sizes.
#include <hexa/gait.h>

#include "base/check.h"
#include "gait/trig.h"

#define COXA 0.05
#define FEMUR 0.075
#define TIBIA 0.13

// These put the foot's centre 0.13 m out from the hip and 0.09 m under it, so the ground is 0.1 m
// under the hip.
#define FEMUR_STAND (-0.5471320224253592)
#define KNEE_STAND 1.994937781146051

static hexa_leg_joint make_joint(hexa_vec3 anchor, hexa_vec3 axis, double lower, double upper,
                                 double stand) {
    return (hexa_leg_joint){anchor, axis, lower, upper, .max_speed = 6, .stand = stand};
}

hexa_leg_def hexa_leg_def_from_lengths(hexa_vec3 hip, double heading, double coxa, double femur,
                                       double tibia) {
    hx_vec2 way = hx_direction(heading);
    hexa_vec3 out = {way.x, way.y, 0};
    hexa_vec3 pitch = {-out.y, out.x, 0};
    hexa_leg_def def = {.cookie = HX_COOKIE(hexa_leg_def), .joint_count = 3, .foot_radius = 0.01};
    def.joints[0] = make_joint(hip, (hexa_vec3){0, 0, 1}, -1.3, 1.3, 0);
    def.joints[1] = make_joint(hexa_vec3_add_scaled(hip, out, coxa), pitch, -2.0, 1.3, FEMUR_STAND);
    def.joints[2] =
        make_joint(hexa_vec3_add_scaled(hip, out, coxa + femur), pitch, 0.2, 2.85, KNEE_STAND);
    def.foot = hexa_vec3_add_scaled(hip, out, coxa + femur + tibia);
    for (int j = def.joint_count; j < HEXA_MAX_LEG_JOINTS; j++) {
        def.joints[j] = make_joint(def.foot, pitch, -HEXA_PI / 2, HEXA_PI / 2, 0);
    }
    return def;
}

hexa_leg_def hexa_leg_def_default(void) {
    return hexa_leg_def_from_lengths((hexa_vec3){0, 0, 0}, 0, COXA, FEMUR, TIBIA);
}

// Dynamic similarity: under one gravity, times and speeds both go with the root of the size.
static void set_size(hexa_gait_def *def, double size) {
    double root = sqrt(size);
    def->step.swing_time =
        (def->leg_count == 4 ? 0.3 : 0.5) * root; // a crawl has four swings a cycle
    def->step.lift = 0.025 * size;
    def->step.max_stride = 0.082 * size;
    def->acceleration = 0.25;
    def->pose_limits = (hexa_pose_limits){0.05 * root, 0.05, 0.3 / root, 0.3 / size};
    def->sit_depth = 0.07 * size;
    def->reflexes.probe_depth = 0.07 * size;
    def->reflexes.probe_speed = 0.15 * root;
    def->reflexes.stub_lift = 0.035 * size;
    def->reflexes.max_lift = 0.09 * size;
    def->reflexes.response_time = 0.2 * root;
}

hexa_status hexa_gait_def_scale(hexa_gait_def *def, double leg_length) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_positive("leg_length", leg_length));
    set_size(def, leg_length / (FEMUR + TIBIA));
    return HEXA_OK;
}

hexa_gait_def hexa_gait_def_default(void) {
    static const struct {
        double x, y;
        int eighths; // of a turn
    } hips[] = {{0.11, 0.06, 1},    {0, 0.06, 2},   {-0.11, 0.06, 3},
                {-0.11, -0.06, -3}, {0, -0.06, -2}, {0.11, -0.06, -1}};
    hexa_gait_def def = {
        .cookie = HX_COOKIE(hexa_gait_def),
        .leg_count = 6,
        .pattern = HEXA_PATTERN_TRIPOD,
        .table = {0.5, {0.5, 0, 0.5, 0, 0.5, 0, 0.5, 0}},
        .step = {.swing = HEXA_SWING_SMOOTH, .dwell = 0.1},
        .reflexes = {.enabled = true, .max_leveling = 0.185, .uphill_shift = 0.6},
    };
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        def.legs[i] =
            i < def.leg_count
                ? hexa_leg_def_from_lengths((hexa_vec3){hips[i].x, hips[i].y, 0},
                                            hips[i].eighths * HEXA_PI / 4, COXA, FEMUR, TIBIA)
                : hexa_leg_def_default();
    }
    set_size(&def, 1);
    return def;
}

hexa_classic hexa_classic_default(void) {
    return (hexa_classic){.cookie = HX_COOKIE(hexa_classic),
                          .step_velocity = 0.5,
                          .step_amplitude = 0.16,
                          .step_height = 0.04};
}

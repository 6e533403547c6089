// Starting a copy afresh.
#include <string.h>

#include "base/check.h"
#include "batch/batch.h"

#define MOST_ANGLE 1000 // rad; beyond it a float resolves an angle too coarsely
#define MOST_SPEED 1000 // m/s or rad/s

hexa_copy_def hexa_copy_def_default(void) {
    return (hexa_copy_def){.cookie = HX_COOKIE(hexa_copy_def),
                           .pose = hexa_pose_identity(),
                           .mass_scale = 1,
                           .torso_mass_scale = 1,
                           .friction_scale = 1,
                           .kp_scale = 1,
                           .kd_scale = 1,
                           .torque_scale = 1};
}

static hexa_status check_scale(const char *field, double scale) {
    return hx_check(scale >= 0.001 && scale <= 1000, field, "must be from 0.001 to 1000", scale);
}

static hexa_status check_gain_scale(const char *field, double scale) {
    return hx_check(scale >= 0 && scale <= 1000, field, "must be from 0 to 1000", scale);
}

static hexa_status check_scales(const hexa_copy_def *def) {
    HX_TRY(check_scale("mass_scale", def->mass_scale));
    HX_TRY(check_scale("torso_mass_scale", def->torso_mass_scale));
    HX_TRY(check_scale("torque_scale", def->torque_scale));
    HX_TRY(check_gain_scale("kp_scale", def->kp_scale));
    HX_TRY(check_gain_scale("kd_scale", def->kd_scale));
    return hx_check(def->friction_scale >= 0 && def->friction_scale <= 10, "friction_scale",
                    "must be from 0 to 10", def->friction_scale);
}

static hexa_status check_variation(const hexa_joint_variation *joint) {
    HX_TRY(hx_check_within("joints.kp", joint->kp, -1, 1000));
    HX_TRY(hx_check_within("joints.kd", joint->kd, -1, 1000));
    HX_TRY(hx_check_within("joints.max_torque", joint->max_torque, -1, 1000));
    HX_TRY(hx_check_within("joints.mass", joint->mass, -0.999, 1000));
    HX_TRY(hx_check_within("joints.damping", joint->damping, 0, 1e6));
    return hx_check_within("joints.friction", joint->friction, 0, 1e6);
}

static hexa_status check_joint(const hexa_copy_def *def, int joint) {
    if (def->angles) {
        HX_TRY(hx_check(fabs(def->angles[joint]) <= MOST_ANGLE, "angles",
                        "must be from -1000 to 1000", def->angles[joint]));
    }
    HX_TRY(def->speeds ? hx_check_within("speeds", def->speeds[joint], -MOST_SPEED, MOST_SPEED)
                       : HEXA_OK);
    return def->joints ? check_variation(&def->joints[joint]) : HEXA_OK;
}

static hexa_status check_velocity(const hexa_batch *batch, const char *field, hexa_vec3 velocity) {
    double speed = hexa_vec3_length(velocity);
    return batch->scene.plan.robot.fixed_base
               ? hx_check(speed == 0, field, "must be zero for a fixed base", speed)
               : hx_check_within(field, speed, 0, MOST_SPEED);
}

static hexa_status check_def(const hexa_batch *batch, const hexa_copy_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_pose("pose", def->pose));
    double distance = hexa_vec3_length(def->pose.position);
    HX_TRY(hx_check(distance <= HEXA_MAX_POSITION / 2, "pose",
                    "must be within half of HEXA_MAX_POSITION", distance));
    HX_TRY(check_scales(def));
    HX_TRY(hx_check((unsigned)def->placing <= HEXA_PLACE_EXACTLY, "placing",
                    "must be a hexa_placing", def->placing));
    HX_TRY(check_velocity(batch, "linear_velocity", def->linear_velocity));
    HX_TRY(check_velocity(batch, "angular_velocity", def->angular_velocity));
    HX_TRY(hx_check_within("center_shift", hexa_vec3_length(def->center_shift), 0, 100));
    HX_TRY(hx_check_fraction("latency", def->latency));
    for (int j = 0; j < batch->info.joint_count; j++) {
        HX_TRY(hx_at_index(check_joint(def, j), j));
    }
    const hexa_gait_velocity *velocity = &def->velocity;
    if (!batch->gaits &&
        (def->gait || velocity->vx != 0 || velocity->vy != 0 || velocity->wz != 0)) {
        return hx_fail(HEXA_ERROR_STATE, def->gait ? "gait" : "velocity", "needs HEXA_BATCH_GAITS");
    }
    return HEXA_OK;
}

static hexa_gait *spare_gait(const hexa_batch *batch) {
    return hx_batch_gait(batch, batch->info.copy_count);
}

// The new gait waits in the spare place until nothing else can fail.
static hexa_status prepare_gait(const hexa_batch *batch, const hexa_copy_def *def, double *angles) {
    const hexa_gait_def *gait_def = def->gait ? def->gait : &batch->scene.gait;
    HX_TRY(hx_check_gait_fits(gait_def, &batch->scene.gait));
    hexa_gait *gait;
    HX_TRY(hexa_gait_init(spare_gait(batch), batch->gait_size, gait_def, &gait));
    HX_TRY(hexa_gait_set_velocity(gait, def->velocity));
    return hexa_gait_get_angles(gait, angles, batch->scene.leg_joint_count);
}

static void follow_leaders(const hexa_multibody_def *robot, hx_copy_start *start) {
    for (int j = 0; j < robot->link_count - 1; j++) {
        const hexa_link_coupling *coupling = &robot->links[j + 1].coupling;
        if (coupling->leader > 0) {
            start->angles[j] =
                coupling->ratio * start->angles[coupling->leader - 1] + coupling->offset;
            start->speeds[j] = coupling->ratio * start->speeds[coupling->leader - 1];
        }
    }
}

static hexa_status prepare(hexa_batch *batch, const hexa_copy_def *def, hx_copy_start *start) {
    const hx_copy_plan *plan = &batch->scene.plan;
    start->def = def;
    for (int j = 0; j < batch->info.joint_count; j++) {
        start->angles[j] = def->angles ? def->angles[j] : plan->robot.links[j + 1].angle;
        start->speeds[j] = def->speeds ? def->speeds[j] : 0;
    }
    if (batch->gaits) {
        HX_TRY(prepare_gait(batch, def, start->angles));
    }
    follow_leaders(&plan->robot, start);
    start->pose = hx_batch_place(&batch->scene, def, start->angles);
    return HEXA_OK;
}

static hexa_status begin(hexa_batch *batch, int copy, const hx_copy_start *start) {
    HX_TRY(batch->engine->reset(hx_batch_group(batch, copy), copy % batch->info.lanes, start));
    hx_queue_start(batch, copy, start->def->latency);
    if (batch->gaits) {
        size_t joints = (size_t)batch->info.joint_count;
        memcpy(hx_batch_gait(batch, copy), spare_gait(batch), batch->gait_size);
        memcpy(batch->commands + (size_t)copy * joints, start->angles, joints * sizeof(double));
    }
    return HEXA_OK;
}

hexa_status hx_batch_reset_all(hexa_batch *batch) {
    hexa_copy_def def = hexa_copy_def_default();
    hx_copy_start start = {0};
    HX_TRY(prepare(batch, &def, &start));
    for (int copy = 0; copy < batch->info.copy_count; copy++) {
        HX_TRY(begin(batch, copy, &start));
    }
    return HEXA_OK;
}

hexa_status hexa_batch_reset(hexa_batch *batch, int copy, const hexa_copy_def *def) {
    HX_REQUIRE(batch);
    HX_TRY(hx_check_index("copy", copy, batch->info.copy_count));
    HX_TRY(check_def(batch, def));
    hx_copy_start start = {0};
    HX_TRY(prepare(batch, def, &start));
    return begin(batch, copy, &start);
}

static hexa_status check_reset(const hexa_batch *batch, int copy, const hexa_copy_def *def) {
    HX_TRY(hx_check_index("copies", copy, batch->info.copy_count));
    HX_TRY(check_def(batch, def));
    double angles[HEXA_MAX_LINKS];
    return batch->gaits ? prepare_gait(batch, def, angles) : HEXA_OK;
}

hexa_status hexa_batch_reset_many(hexa_batch *batch, const int *copies, const hexa_copy_def *defs,
                                  int count) {
    HX_REQUIRE(batch);
    HX_REQUIRE(copies);
    HX_TRY(hx_check_non_negative("count", count));
    hexa_copy_def plain = hexa_copy_def_default();
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(check_reset(batch, copies[i], defs ? &defs[i] : &plain), i));
    }
    for (int i = 0; i < count; i++) {
        HX_TRY(hexa_batch_reset(batch, copies[i], defs ? &defs[i] : &plain));
    }
    return HEXA_OK;
}

// The base's frame: at the centre of the hips, facing forward. The legs are put in order about it.
#include "base/maths.h"
#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/mend/stages.h"

static hexa_vec3 hip_center(const hx_legged_mending *robot) {
    hexa_vec3 center = {0, 0, 0};
    for (int i = 0; i < robot->leg_count; i++) {
        center = hexa_vec3_add_scaled(center, robot->legs[i].hip, 1.0 / robot->leg_count);
    }
    return center;
}

// The hips' second moments about their centre, and how many lie dead ahead or dead astern.
typedef struct spread {
    double along, across, skew;
    int on_axis;
} spread;

static spread spread_toward(const hx_legged_mending *robot, double heading) {
    hexa_pose frame = {hip_center(robot), hexa_quat_from_rpy(0, 0, heading)};
    spread sums = {0};
    for (int i = 0; i < robot->leg_count; i++) {
        hexa_vec3 hip = hexa_pose_unapply(frame, robot->legs[i].hip);
        sums.along += hip.x * hip.x;
        sums.across += hip.y * hip.y;
        sums.skew += hip.x * hip.y;
        sums.on_axis += fabs(hip.y) < 0.05 * fabs(hip.x);
    }
    return sums;
}

// The file's own axes count, unless the body is clearly long in some other direction.
static double guess_heading(const hx_legged_mending *robot) {
    spread file = spread_toward(robot, 0);
    double elongation =
        hx_hypot(file.along - file.across, 2 * file.skew) / (file.along + file.across);
    double turn = remainder(hx_atan2(2 * file.skew, file.along - file.across) / 2, HEXA_PI / 2);
    double first = elongation > 0.1 && fabs(turn) > 0.1 ? turn : 0;
    spread x = spread_toward(robot, first);
    spread y = spread_toward(robot, first + HEXA_PI / 2);
    bool sideways = x.on_axis != y.on_axis ? y.on_axis < x.on_axis : y.along > 1.1 * x.along;
    return sideways ? first + HEXA_PI / 2 : first;
}

static double choose_heading(hx_legged_mending *robot) {
    if (robot->mending->def->forward != HEXA_FORWARD_AUTO) {
        return (robot->mending->def->forward - HEXA_FORWARD_X) * HEXA_PI / 2;
    }
    double heading = guess_heading(robot);
    if (heading == 0 || heading == HEXA_PI / 2) {
        hx_note(&robot->model->mechanism, HEXA_NOTE_FORWARD, HX_WHOLE_ROBOT,
                heading == 0 ? "the file's +x, by the layout of the hips"
                             : "the file's +y, by the layout of the hips");
    } else {
        hx_note_value(&robot->model->mechanism, HEXA_NOTE_FORWARD, HX_WHOLE_ROBOT,
                      "along the hips, turned from the file's +x by", heading, "rad");
    }
    return heading;
}

static double bearing(const hx_leg_candidate *leg, hexa_pose file_frame) {
    hexa_vec3 foot = hexa_quat_rotate(file_frame.rotation, hexa_vec3_sub(leg->def.foot, leg->hip));
    hexa_hip hip = {hexa_pose_apply(file_frame, leg->hip), hx_atan2(foot.y, foot.x)};
    return hx_hip_bearing(&hip, (hexa_vec3){0, 0, 0});
}

void hx_mend_facing(hx_legged_mending *robot) {
    hexa_pose base = {hip_center(robot), hexa_quat_from_rpy(0, 0, choose_heading(robot))};
    hexa_pose file_frame = robot->model->info.file_frame = hexa_pose_invert(base);
    for (int sorted = 1; sorted < robot->leg_count; sorted++) {
        hx_leg_candidate *legs = robot->legs;
        hx_leg_candidate leg = legs[sorted];
        int i = sorted;
        for (; i > 0 && bearing(&legs[i - 1], file_frame) > bearing(&leg, file_frame); i--) {
            legs[i] = legs[i - 1];
        }
        legs[i] = leg;
    }
}

// Saving and loading a gait and its watch. This is not in lib/gait, which firmware takes whole.
#include "base/check.h"
#include "gait/def.h"
#include "gait/watch/watch.h"
#include "legged/robot.h"

#define LARGEST 1e9 // of a length, a time or an angle, whose products must fit in a float

#define XY(v) &(v).x, &(v).y
#define RAMP_PARTS(g) HX_XYZ((g).goal), HX_XYZ((g).left), HX_XYZ((g).rate)
#define AVERAGE_PARTS(t) &(t).sum, &(t).time

// ---- Settings, which a def and a gait both have. Each takes two tags.

static hexa_status keep_style(hx_archive *archive, int tag, hexa_step_style *style) {
    HX_KEEP_INTEGER(archive, tag, style->swing, 0, HEXA_SWING_TRIANGLE);
    HX_KEEP(archive, tag + 1, HX_CHECKED_LATER, &style->swing_time, &style->lift,
            &style->max_stride, &style->dwell);
    hexa_step_style checked = *style; // the classic parameters allow a third of the least time
    checked.swing_time *= style->swing_time < 1 ? 4 : 1;
    return hx_check_step_style(&checked);
}

static hexa_status keep_table(hx_archive *archive, int tag, hexa_pattern_table *table,
                              int leg_count) {
    HX_KEEP(archive, tag, HX_CHECKED_LATER, &table->duty);
    hx_keep_real_array(archive, tag + 1, HX_CHECKED_LATER, table->lift_off, leg_count);
    return hx_check_pattern_table(table, leg_count);
}

static hexa_status keep_reflexes(hx_archive *archive, int tag, hexa_reflexes *reflexes) {
    HX_KEEP_FLAGS(archive, tag, &reflexes->enabled);
    HX_KEEP(archive, tag + 1, HX_CHECKED_LATER, &reflexes->probe_depth, &reflexes->probe_speed,
            &reflexes->stub_lift, &reflexes->max_lift, &reflexes->max_leveling,
            &reflexes->uphill_shift, &reflexes->response_time, &reflexes->give_ahead,
            &reflexes->give_aside);
    return hx_check_reflexes(reflexes);
}

static hexa_status keep_pose_limits(hx_archive *archive, int tag, hexa_pose_limits *limits) {
    HX_KEEP(archive, tag, HX_CHECKED_LATER, &limits->speed, &limits->acceleration,
            &limits->angular_speed, &limits->angular_acceleration);
    return hx_check_pose_limits(limits);
}

// ---- The def

static void keep_leg_def(hx_archive *archive, hexa_leg_def *leg) {
    leg->cookie = HX_COOKIE(*leg);
    HX_KEEP_INTEGER(archive, 1, leg->joint_count, HEXA_MIN_LEG_JOINTS, HEXA_MAX_LEG_JOINTS);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, HX_XYZ(leg->foot), &leg->foot_radius);
    for (int j = 0; j < leg->joint_count; j++) {
        hexa_leg_joint *joint = &leg->joints[j];
        HX_KEEP(archive, 3, HX_CHECKED_LATER, HX_XYZ(joint->anchor), HX_XYZ(joint->axis),
                &joint->lower, &joint->upper, &joint->max_speed, &joint->stand, &joint->ratio,
                &joint->offset);
        HX_KEEP_INTEGER(archive, 4, joint->leader, 0, leg->joint_count);
    }
}

hexa_status hx_keep_gait_def(hx_archive *archive, hexa_gait_def *def) {
    def->cookie = HX_COOKIE(*def);
    HX_KEEP_INTEGER(archive, 1, def->leg_count, 1, HEXA_MAX_LEGS);
    for (int leg = 0; leg < def->leg_count && hx_record_open(archive, 2, true); leg++) {
        keep_leg_def(archive, &def->legs[leg]);
        hx_record_close(archive);
    }
    HX_KEEP(archive, 3, HX_CHECKED_LATER, HX_XYZ(def->center_of_mass), &def->acceleration,
            &def->sit_depth);
    HX_KEEP_INTEGER(archive, 4, def->pattern, 0, HEXA_PATTERN_CUSTOM);
    HX_KEEP_FLAGS(archive, 5, &def->start_seated);
    HX_TRY(keep_table(archive, 6, &def->table, def->leg_count));
    HX_TRY(keep_style(archive, 8, &def->step));
    HX_TRY(keep_reflexes(archive, 10, &def->reflexes));
    return keep_pose_limits(archive, 12, &def->pose_limits);
}

// ---- The gait

// A bit-field has no address.
static void keep_foot_flags(hx_archive *archive, hx_foot *foot) {
    bool is[] = {foot->planted,    foot->lost,        foot->at_home,       foot->limited,
                 foot->lagging,    foot->square_path, foot->switch_opened, foot->touching,
                 foot->aim_locked, foot->obstructed,  foot->switch_trusted};
    HX_KEEP_FLAGS(archive, 5, &is[0], &is[1], &is[2], &is[3], &is[4], &is[5], &is[6], &is[7],
                  &is[8], &is[9], &is[10]);
    foot->planted = is[0];
    foot->lost = is[1];
    foot->at_home = is[2];
    foot->limited = is[3];
    foot->lagging = is[4];
    foot->square_path = is[5];
    foot->switch_opened = is[6];
    foot->touching = is[7];
    foot->aim_locked = is[8];
    foot->obstructed = is[9];
    foot->switch_trusted = is[10];
}

static void keep_foot(hx_archive *archive, hx_foot *foot, hx_leg *leg) {
    HX_KEEP(archive, 1, LARGEST, HX_XYZ(foot->place), HX_XYZ(foot->aim), &foot->phase,
            &foot->progress);
    HX_KEEP_FLOATS(archive, 2, LARGEST, HX_XYZ(foot->home), HX_XYZ(foot->foothold),
                   XY(foot->rolled), XY(foot->roll_rate), &foot->apex);
    hx_keep_float_array(archive, 3, HEXA_UNLIMITED, foot->inverse_reach, HX_BEARINGS);
    hx_keep_float_array(archive, 4, HEXA_UNLIMITED, foot->pace, HX_BEARINGS);
    keep_foot_flags(archive, foot);
    for (int j = 0; j < leg->joint_count; j++) {
        HX_KEEP(archive, 6, LARGEST, &leg->joints[j].angle);
        HX_KEEP_FLOATS(archive, 7, HX_FINITE, HX_XYZ(leg->joints[j].response));
    }
}

static hexa_status keep_gait_settings(hx_archive *archive, hexa_gait *gait) {
    HX_KEEP_INTEGER(archive, 1, gait->pattern, 0, HEXA_PATTERN_CUSTOM);
    HX_TRY(keep_table(archive, 2, &gait->table, gait->leg_count));
    HX_TRY(keep_style(archive, 4, &gait->style));
    HX_TRY(keep_style(archive, 6, &gait->own_style));
    HX_TRY(keep_reflexes(archive, 8, &gait->reflexes));
    return keep_pose_limits(archive, 10, &gait->pose_limits);
}

static hexa_status keep_travel(hx_archive *archive, hexa_gait *gait) {
    HX_KEEP(archive, 11, LARGEST, &gait->swing_time, &gait->duty, &gait->phase, &gait->strength,
            &gait->wanted_strength, HX_VELOCITY_PARTS(gait->velocity));
    HX_KEEP(archive, 12, HEXA_UNLIMITED, HX_VELOCITY_PARTS(gait->command), &gait->demand);
    HX_KEEP(archive, 13, HX_FAR, &gait->odometry.x, &gait->odometry.y, &gait->odometry.yaw);
    HX_KEEP_FLOATS(archive, 14, HEXA_UNLIMITED, &gait->climb_pace, &gait->max_sensitivity,
                   &gait->rest_margin);
    HX_KEEP_FLOATS(archive, 15, LARGEST, &gait->travel_share, XY(gait->unload_direction),
                   &gait->unload_time, HX_XYZ(gait->override_velocity), &gait->steer);
    HX_TRY(hx_check_within("duty", gait->duty, 0.25, 0.95));
    return hx_check_within("swing_time", gait->swing_time, gait->style.swing_time, LARGEST);
}

static void keep_posef(hx_archive *archive, int tag, hx_posef *pose) {
    HX_KEEP_FLOATS(archive, tag, LARGEST, HX_XYZ(pose->position), HX_WXYZ(pose->rotation));
    hx_vec3f v = hx_vector_partf(pose->rotation);
    double squared = (double)(pose->rotation.w * pose->rotation.w + hx_dotf(v, v));
    hx_archive_note(archive, hx_check_within("rotation", squared, 0.99, 1.01));
}

static void keep_posture(hx_archive *archive, hexa_gait *gait) {
    hx_pose_search *search = &gait->search;
    HX_KEEP_FLOATS(archive, 16, 1e15, HX_XYZ(gait->wanted_shift), RAMP_PARTS(gait->shift),
                   HX_XYZ(gait->manual_offset));
    HX_KEEP_FLOATS(archive, 17, 1e6, HX_XYZ(gait->wanted_turn), RAMP_PARTS(gait->turn));
    HX_KEEP_FLOATS(archive, 18, 1, &gait->pose_scale, &search->allowed, &search->scale);
    HX_KEEP_FLOATS(archive, 19, LARGEST, HX_XYZ(gait->up), &gait->extra_lift, HX_XYZ(gait->sway),
                   HX_XYZ(gait->sway_rate), HX_XYZ(gait->lean));
    keep_posef(archive, 20, &gait->reflex_pose);
    keep_posef(archive, 21, &gait->body);
    HX_KEEP_FLAGS(archive, 22, &search->under_way);
    HX_KEEP_INTEGER(archive, 23, search->leg, 0, gait->leg_count - search->under_way);
    HX_KEEP_INTEGER(archive, 24, search->halvings, 0, UINT8_MAX);
    HX_KEEP_INTEGER(archive, 25, gait->manual_leg, HX_NO_LEG, gait->leg_count - 1);
}

hexa_status hx_keep_gait(hx_archive *archive, hexa_gait *gait) {
    HX_TRY(keep_gait_settings(archive, gait));
    HX_TRY(keep_travel(archive, gait));
    keep_posture(archive, gait);
    HX_KEEP_FLAGS(archive, 26, &gait->overridden, &gait->bracing, &gait->probes_deep,
                  &gait->skipped_reflex, &gait->stepping, &gait->changing_pattern, &gait->classic,
                  &gait->sitting, &gait->rising, &gait->stumbling, &gait->has_sensed,
                  &gait->spreads_pose_search);
    for (int leg = 0; leg < gait->leg_count && hx_record_open(archive, 27, true); leg++) {
        keep_foot(archive, &gait->feet[leg], hx_gait_edit_leg(gait, leg));
        hx_record_close(archive);
    }
    return HEXA_OK;
}

// ---- The watch

static void keep_leg_watch(hx_archive *archive, hx_leg_watch *own, int joint_count) {
    HX_KEEP_FLOATS(archive, 1, HX_FINITE, AVERAGE_PARTS(own->closed_aloft),
                   AVERAGE_PARTS(own->closed_down), AVERAGE_PARTS(own->dip), &own->error,
                   &own->astray, &own->stray_angle, &own->touch_height, &own->usual_touch,
                   &own->touch_scatter);
    HX_KEEP_FLAGS(archive, 2, &own->stray_joint_moved, &own->was_planted, &own->was_trusted,
                  &own->has_touched);
    HX_KEEP_INTEGER(archive, 3, own->stray_joint, 0, joint_count - 1);
    uint8_t *const counts[] = {&own->strayed,     &own->sinkings,       &own->empty_probes,
                               &own->stuck_steps, &own->inverted_steps, &own->obstructed_steps,
                               &own->faults,      &own->touches};
    for (int i = 0; i < HX_COUNT_OF(counts); i++) {
        HX_KEEP_INTEGER(archive, 4 + i, *counts[i], 0, UINT8_MAX);
    }
}

static void keep_faults(hx_archive *archive, hexa_watch *watch, int leg_count) {
    HX_KEEP_INTEGER(archive, 10, watch->fault_count, 0, INT32_MAX);
    for (int i = 0;
         i < watch->fault_count && i < HEXA_MAX_FAULTS && hx_record_open(archive, 11, true); i++) {
        hexa_fault *fault = &watch->faults[i];
        HX_KEEP_INTEGER(archive, 1, fault->kind, 0, HEXA_FAULT_INVERTED_SWITCH);
        HX_KEEP_INTEGER(archive, 2, fault->leg, HX_NO_LEG, leg_count - 1);
        HX_KEEP(archive, 3, HX_FINITE, &fault->time);
        hx_record_close(archive);
    }
}

hexa_status hx_keep_watch(hx_archive *archive, hexa_watch *watch, const hexa_gait *gait) {
    HX_KEEP(archive, 1, HX_FAR, &watch->time, &watch->heading_offset);
    HX_KEEP(archive, 2, HEXA_UNLIMITED, HX_VELOCITY_PARTS(watch->approach));
    HX_KEEP_FLOATS(archive, 3, LARGEST, HX_XYZ(watch->usual_up), &watch->tipping_timer,
                   &watch->roughness, &watch->held_time, &watch->stage_time, &watch->rocking,
                   HX_XYZ(watch->retreat), &watch->backed);
    hx_keep_float_array(archive, 4, LARGEST, watch->lagging, gait->joint_count);
    HX_KEEP_FLAGS(archive, 5, &watch->started, &watch->cannot_walk, &watch->edge_confirmed,
                  &watch->lurched, &watch->has_heading);
    HX_KEEP_INTEGER(archive, 6, watch->faults_of_body, 0, UINT8_MAX);
    HX_KEEP_INTEGER(archive, 7, watch->edge, 0, HX_EDGE_WAITING);
    HX_KEEP_INTEGER(archive, 8, watch->scoutings, 0, UINT8_MAX);
    HX_KEEP_INTEGER(archive, 9, watch->slipped, 0, (1 << gait->leg_count) - 1);
    keep_faults(archive, watch, gait->leg_count);
    for (int leg = 0; leg < gait->leg_count && hx_record_open(archive, 12, true); leg++) {
        keep_leg_watch(archive, &watch->legs[leg], hx_gait_leg(gait, leg)->joint_count);
        hx_record_close(archive);
    }
    return HEXA_OK;
}

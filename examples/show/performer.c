#include "show/performer.h"

#include "common/report.h"
#include "show/script.h"

#define REFERENCE_LEG_LENGTH 0.205
#define HOLD 0.25      // s in a pose
#define VEER_PULSE 0.5 // s from one eased change of direction to the next

performer performer_make(hexa_gait_def *def, double leg_length) {
    double size = leg_length / REFERENCE_LEG_LENGTH;
    def->start_seated = true;
    def->sit_depth = SHOW_CROUCH * size;
    performer p = {.size = size, .limits = def->pose_limits, .classic = hexa_classic_default()};
    p.classic.step_velocity = SHOW_STEP_VELOCITY / sqrt(size);
    p.classic.step_height = SHOW_STEP_HEIGHT * size;
    return p;
}

bool performer_has_finished(const performer *p) {
    return show_cue(p->index) == NULL;
}

static hexa_status begin_pose(const performer *p, const cue *c) {
    hexa_pose_limits limits = p->limits;
    limits.speed *= c->brisk ? 2 : 1;
    limits.acceleration *= c->brisk ? 4 : 1;
    EXAMPLE_TRY(hexa_gait_set_pose_limits(p->gait, limits));
    return hexa_gait_set_pose(p->gait, cue_body_pose(c, p->size));
}

static hexa_status begin(performer *p, const cue *c) {
    switch (c->kind) {
    case CUE_RISE:
        return hexa_gait_stand(p->gait);
    case CUE_POSE:
        return begin_pose(p, c);
    case CUE_WALK:
        p->classic.step_amplitude = c->amplitude * p->size;
        p->classic.direction = 0;
        p->classic.rotation = c->rotation;
        break;
    default:
        break;
    }
    p->classic.strength = c->kind != CUE_STOP;
    return hexa_gait_set_classic(p->gait, &p->classic);
}

static hexa_status veer(performer *p, const cue *c) {
    double pulses = fmin(p->time, c->seconds) / VEER_PULSE;
    double part = pulses - floor(pulses);
    double eased = floor(pulses) + part * part * (3 - 2 * part);
    p->classic.direction = c->direction * HEXA_PI / 180 * eased * VEER_PULSE / c->seconds;
    return hexa_gait_set_classic(p->gait, &p->classic);
}

static void score_pose(performer *p, const cue *c, hexa_pose torso, const hexa_gait_state *state) {
    const hexa_vec3 up = {0, 0, 1};
    hexa_pose wanted = hexa_pose_mul(p->standing, cue_body_pose(c, p->size));
    hexa_quat miss = hexa_quat_mul(hexa_quat_invert(wanted.rotation), torso.rotation);
    hexa_vec3 gap = hexa_vec3_sub(torso.position, wanted.position);
    bool walking = p->classic.strength > 0;
    if (walking) {
        miss = hexa_quat_between(hexa_quat_unrotate(wanted.rotation, up),
                                 hexa_quat_unrotate(torso.rotation, up));
        gap.x = gap.y = 0;
    }
    pose_score *score = &p->scores[walking];
    score->count++;
    score->angle = fmax(score->angle, hexa_vec3_length(hexa_quat_to_vector(miss)));
    score->distance = fmax(score->distance, hexa_vec3_length(gap));
    p->scaled_poses += state->pose_scale < 1;
}

// The last stop lasts until every foot is home.
static bool is_over(const performer *p, const cue *c, const hexa_gait_state *state) {
    bool posing = c->kind == CUE_RISE || c->kind == CUE_POSE;
    bool settling = !show_cue(p->index + 1) && state->activity == HEXA_GAIT_WALKING;
    return p->time >= (posing ? HOLD : c->seconds) && !settling;
}

hexa_status performer_step(performer *p, hexa_pose torso, double seconds) {
    const cue *c = show_cue(p->index);
    if (!c) {
        return HEXA_OK;
    }
    if (!p->begun) {
        EXAMPLE_TRY(begin(p, c));
        p->begun = true;
    }
    hexa_gait_state state;
    EXAMPLE_TRY(hexa_gait_get_state(p->gait, &state));
    p->time += state.pose_arrived ? seconds / sqrt(p->size) : 0;
    if (c->kind == CUE_VEER) {
        EXAMPLE_TRY(veer(p, c));
    }
    if (is_over(p, c, &state)) {
        if (c->kind == CUE_POSE) {
            score_pose(p, c, torso, &state);
        }
        p->index++;
        p->begun = false;
        p->time = 0;
    }
    return HEXA_OK;
}

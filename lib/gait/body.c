// Moves the body for one tick: by reflex, toward its commanded pose, and along the ground. Each
// motion gets whatever room the earlier ones have left the planted legs.
#include "gait/limiter.h"

#define SAGS_A_CYCLE 1.85F
#define CREEP 0.05F // rad/s
#define STALLED_SHARE 0.02F
#define LEAST_STEP 1e-6F // of the feet's radius: less may be lost in a float's rounding

static float move_by_reflex(hexa_gait *gait, hx_limiter *limiter, hx_displacement step) {
    hx_posef *reflex_pose = &gait->reflex_pose;
    hx_vec3f arm = hx_subf(gait->body.position, reflex_pose->position);
    hx_displacement of_body = {hx_addf(step.shift, hx_crossf(step.turn, arm)), step.turn};
    float share = hx_limiter_allow(limiter, gait, of_body, 1);
    hx_quatf turn = hx_quat_from_turnf(hx_scalef(step.turn, share));
    reflex_pose->position = hx_add_scaledf(reflex_pose->position, step.shift, share);
    reflex_pose->rotation = hx_quat_normalizef(hx_quat_mulf(turn, reflex_pose->rotation));
    return share;
}

static void sway(hexa_gait *gait, hx_limiter *limiter, hx_vec3f step) {
    float share = move_by_reflex(gait, limiter, (hx_displacement){.shift = step});
    gait->sway = hx_add_scaledf(gait->sway, step, share);
    gait->sway_rate = hx_scalef(gait->sway_rate, share);
}

// Heads for the goal at the speed from which steps of `dt` can just stop there. Returns the step.
static hx_vec3f steer_ramp(hx_ramp *ramp, float speed, float acceleration, float dt) {
    float distance = hx_lengthf(ramp->left);
    float kick = acceleration * dt;
    float stoppable = sqrtf(kick * kick / 4 + 2 * acceleration * distance) - kick / 2;
    hx_vec3f at_once = hx_scalef(ramp->left, 1 / dt);
    hx_vec3f wanted = hx_limitf(at_once, hx_minf(speed, hx_maxf(stoppable, kick)));
    hx_vec3f change = hx_subf(wanted, ramp->rate);
    if (distance <= hx_minf(speed, kick) * dt && hx_lengthf(change) <= kick) {
        ramp->rate = at_once;
        return ramp->left;
    }
    ramp->rate = hx_addf(ramp->rate, hx_limitf(change, kick));
    return hx_scalef(ramp->rate, dt);
}

static void advance_ramp(hx_ramp *ramp, hx_vec3f step, float share) {
    ramp->left = hx_add_scaledf(ramp->left, step, -share);
    ramp->rate = hx_scalef(ramp->rate, share);
}

// No step is coming that could free a stalled pose, so the pose reached becomes the goal.
static void settle_for_pose(hexa_gait *gait) {
    hx_ramp *shift = &gait->shift;
    hx_ramp *turn = &gait->turn;
    float whole = hx_lengthf(shift->goal) + gait->radius * hx_lengthf(turn->goal);
    float left = hx_lengthf(shift->left) + gait->radius * hx_lengthf(turn->left);
    gait->pose_scale *= left < whole ? 1 - left / whole : 0;
    *shift = (hx_ramp){.goal = hx_ramp_value(shift)};
    *turn = (hx_ramp){.goal = hx_ramp_value(turn)};
}

// The turn that a small change of a rotation's vector makes: three terms of its Jacobian's series.
static hx_vec3f turn_of_change(hx_vec3f vector, hx_vec3f change) {
    hx_vec3f across = hx_crossf(vector, change);
    return hx_add_scaledf(hx_add_scaledf(change, across, 0.5F), hx_crossf(vector, across),
                          1.0F / 6);
}

static void move_pose(hexa_gait *gait, hx_limiter *limiter, float dt) {
    const hexa_pose_limits *limits = &gait->pose_limits;
    float acceleration = (float)limits->acceleration;
    float angular_acceleration = (float)limits->angular_acceleration;
    hx_vec3f shift = steer_ramp(&gait->shift, (float)limits->speed, acceleration, dt);
    hx_vec3f turn = steer_ramp(&gait->turn, (float)limits->angular_speed, angular_acceleration, dt);
    bool from_rest = hx_lengthf(gait->shift.rate) <= 2 * acceleration * dt &&
                     hx_lengthf(gait->turn.rate) <= 2 * angular_acceleration * dt;
    hx_quatf frame = gait->reflex_pose.rotation;
    hx_displacement motion = {hx_rotatef(frame, shift),
                              hx_rotatef(frame, turn_of_change(hx_ramp_value(&gait->turn), turn))};
    float share = hx_limiter_allow(limiter, gait, motion, 1);
    advance_ramp(&gait->shift, shift, share);
    advance_ramp(&gait->turn, turn, share);
    float made = share * (hx_lengthf(shift) / gait->radius + hx_lengthf(turn));
    bool stalled = share < STALLED_SHARE || (share < 1 && made < LEAST_STEP);
    if (from_rest && stalled && !gait->stepping) {
        settle_for_pose(gait);
    }
}

// The arc of a steady velocity: its chord points half way through the turn.
static hx_posef arc(hx_vec3f step) {
    float half = step.z / 2;
    hx_vec2f way = hx_directionf(half);
    float chord = half != 0 ? way.y / half : 1;
    return (hx_posef){
        {chord * (way.x * step.x - way.y * step.y), chord * (way.y * step.x + way.x * step.y), 0},
        {way.x, 0, 0, way.y}};
}

static void count_travel(hexa_odometry *odometry, hx_vec3f step, float turn) {
    hx_vec2 heading = hx_direction(odometry->yaw);
    hx_vec2f way = {(float)heading.x, (float)heading.y};
    odometry->x += (double)(way.x * step.x - way.y * step.y);
    odometry->y += (double)(way.y * step.x + way.x * step.y);
    odometry->yaw += (double)turn;
}

// Moves the body by up to `most` of a step (forward, left, anticlockwise), and returns the share
// made. The odometry leaves out `compensation`, since that only undoes sag.
static float advance(hexa_gait *gait, hx_limiter *limiter, hx_vec3f step, hx_vec3f compensation,
                     float most) {
    hx_vec3f whole = hx_addf(step, compensation);
    hx_vec2f shift = hx_velocity_at(whole, gait->body.position);
    hx_displacement motion = {{shift.x, shift.y, 0}, {0, 0, whole.z}};
    float share = hx_limiter_allow(limiter, gait, motion, most);
    hx_posef move = arc(hx_scalef(whole, share));
    hx_move_ground_frame(gait, &move);
    count_travel(&gait->odometry, hx_add_scaledf(move.position, compensation, -share),
                 step.z * share);
    return share;
}

// On a slope the body sags downhill each time that feet take its weight, nearly twice a cycle. This
// is the extra step that undoes that, and the watch's steering. It never shortens a step downhill.
static hx_vec3f find_sag_compensation(const hexa_gait *gait, hx_vec3f step, float dt) {
    float losses =
        SAGS_A_CYCLE * dt * (1 - (float)gait->duty) / ((float)gait->duty * (float)gait->swing_time);
    hx_vec3f uphill = {(float)gait->reflexes.give_ahead * gait->up.x * losses,
                       (float)gait->reflexes.give_aside * gait->up.y * losses, gait->steer * dt};
    hx_vec3f way = hx_normalizef((hx_vec3f){step.x, step.y, 0});
    return hx_add_scaledf(uphill, way, hx_maxf(-hx_dotf(uphill, way), 0));
}

// After the limiter has held the body back, it speeds up no faster than from a stop. Returns the
// angle turned.
static float travel(hexa_gait *gait, hx_limiter *limiter, float dt) {
    float acceleration = (float)gait->acceleration;
    if (gait->unload_time > 0) {
        float length = acceleration * hx_minf(gait->unload_time, (float)gait->swing_time / 2) * dt;
        advance(gait, limiter,
                (hx_vec3f){gait->unload_direction.x * length, gait->unload_direction.y * length, 0},
                (hx_vec3f){0, 0, 0}, 1);
        gait->travel_share = 0;
        return 0;
    }
    hx_vec3f step = hx_scalef(hx_narrow_velocity(&gait->velocity), dt);
    float most = 1;
    if (gait->travel_share < 1) {
        float length = sqrtf(step.x * step.x + step.y * step.y) + fabsf(step.z) * gait->radius;
        float gain = acceleration * dt * dt;
        most = gain < length ? hx_minf(1, gait->travel_share + gain / length) : 1;
    }
    hx_vec3f compensation = find_sag_compensation(gait, step, dt);
    gait->travel_share = advance(gait, limiter, step, compensation, most);
    return (step.z + compensation.z) * gait->travel_share;
}

// Two small turns as one, to second order (Baker-Campbell-Hausdorff).
static hx_vec3f turn_then(hx_vec3f first, hx_vec3f second) {
    return hx_add_scaledf(hx_addf(first, second), hx_crossf(second, first), 0.5F);
}

void hx_tick_take_body_pose(const hexa_gait *gait, hx_tick *tick) {
    tick->body = hx_widen_pose(&gait->body);
    tick->normal = hx_unrotatef(gait->body.rotation, (hx_vec3f){0, 0, 1});
}

// To save processor time, a standing robot makes its smallest corrections in every other tick only.
static bool skips_reflex(hexa_gait *gait, const hx_displacement *reflex, float dt) {
    gait->skipped_reflex =
        !gait->skipped_reflex && !gait->stepping &&
        hx_lengthf(reflex->turn) + hx_lengthf(reflex->shift) / gait->height < CREEP * dt;
    return gait->skipped_reflex;
}

HX_OWN_FRAME void hx_body_move(hexa_gait *gait, hx_tick *tick) {
    float dt = (float)tick->dt;
    hx_displacement reflex;
    bool reacting = hx_ground_reflex_step(gait, dt, &reflex) && !skips_reflex(gait, &reflex, dt);
    hx_vec3f sideways = {0, 0, 0};
    bool swaying = hx_sway_step(gait, dt, &sideways);
    bool posing = !hx_pose_arrived(gait);
    bool travelling = !hx_velocity_is_zero(gait->velocity) || gait->unload_time > 0;
    gait->rising = gait->rising && posing;
    gait->travel_share = travelling ? gait->travel_share : 1;
    tick->moved = swaying || reacting || posing || travelling;
    hx_limiter limiter;
    if (tick->moved) {
        hx_limiter_begin(&limiter, gait, dt);
    }
    if (swaying) {
        sway(gait, &limiter, sideways);
    }
    if (reacting) {
        move_by_reflex(gait, &limiter, reflex);
    }
    if (posing) {
        move_pose(gait, &limiter, dt);
    }
    float yaw = travelling ? travel(gait, &limiter, dt) : 0;
    if (swaying || reacting || posing) {
        hx_quatf before = gait->body.rotation;
        gait->body = hx_body_pose(gait);
        tick->spin = hx_unrotatef(before, hx_turn_betweenf(before, gait->body.rotation));
    }
    hx_tick_take_body_pose(gait, tick);
    tick->spin = turn_then(hx_scalef(tick->normal, yaw), tick->spin);
}

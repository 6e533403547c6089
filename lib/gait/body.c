// Moves the body for one tick: by reflex, to its pose, and along the ground, in that order of
// claim on what the planted legs have to give.
#include "gait/guard.h"

#define SINKINGS 1.85F
#define CREEP 0.05F // rad/s
#define STALLED_SHARE 0.02F
#define LEAST_STEP 1e-6F // of the feet's radius: less may be lost in a float's rounding

static float move_carriage(hexa_gait *gait, hx_guard *guard, hx_displacement step) {
    hx_posef *carriage = &gait->carriage;
    hx_vec3f arm = hx_subf(gait->body.position, carriage->position);
    hx_displacement of_body = {hx_addf(step.shift, hx_crossf(step.turn, arm)), step.turn};
    float share = hx_guard_allow(guard, gait, of_body, 1);
    hx_quatf turn = hx_quat_from_turnf(hx_scalef(step.turn, share));
    carriage->position = hx_add_scaledf(carriage->position, step.shift, share);
    carriage->rotation = hx_quat_normalizef(hx_quat_mulf(turn, carriage->rotation));
    return share;
}

static void sway(hexa_gait *gait, hx_guard *guard, hx_vec3f step) {
    float share = move_carriage(gait, guard, (hx_displacement){.shift = step});
    gait->sway = hx_add_scaledf(gait->sway, step, share);
    gait->sway_rate = hx_scalef(gait->sway_rate, share);
}

// Heads for the goal at the speed from which steps of `dt` can just stop there. Returns the step.
static hx_vec3f steer_glide(hx_glide *glide, float speed, float acceleration, float dt) {
    float distance = hx_lengthf(glide->left);
    float kick = acceleration * dt;
    float stoppable = sqrtf(kick * kick / 4 + 2 * acceleration * distance) - kick / 2;
    hx_vec3f at_once = hx_scalef(glide->left, 1 / dt);
    hx_vec3f wanted = hx_limitf(at_once, hx_minf(speed, hx_maxf(stoppable, kick)));
    hx_vec3f change = hx_subf(wanted, glide->rate);
    if (distance <= hx_minf(speed, kick) * dt && hx_lengthf(change) <= kick) {
        glide->rate = at_once;
        return glide->left;
    }
    glide->rate = hx_addf(glide->rate, hx_limitf(change, kick));
    return hx_scalef(glide->rate, dt);
}

static void advance_glide(hx_glide *glide, hx_vec3f step, float share) {
    glide->left = hx_add_scaledf(glide->left, step, -share);
    glide->rate = hx_scalef(glide->rate, share);
}

// With no step to come that could free it, a stalled pose is as near as the body gets.
static void settle_for_pose(hexa_gait *gait) {
    hx_glide *shift = &gait->shift;
    hx_glide *turn = &gait->turn;
    float whole = hx_lengthf(shift->goal) + gait->radius * hx_lengthf(turn->goal);
    float left = hx_lengthf(shift->left) + gait->radius * hx_lengthf(turn->left);
    gait->pose_scale *= left < whole ? 1 - left / whole : 0;
    *shift = (hx_glide){.goal = hx_glide_value(shift)};
    *turn = (hx_glide){.goal = hx_glide_value(turn)};
}

// The turn that a small change of a rotation's vector makes: three terms of its Jacobian's series.
static hx_vec3f turn_of_change(hx_vec3f vector, hx_vec3f change) {
    hx_vec3f across = hx_crossf(vector, change);
    return hx_add_scaledf(hx_add_scaledf(change, across, 0.5F), hx_crossf(vector, across),
                          1.0F / 6);
}

static void move_pose(hexa_gait *gait, hx_guard *guard, float dt) {
    const hexa_pose_limits *limits = &gait->pose_limits;
    float acceleration = (float)limits->acceleration;
    float angular_acceleration = (float)limits->angular_acceleration;
    hx_vec3f shift = steer_glide(&gait->shift, (float)limits->speed, acceleration, dt);
    hx_vec3f turn =
        steer_glide(&gait->turn, (float)limits->angular_speed, angular_acceleration, dt);
    bool from_rest = hx_lengthf(gait->shift.rate) <= 2 * acceleration * dt &&
                     hx_lengthf(gait->turn.rate) <= 2 * angular_acceleration * dt;
    hx_quatf frame = gait->carriage.rotation;
    hx_displacement motion = {hx_rotatef(frame, shift),
                              hx_rotatef(frame, turn_of_change(hx_glide_value(&gait->turn), turn))};
    float share = hx_guard_allow(guard, gait, motion, 1);
    advance_glide(&gait->shift, shift, share);
    advance_glide(&gait->turn, turn, share);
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

// Makes up to `most` of a step forward, to the left and anticlockwise. Returns the share made. The
// odometry leaves out `makeup`, which only undoes a loss.
static float advance(hexa_gait *gait, hx_guard *guard, hx_vec3f step, hx_vec3f makeup, float most) {
    hx_vec3f whole = hx_addf(step, makeup);
    hx_vec2f shift = hx_velocity_at(whole, gait->body.position);
    hx_displacement motion = {{shift.x, shift.y, 0}, {0, 0, whole.z}};
    float share = hx_guard_allow(guard, gait, motion, most);
    hx_posef move = arc(hx_scalef(whole, share));
    hx_move_ground_frame(gait, &move);
    count_travel(&gait->odometry, hx_add_scaledf(move.position, makeup, -share), step.z * share);
    return share;
}

// A foot lands unloaded, and the body sinks downhill as it takes the weight, nearly twice a cycle.
// What that adds to a step downhill is kept.
static hx_vec3f find_makeup(const hexa_gait *gait, hx_vec3f step, float dt) {
    float losses =
        SINKINGS * dt * (1 - (float)gait->duty) / ((float)gait->duty * (float)gait->swing_time);
    hx_vec3f uphill = {(float)gait->reflexes.give_ahead * gait->up.x * losses,
                       (float)gait->reflexes.give_aside * gait->up.y * losses, gait->steer * dt};
    hx_vec3f way = hx_normalizef((hx_vec3f){step.x, step.y, 0});
    return hx_add_scaledf(uphill, way, hx_maxf(-hx_dotf(uphill, way), 0));
}

// Once held back, it gathers speed again no faster than from a stop. Returns the turn.
static float travel(hexa_gait *gait, hx_guard *guard, float dt) {
    float acceleration = (float)gait->acceleration;
    if (gait->way_time > 0) {
        float length = acceleration * hx_minf(gait->way_time, (float)gait->swing_time / 2) * dt;
        advance(gait, guard, (hx_vec3f){gait->way_off.x * length, gait->way_off.y * length, 0},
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
    hx_vec3f makeup = find_makeup(gait, step, dt);
    gait->travel_share = advance(gait, guard, step, makeup, most);
    return (step.z + makeup.z) * gait->travel_share;
}

// Two small turns as one, to second order (Baker-Campbell-Hausdorff).
static hx_vec3f turn_then(hx_vec3f first, hx_vec3f second) {
    return hx_add_scaledf(hx_addf(first, second), hx_crossf(second, first), 0.5F);
}

void hx_body_describe(const hexa_gait *gait, hx_tick *tick) {
    tick->body = hx_widen_pose(&gait->body);
    tick->normal = hx_unrotatef(gait->body.rotation, (hx_vec3f){0, 0, 1});
}

// A standing robot answers a sensor's noise, or the last of a slope, in every other tick only.
static bool can_rest(hexa_gait *gait, const hx_displacement *reflex, float dt) {
    gait->rested = !gait->rested && !gait->stepping &&
                   hx_lengthf(reflex->turn) + hx_lengthf(reflex->shift) / gait->height < CREEP * dt;
    return gait->rested;
}

HX_OWN_FRAME void hx_body_move(hexa_gait *gait, hx_tick *tick) {
    float dt = (float)tick->dt;
    hx_displacement reflex;
    bool reacting = hx_ground_carriage_step(gait, dt, &reflex) && !can_rest(gait, &reflex, dt);
    hx_vec3f sideways = {0, 0, 0};
    bool swaying = hx_sway_step(gait, dt, &sideways);
    bool posing = !hx_pose_arrived(gait);
    bool travelling = !hx_velocity_is_zero(gait->velocity) || gait->way_time > 0;
    gait->rising = gait->rising && posing;
    gait->travel_share = travelling ? gait->travel_share : 1;
    tick->moved = swaying || reacting || posing || travelling;
    hx_guard guard;
    if (tick->moved) {
        hx_guard_begin(&guard, gait, dt);
    }
    if (swaying) {
        sway(gait, &guard, sideways);
    }
    if (reacting) {
        move_carriage(gait, &guard, reflex);
    }
    if (posing) {
        move_pose(gait, &guard, dt);
    }
    float yaw = travelling ? travel(gait, &guard, dt) : 0;
    if (swaying || reacting || posing) {
        hx_quatf before = gait->body.rotation;
        gait->body = hx_body_pose(gait);
        tick->spin = hx_unrotatef(before, hx_turn_betweenf(before, gait->body.rotation));
    }
    hx_body_describe(gait, tick);
    tick->spin = turn_then(hx_scalef(tick->normal, yaw), tick->spin);
}

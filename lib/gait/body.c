// Moves the body for one tick: by reflex, to its pose, and along the ground, in that order of
// claim on what the planted legs have to give.
#include "base/scalar.h"
#include "gait/guard.h"

#define STALLED_SHARE 0.02

static hx_motion motion_between(hexa_pose from, hexa_pose to) {
    hexa_quat turn = hexa_quat_mul(hexa_quat_invert(from.rotation), to.rotation);
    return (hx_motion){hexa_pose_unapply(from, to.position), {2 * turn.x, 2 * turn.y, 2 * turn.z}};
}

static hexa_vec3 blend(hexa_vec3 from, hexa_vec3 to, double share) {
    return hexa_vec3_add_scaled(from, hexa_vec3_sub(to, from), share);
}

// Asks the guard for the move to the pose that the state now describes. Makes it if it may.
static double try_pose(hexa_gait *gait, hx_guard *guard) {
    hexa_pose body = hx_body_pose(gait);
    double share = hx_guard_allow(guard, gait, motion_between(gait->body, body), 1);
    gait->body = body;
    return share;
}

static void move_carriage(hexa_gait *gait, hx_guard *guard, hexa_pose next) {
    hexa_pose before = gait->carriage;
    gait->carriage = next;
    double share = try_pose(gait, guard);
    if (share < 1) {
        hx_motion step = motion_between(before, next);
        hexa_vec3 half = hexa_vec3_scale(step.turn, share / 2);
        hexa_quat turn = hexa_quat_normalize((hexa_quat){1, half.x, half.y, half.z});
        gait->carriage =
            hexa_pose_mul(before, (hexa_pose){hexa_vec3_scale(step.shift, share), turn});
        gait->body = hx_body_pose(gait);
    }
}

static hexa_vec3 limit(hexa_vec3 v, double most) {
    double squared = hexa_vec3_dot(v, v);
    return squared > most * most ? hexa_vec3_scale(v, most / sqrt(squared)) : v;
}

// Heads for the goal at the speed from which steps of `dt` can just stop there.
static void glide_on(hx_glide *glide, double speed, double acceleration, double dt) {
    hexa_vec3 gap = hexa_vec3_sub(glide->goal, glide->value);
    double distance = hexa_vec3_length(gap);
    double kick = acceleration * dt;
    double stoppable = sqrt(kick * kick / 4 + 2 * acceleration * distance) - kick / 2;
    hexa_vec3 at_once = hexa_vec3_scale(gap, 1 / dt);
    hexa_vec3 wanted = limit(at_once, hx_min(speed, hx_max(stoppable, kick)));
    hexa_vec3 change = hexa_vec3_sub(wanted, glide->rate);
    if (distance <= hx_min(speed, kick) * dt && hexa_vec3_dot(change, change) <= kick * kick) {
        *glide = (hx_glide){glide->goal, at_once, glide->goal};
    } else {
        glide->rate = hexa_vec3_add(glide->rate, limit(change, kick));
        glide->value = hexa_vec3_add_scaled(glide->value, glide->rate, dt);
    }
}

static void hold_back(hx_glide *glide, hexa_vec3 before, double share) {
    glide->value = blend(before, glide->value, share);
    glide->rate = hexa_vec3_scale(glide->rate, share);
}

// With no step to come that could free it, a stalled pose is as near as the body gets.
static void settle_for_pose(hexa_gait *gait) {
    hx_glide *shift = &gait->shift;
    hx_glide *turn = &gait->turn;
    double whole = hexa_vec3_length(shift->goal) + gait->radius * hexa_vec3_length(turn->goal);
    double left = hexa_vec3_distance(shift->goal, shift->value) +
                  gait->radius * hexa_vec3_distance(turn->goal, turn->value);
    gait->pose_scale *= left < whole ? 1 - left / whole : 0;
    *shift = (hx_glide){.value = shift->value, .goal = shift->value};
    *turn = (hx_glide){.value = turn->value, .goal = turn->value};
}

static void move_pose(hexa_gait *gait, hx_guard *guard, double dt) {
    const hexa_pose_limits *limits = &gait->pose_limits;
    hexa_vec3 shift = gait->shift.value;
    hexa_vec3 turn = gait->turn.value;
    glide_on(&gait->shift, limits->speed, limits->acceleration, dt);
    glide_on(&gait->turn, limits->angular_speed, limits->angular_acceleration, dt);
    double share = try_pose(gait, guard);
    if (share < 1) {
        bool from_rest = hexa_vec3_length(gait->shift.rate) <= 2 * limits->acceleration * dt &&
                         hexa_vec3_length(gait->turn.rate) <= 2 * limits->angular_acceleration * dt;
        hold_back(&gait->shift, shift, share);
        hold_back(&gait->turn, turn, share);
        gait->body = hx_body_pose(gait);
        if (from_rest && share < STALLED_SHARE && !gait->stepping) {
            settle_for_pose(gait);
        }
    }
}

// The arc of a steady velocity: its chord points half way through the turn.
static hexa_pose arc(hexa_gait_velocity v, double time) {
    double half = v.wz * time / 2;
    double sine = sin(half);
    double cosine = cos(half);
    double chord = half != 0 ? time * (sine / half) : time;
    return (hexa_pose){
        {chord * (cosine * v.vx - sine * v.vy), chord * (sine * v.vx + cosine * v.vy), 0},
        {cosine, 0, 0, sine}};
}

static void count_travel(hexa_odometry *odometry, hexa_vec3 step, double turn) {
    double sine = sin(odometry->yaw);
    double cosine = cos(odometry->yaw);
    odometry->x += cosine * step.x - sine * step.y;
    odometry->y += sine * step.x + cosine * step.y;
    odometry->yaw += turn;
}

// Once held back, it gathers speed again no faster than from a stop. Returns the turn.
static double travel(hexa_gait *gait, hx_guard *guard, const hx_tick *tick) {
    hexa_gait_velocity step = hx_velocity_scale(gait->velocity, tick->dt);
    hx_vec2 shift = hx_velocity_at(step, guard->body.origin);
    hx_motion motion = {hx_frame_unrotate(&guard->body, (hexa_vec3){shift.x, shift.y, 0}),
                        hx_frame_unrotate(&guard->body, (hexa_vec3){0, 0, step.wz})};
    double most = 1;
    if (gait->travel_share < 1) {
        double length = sqrt(step.vx * step.vx + step.vy * step.vy) + fabs(step.wz) * gait->radius;
        most = hx_min(1, gait->travel_share + gait->acceleration * tick->dt * tick->dt / length);
    }
    gait->travel_share = hx_guard_allow(guard, gait, motion, most);
    hexa_pose move = arc(step, gait->travel_share);
    hx_move_ground_frame(gait, move);
    count_travel(&gait->odometry, move.position, step.wz * gait->travel_share);
    return step.wz * gait->travel_share;
}

// Two small turns as one, to second order (Baker-Campbell-Hausdorff).
static hexa_vec3 turn_then(hexa_vec3 first, hexa_vec3 second) {
    return hexa_vec3_add_scaled(hexa_vec3_add(first, second), hexa_vec3_cross(second, first), 0.5);
}

void hx_body_move(hexa_gait *gait, hx_tick *tick) {
    hexa_pose carriage;
    bool reacting = hx_ground_next_carriage(gait, tick->dt, &carriage);
    bool posing = !hx_pose_arrived(gait);
    bool travelling = !hx_velocity_is_zero(gait->velocity);
    gait->rising = gait->rising && posing;
    gait->travel_share = travelling ? gait->travel_share : 1;
    tick->moved = reacting || posing || travelling;
    double yaw = 0;
    if (tick->moved) {
        hx_guard guard;
        hx_guard_begin(&guard, gait, tick->dt);
        hexa_pose before = gait->body;
        if (reacting) {
            move_carriage(gait, &guard, carriage);
        }
        if (posing) {
            move_pose(gait, &guard, tick->dt);
        }
        tick->spin = motion_between(before, gait->body).turn;
        if (travelling) {
            yaw = travel(gait, &guard, tick);
        }
    }
    tick->body = hx_frame_from_pose(gait->body);
    tick->spin = turn_then(hexa_vec3_scale(hx_ground_normal(&tick->body), yaw), tick->spin);
}

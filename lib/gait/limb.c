// Turns a foot's place into its leg's angles.
#include "base/scalar.h"
#include "gait/state.h"

#define RELAX_RATE 3        // a swing time: how fast spare joints return to their standing angles
#define SLIP_TOLERANCE 1e-7 // m

static void read_angles(const hx_leg *leg, hx_posture *posture) {
    for (int j = 0; j < leg->joint_count; j++) {
        posture->angles[j] = leg->joints[j].angle;
    }
}

// Turns the joints toward `angles`, all slowed together if one must be. Returns whether they were.
static bool drive(hx_leg *leg, const double *angles, double dt) {
    double share = 1;
    bool slowed = false;
    for (int j = 0; j < leg->joint_count; j++) {
        double turn = fabs(angles[j] - leg->joints[j].angle);
        double most = leg->joints[j].max_speed * dt;
        if (turn > most) {
            share = hx_min(share, (1 - 1e-9) * most / turn);
            slowed = true;
        }
    }
    for (int j = 0; j < leg->joint_count; j++) {
        hx_leg_joint *joint = &leg->joints[j];
        double angle = slowed ? joint->angle + share * (angles[j] - joint->angle) : angles[j];
        joint->angle = hx_clamp(angle, joint->lower, joint->upper);
    }
    return slowed;
}

// How the joints answer to a motion of the point where the foot touches the ground.
static void respond(hx_leg *leg, const hx_posture *posture, hexa_vec3 normal,
                    hexa_vec3 *responses) {
    hx_leg_respond(leg, posture, hexa_vec3_add_scaled(posture->foot, normal, -leg->foot_radius),
                   responses);
    for (int j = 0; j < leg->joint_count; j++) {
        float *response = leg->joints[j].response;
        response[0] = (float)responses[j].x;
        response[1] = (float)responses[j].y;
        response[2] = (float)responses[j].z;
    }
}

// The last link's turn over the ground in this tick. Turns are small, so two terms of the tangent's
// and the arctangent's series take them to and from Rodrigues' vectors, which compose exactly.
static hexa_vec3 foot_spin(const hx_leg *leg, const hx_posture *posture, hexa_vec3 body_spin) {
    hexa_vec3 sum = hexa_vec3_scale(body_spin, 0.5);
    double scale = 1;
    for (int j = 0; j < leg->joint_count; j++) {
        double half = (posture->angles[j] - leg->joints[j].angle) / 2;
        hexa_vec3 turn =
            hexa_vec3_scale(posture->hinges[j].axis, half + half * half * half * (1.0 / 3));
        double next_scale = scale - hexa_vec3_dot(turn, sum);
        sum = hexa_vec3_add(hexa_vec3_add_scaled(sum, turn, scale), hexa_vec3_cross(turn, sum));
        scale = next_scale;
    }
    return hexa_vec3_scale(sum, (2 - hexa_vec3_dot(sum, sum) * (2.0 / 3)) / scale);
}

// A ball's centre moves by its radius times spin cross normal, and the spin depends on where the
// centre goes. The posture was solved for a guess, so one linear step closes the loop. Returns
// about how far such a step misses by, m.
static double roll(const hx_leg *leg, const hx_tick *tick, const hexa_vec3 *responses,
                   hexa_vec3 start, hx_posture *posture, hx_vec2 *rolled) {
    hexa_vec3 arm = hexa_vec3_scale(hx_ground_normal(&tick->body), leg->foot_radius);
    hexa_vec3 spin = foot_spin(leg, posture, tick->spin);
    hexa_vec3 centre = hexa_vec3_add(start, hexa_vec3_cross(spin, arm));
    hexa_vec3 slip = hexa_vec3_sub(centre, posture->foot);
    float squared = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        double turn = hexa_vec3_dot(responses[j], slip);
        posture->angles[j] += turn;
        spin = hexa_vec3_add_scaled(spin, posture->hinges[j].axis, turn);
        squared += (float)turn * (float)turn;
    }
    spin = hx_frame_rotate(&tick->body, spin);
    *rolled = (hx_vec2){leg->foot_radius * spin.y, -leg->foot_radius * spin.x};
    return (double)(squared * leg->size / 4);
}

// Finds the angles at which a planted foot has rolled without slipping. `rolled` comes in as a
// guess, and only a poor one, as when the foot has just landed, takes a second try.
static bool solve_rolling(hx_leg *leg, const hx_tick *tick, hexa_vec3 place, hx_posture *posture,
                          hx_vec2 *rolled) {
    hexa_vec3 start = hx_frame_unapply(&tick->body, place);
    for (int tries = 0; tries < 2; tries++) {
        hexa_vec3 guess = {place.x + rolled->x, place.y + rolled->y, place.z};
        bool reached = hx_leg_solve(leg, hx_frame_unapply(&tick->body, guess), posture);
        hexa_vec3 responses[HEXA_MAX_LEG_JOINTS];
        respond(leg, posture, hx_ground_normal(&tick->body), responses);
        if (!reached) {
            *rolled = (hx_vec2){0, 0};
            return false;
        }
        if (roll(leg, tick, responses, start, posture, rolled) < SLIP_TOLERANCE) {
            break;
        }
    }
    return true;
}

void hx_limb_hold(hexa_gait *gait, int index, const hx_tick *tick) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    float dt = (float)tick->dt;
    hx_vec2 rolled = {(double)(foot->roll_rate[0] * dt), (double)(foot->roll_rate[1] * dt)};
    hx_posture posture;
    read_angles(leg, &posture);
    bool reached = solve_rolling(leg, tick, foot->place, &posture, &rolled);
    foot->place.x += rolled.x;
    foot->place.y += rolled.y;
    foot->rolled = (hx_vec2){foot->rolled.x + rolled.x, foot->rolled.y + rolled.y};
    foot->roll_rate[0] = (float)rolled.x / dt;
    foot->roll_rate[1] = (float)rolled.y / dt;
    foot->lagging = drive(leg, posture.angles, tick->dt);
    foot->limited = foot->lagging || !reached;
}

void hx_limb_reach(hexa_gait *gait, int index, const hx_tick *tick, hx_posture *posture) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    read_angles(leg, posture);
    if (leg->joint_count > HEXA_MIN_LEG_JOINTS && !foot->lagging) {
        double share = hx_min(0.5, RELAX_RATE * tick->dt / gait->swing_time);
        for (int j = 0; j < leg->joint_count; j++) {
            posture->angles[j] += share * ((double)leg->joints[j].stand - posture->angles[j]);
        }
    }
    bool reached = hx_leg_solve(leg, hx_frame_unapply(&tick->body, foot->place), posture);
    foot->lagging = drive(leg, posture->angles, tick->dt);
    foot->limited = foot->lagging || !reached;
}

// A foot stands where it is, which a limit may have kept from where it was sent.
void hx_limb_plant(hexa_gait *gait, int index, const hx_frame *body, hx_posture *posture) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    if (foot->lagging) {
        read_angles(leg, posture);
        hx_leg_place(leg, posture);
    }
    hexa_vec3 responses[HEXA_MAX_LEG_JOINTS];
    respond(leg, posture, hx_ground_normal(body), responses);
    foot->place = hx_frame_apply(body, posture->foot);
    foot->roll_rate[0] = foot->roll_rate[1] = 0;
    foot->planted = true;
    foot->lagging = false;
    foot->limited = false;
}

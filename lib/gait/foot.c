// Turns a foot's place into its leg's angles.
#include "base/scalar.h"
#include "gait/state.h"

#define RELAX_RATE 3        // per swing time, at which spare joints return to their standing angles
#define LANDING_PLAY 0.002F // rad from a limit, to allow for errors in the limiter's forecast
#define SLIP_TOLERANCE 1e-7F // m

static void read_angles(const hx_leg *leg, hx_posture *posture) {
    for (int j = 0; j < leg->joint_count; j++) {
        posture->angles[j] = (float)leg->joints[j].angle;
    }
}

static void widen_angles(const hx_leg *leg, const hx_posture *posture, double *angles) {
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = (double)posture->angles[j];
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
static void respond(hx_leg *leg, const hx_posture *posture, const hx_tick *tick) {
    hx_vec3f contact = hx_add_scaledf(posture->foot, tick->normal, -leg->foot_radius);
    hx_vec3f responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, posture, contact, responses);
    for (int j = 0; j < leg->joint_count; j++) {
        leg->joints[j].response = responses[j];
    }
}

// The last link's turn over the ground in this tick. Turns are small, so two terms of the tangent's
// and the arctangent's series take them to and from Rodrigues' vectors, which compose exactly.
static hx_vec3f foot_spin(const hx_leg *leg, const hx_posture *posture, const double *angles,
                          hx_vec3f body_spin) {
    hx_vec3f sum = hx_scalef(body_spin, 0.5F);
    float scale = 1;
    for (int j = 0; j < leg->joint_count; j++) {
        float half = (float)(angles[j] - leg->joints[j].angle) / 2;
        hx_vec3f turn = hx_scalef(posture->hinges[j].axis, half + half * half * half * (1.0F / 3));
        float next_scale = scale - hx_dotf(turn, sum);
        sum = hx_addf(hx_add_scaledf(sum, turn, scale), hx_crossf(turn, sum));
        scale = next_scale;
    }
    return hx_scalef(sum, (2 - hx_dotf(sum, sum) * (2.0F / 3)) / scale);
}

// Corrects `angles` so that a round foot rolls without slipping: its centre must move by its radius
// times (spin x normal). The spin depends on where the centre goes, so the posture was solved for a
// guess, and one linear step corrects that. Returns an estimate of the slip that remains, m.
static float roll(const hexa_gait *gait, int index, const hx_tick *tick, const hx_posture *posture,
                  double *angles, hx_vec2f *rolled) {
    const hx_leg *leg = hx_gait_leg(gait, index);
    hexa_vec3 centre = hx_leg_locate(leg, angles, &tick->body);
    hx_vec3f back = hx_between(&centre, &gait->feet[index].place);
    hx_vec3f spin = foot_spin(leg, posture, angles, tick->spin);
    hx_vec3f slip = hx_add_scaledf(hx_unrotatef(gait->body.rotation, back),
                                   hx_crossf(spin, tick->normal), leg->foot_radius);
    float squared = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        float turn = hx_dotf(leg->joints[j].response, slip);
        angles[j] += (double)turn;
        spin = hx_add_scaledf(spin, posture->hinges[j].axis, turn);
        squared += turn * turn;
    }
    spin = hx_rotatef(gait->body.rotation, spin);
    *rolled = (hx_vec2f){leg->foot_radius * spin.y, -leg->foot_radius * spin.x};
    return squared * leg->size / 4;
}

// Finds the angles at which a planted foot has rolled without slipping. `rolled` comes in as a
// guess, and only a poor one, as when the foot has just landed, takes a second try.
static bool solve_rolling(hexa_gait *gait, int index, const hx_tick *tick, double *angles,
                          hx_vec2f *rolled) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_vec3f place = hx_narrow(&gait->feet[index].place);
    hx_posture posture;
    read_angles(leg, &posture);
    for (int tries = 0; tries < 2; tries++) {
        hx_vec3f guess = {place.x + rolled->x, place.y + rolled->y, place.z};
        bool reached = hx_leg_solve(leg, hx_unapplyf(&gait->body, guess), &posture);
        widen_angles(leg, &posture, angles);
        respond(leg, &posture, tick);
        if (!reached) {
            *rolled = (hx_vec2f){0, 0};
            return false;
        }
        if (roll(gait, index, tick, &posture, angles, rolled) < SLIP_TOLERANCE) {
            break;
        }
    }
    return true;
}

HX_OWN_FRAME void hx_foot_hold(hexa_gait *gait, int index, const hx_tick *tick) {
    hx_foot *foot = &gait->feet[index];
    float dt = (float)tick->dt;
    hx_vec2f rolled = {foot->roll_rate.x * dt, foot->roll_rate.y * dt};
    double angles[HEXA_MAX_LEG_JOINTS] = {0};
    bool reached = solve_rolling(gait, index, tick, angles, &rolled);
    hx_displace(&foot->place, (hx_vec3f){rolled.x, rolled.y, 0});
    foot->rolled = (hx_vec2f){foot->rolled.x + rolled.x, foot->rolled.y + rolled.y};
    foot->roll_rate = (hx_vec2f){rolled.x / dt, rolled.y / dt};
    foot->lagging = drive(hx_gait_edit_leg(gait, index), angles, tick->dt);
    foot->limited = foot->lagging || !reached;
}

static void keep_off_limits(const hx_leg *leg, hx_posture *posture) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_leg_joint *joint = &leg->joints[j];
        posture->angles[j] = hx_clampf(posture->angles[j], (float)joint->lower + LANDING_PLAY,
                                       (float)joint->upper - LANDING_PLAY);
    }
}

void hx_foot_reach(hexa_gait *gait, int index, const hx_tick *tick, hx_posture *posture) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    read_angles(leg, posture);
    if (leg->freedoms > 3 && !foot->lagging) {
        float share = hx_minf(0.5F, RELAX_RATE * (float)tick->dt / (float)gait->swing_time);
        for (int j = 0; j < leg->joint_count; j++) {
            posture->angles[j] += share * (leg->joints[j].stand - posture->angles[j]);
        }
    }
    bool reached = hx_leg_solve(leg, hx_unapplyf(&gait->body, hx_narrow(&foot->place)), posture);
    keep_off_limits(leg, posture);
    double angles[HEXA_MAX_LEG_JOINTS] = {0};
    widen_angles(leg, posture, angles);
    foot->lagging = drive(leg, angles, tick->dt);
    foot->limited = foot->lagging || !reached;
}

// The foot is planted where it really is. A joint's limit may have kept it from its target.
void hx_foot_plant(hexa_gait *gait, int index, const hx_tick *tick, hx_posture *posture) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    if (foot->lagging) {
        read_angles(leg, posture);
        hx_leg_place(leg, posture);
    }
    respond(leg, posture, tick);
    double angles[HEXA_MAX_LEG_JOINTS] = {0};
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = leg->joints[j].angle;
    }
    foot->place = hx_leg_locate(leg, angles, &tick->body);
    foot->roll_rate = (hx_vec2f){0, 0};
    foot->planted = true;
    foot->lagging = false;
    foot->limited = false;
}

#include "gait/reach.h"

#include "base/scalar.h"

#define ROOT_TWO 1.4142135623730951
#define FIRST_PROBE 0.125 // of the leg's size
#define PROBE_HALVINGS 5
#define SPACING_SHARE 0.46 // of the way to a neighbour's home that a foot may go
#define STRAIN_RATIO 12    // to the most that any joint has when standing
#define SPEED_SHARE 0.85   // of the joints' speed that a swing plans on

static hexa_vec3 bearing(int eighths) {
    static const double cosines[] = {1,  ROOT_TWO / 2,  0, -ROOT_TWO / 2,
                                     -1, -ROOT_TWO / 2, 0, ROOT_TWO / 2};
    return (hexa_vec3){cosines[eighths], cosines[(eighths + 6) % 8], 0};
}

static double strain(const hx_leg *leg, const hx_posture *posture) {
    hexa_vec3 responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, posture, posture->foot, responses);
    double most = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        most = hx_max(most, hexa_vec3_dot(responses[j], responses[j]));
    }
    return most;
}

bool hx_reaches(const hexa_gait *gait, const hx_leg *leg, hexa_vec3 target, double margin,
                hx_posture *posture) {
    bool fits = hx_leg_solve(leg, target, posture);
    for (int j = 0; j < leg->joint_count && fits; j++) {
        const hx_leg_joint *joint = &leg->joints[j];
        double stand = (double)joint->stand;
        double angle = posture->angles[j];
        bool clear = angle >= joint->lower + margin && angle <= joint->upper - margin;
        fits = clear || fabs(angle - stand) < 1e-6 ||
               (angle < joint->lower + margin ? angle > stand : angle < stand);
    }
    return fits && strain(leg, posture) < gait->max_strain;
}

hx_posture hx_standing_posture(const hx_leg *leg) {
    hx_posture posture = {0};
    for (int j = 0; j < leg->joint_count; j++) {
        posture.angles[j] = (double)leg->joints[j].stand;
    }
    return posture;
}

static hexa_vec3 home_in_body(const hexa_gait *gait, int leg) {
    hexa_vec3 home = gait->feet[leg].home;
    return (hexa_vec3){home.x, home.y, home.z - gait->height};
}

static hx_posture home_posture(const hexa_gait *gait, int leg) {
    hx_posture posture = hx_standing_posture(hx_gait_leg(gait, leg));
    hx_leg_solve(hx_gait_leg(gait, leg), home_in_body(gait, leg), &posture);
    return posture;
}

// Walks the foot out, so that what it finds is reached without a jump.
static double measure_reach(const hexa_gait *gait, const hx_leg *leg, hx_posture posture,
                            hexa_vec3 way) {
    hexa_vec3 home = posture.foot;
    double size = (double)leg->size;
    double reach = 1e-6 * size;
    double probe = FIRST_PROBE * size;
    for (int halvings = 0; halvings <= PROBE_HALVINGS && reach < size / 2;) {
        hx_posture trial = posture;
        hexa_vec3 target = hexa_vec3_add_scaled(home, way, reach + probe);
        bool reached = hx_reaches(gait, leg, target, HX_LIMIT_MARGIN, &trial);
        if (reached) {
            posture = trial;
            reach += probe;
        }
        if (!reached || halvings > 0) {
            probe /= 2;
            halvings++;
        }
    }
    return reach;
}

void hx_measure_tightness(const hexa_gait *gait, int leg, float tightness[2 * HX_BEARINGS]) {
    hx_posture posture = home_posture(gait, leg);
    for (int k = 0; k < 2 * HX_BEARINGS; k++) {
        tightness[k] =
            (float)(1 / measure_reach(gait, hx_gait_leg(gait, leg), posture, bearing(k)));
    }
}

// `v` is so much of the axis and so much of the diagonal that it lies between.
double hx_gauge(const float *by_bearing, int count, hx_vec2 v) {
    double x = fabs(v.x);
    double y = fabs(v.y);
    int axis = x > y ? (v.x > 0 ? 0 : 4) : (v.y > 0 ? 2 : 6);
    int diagonal = v.y > 0 ? (v.x > 0 ? 1 : 3) : (v.x > 0 ? 7 : 5);
    return fabs(x - y) * (double)by_bearing[axis % count] +
           ROOT_TWO * hx_min(x, y) * (double)by_bearing[diagonal % count];
}

static double pace_along(const hx_leg *leg, const hexa_vec3 *responses, hexa_vec3 way) {
    double pace = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        pace = hx_max(pace, fabs(hexa_vec3_dot(responses[j], way)) / leg->joints[j].max_speed);
    }
    return pace;
}

// Two feet that come toward each other must not meet.
static double crowding(const hexa_gait *gait, int leg, hexa_vec3 way) {
    double most = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        hexa_vec3 gap = hexa_vec3_sub(gait->feet[i].home, gait->feet[leg].home);
        if (i != leg && !gait->feet[i].lost) {
            most = hx_max(most, fabs(hexa_vec3_dot(gap, way)) / hexa_vec3_dot(gap, gap));
        }
    }
    return most / SPACING_SHARE;
}

static void survey_leg(hexa_gait *gait, int index) {
    const hx_leg *leg = hx_gait_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    hx_posture posture = home_posture(gait, index);
    hexa_vec3 responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, &posture, posture.foot, responses);
    gait->climb_pace = hx_max(gait->climb_pace, pace_along(leg, responses, (hexa_vec3){0, 0, 1}));

    float tightness[2 * HX_BEARINGS];
    hx_measure_tightness(gait, index, tightness);
    for (int k = 0; k < HX_BEARINGS; k++) {
        double both_ways = hx_max((double)tightness[k], (double)tightness[k + HX_BEARINGS]);
        foot->tightness[k] = (float)hx_max(both_ways, crowding(gait, index, bearing(k)));
        foot->pace[k] = (float)pace_along(leg, responses, bearing(k));
    }
}

void hx_survey(hexa_gait *gait) {
    gait->climb_pace = 0;
    gait->max_strain = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_leg *leg = hx_gait_leg(gait, i);
        hx_posture posture = hx_standing_posture(leg);
        hx_leg_place(leg, &posture);
        gait->max_strain = hx_max(gait->max_strain, STRAIN_RATIO * strain(leg, &posture));
    }
    for (int i = 0; i < gait->leg_count; i++) {
        if (!gait->feet[i].lost) {
            survey_leg(gait, i);
        }
    }
}

// A swing's peak speed over its mean. A smoothstep's is 3/2.
static double peak_ratio(const hexa_step_style *style) {
    return style->swing == HEXA_SWING_SMOOTH ? 1.5 : 1;
}

// The fastest that a foot moves under the body, over the body's speed.
static double swing_speed_ratio(const hexa_step_style *style, double duty) {
    double moving = style->swing == HEXA_SWING_SMOOTH ? 1 - 2 * style->dwell : 1;
    return hx_max(1, peak_ratio(style) / ((1 - duty) * moving) - 1);
}

double hx_demand(const hexa_gait *gait, hexa_gait_velocity velocity) {
    double duty = hx_max(gait->duty, gait->table.duty);
    double stance_time = gait->swing_time * duty / (1 - duty);
    double fastest = 0; // squared
    double tightness = 0;
    double pace = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (!foot->lost) {
            hx_vec2 v = hx_velocity_at(velocity, foot->home);
            fastest = hx_max(fastest, v.x * v.x + v.y * v.y);
            tightness = hx_max(tightness, hx_gauge(foot->tightness, HX_BEARINGS, v));
            pace = hx_max(pace, hx_gauge(foot->pace, HX_BEARINGS, v));
        }
    }
    double of_stride = sqrt(fastest) * stance_time / gait->style.max_stride;
    double of_reach = tightness * (stance_time / 2 + HX_BRAKING_SHARE * gait->swing_time);
    double of_speed = pace * swing_speed_ratio(&gait->style, duty) / SPEED_SHARE;
    return hx_max(of_stride, hx_max(of_reach, of_speed));
}

void hx_retime(hexa_gait *gait) {
    double climb_time = gait->style.lift * gait->climb_pace * peak_ratio(&gait->style);
    gait->swing_time = hx_max(gait->style.swing_time, 2 * climb_time / SPEED_SHARE);
    gait->demand = hx_demand(gait, gait->command);
}

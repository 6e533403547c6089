#include "gait/reach.h"

#include <float.h>

#include "base/scalar.h"

#define ROOT_TWO 1.41421356F
#define FIRST_PROBE 0.125F // of the leg's size
#define PROBE_HALVINGS 5
#define SPACING_SHARE 0.46F  // of the way to a neighbour's home that a foot may go
#define STANDING_PLAY 1e-5F  // rad: a joint may always stand, however near its limit
#define SENSITIVITY_RATIO 12 // to the most that any joint has when standing
#define SPEED_SHARE 0.85F    // of the joints' speed that a swing plans on

static hx_vec3f bearing(int eighths) {
    static const float cosines[] = {1,  ROOT_TWO / 2,  0, -ROOT_TWO / 2,
                                    -1, -ROOT_TWO / 2, 0, ROOT_TWO / 2};
    return (hx_vec3f){cosines[eighths], cosines[(eighths + 6) % 8], 0};
}

static float sensitivity(const hx_leg *leg, const hx_posture *posture) {
    hx_vec3f responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, posture, posture->foot, responses);
    float most = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        most = hx_maxf(most, hx_dotf(responses[j], responses[j]));
    }
    return most;
}

bool hx_reaches(const hexa_gait *gait, const hx_leg *leg, hx_vec3f target, float margin,
                hx_posture *posture) {
    bool fits = hx_leg_solve(leg, target, posture);
    for (int j = 0; j < leg->joint_count && fits; j++) {
        const hx_leg_joint *joint = &leg->joints[j];
        float lower = hx_minf((float)joint->lower + margin, joint->stand - STANDING_PLAY);
        float upper = hx_maxf((float)joint->upper - margin, joint->stand + STANDING_PLAY);
        fits = posture->angles[j] >= lower && posture->angles[j] <= upper;
    }
    return fits && sensitivity(leg, posture) < gait->max_sensitivity;
}

static hx_vec3f home_in_body(const hexa_gait *gait, int leg) {
    hx_vec3f home = gait->feet[leg].home;
    return (hx_vec3f){home.x, home.y, home.z - gait->height};
}

static hx_posture home_posture(const hexa_gait *gait, int leg) {
    hx_posture posture;
    hx_posture_stand(hx_gait_leg(gait, leg), &posture);
    hx_leg_solve(hx_gait_leg(gait, leg), home_in_body(gait, leg), &posture);
    return posture;
}

// Moves the foot outward in short steps, so that the whole way to the result is reachable.
static float measure_reach(const hexa_gait *gait, const hx_leg *leg, hx_posture posture,
                           hx_vec3f way) {
    hx_vec3f home = posture.foot;
    float size = leg->size;
    float reach = 1e-6F * size;
    float probe = FIRST_PROBE * size;
    for (int halvings = 0; halvings <= PROBE_HALVINGS && reach < size / 2;) {
        hx_posture trial = posture;
        hx_vec3f target = hx_add_scaledf(home, way, reach + probe);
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

void hx_measure_inverse_reach(const hexa_gait *gait, int leg,
                              float inverse_reach[2 * HX_BEARINGS]) {
    hx_posture posture = home_posture(gait, leg);
    for (int k = 0; k < 2 * HX_BEARINGS; k++) {
        inverse_reach[k] = 1 / measure_reach(gait, hx_gait_leg(gait, leg), posture, bearing(k));
    }
}

// Splits `v` between the axis and the diagonal on either side of it, and adds up their values.
float hx_interpolate_bearings(const float *by_bearing, int count, hx_vec2f v) {
    float x = fabsf(v.x);
    float y = fabsf(v.y);
    int axis = x > y ? (v.x > 0 ? 0 : 4) : (v.y > 0 ? 2 : 6);
    int diagonal = v.y > 0 ? (v.x > 0 ? 1 : 3) : (v.x > 0 ? 7 : 5);
    return fabsf(x - y) * by_bearing[axis % count] +
           ROOT_TWO * hx_minf(x, y) * by_bearing[diagonal % count];
}

static float pace_along(const hx_leg *leg, const hx_vec3f *responses, hx_vec3f way) {
    float pace = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        pace = hx_maxf(pace, fabsf(hx_dotf(responses[j], way)) / (float)leg->joints[j].max_speed);
    }
    return pace;
}

// Two feet that come toward each other must not meet.
static float crowding(const hexa_gait *gait, int leg, hx_vec3f way) {
    float most = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        hx_vec3f gap = hx_subf(gait->feet[i].home, gait->feet[leg].home);
        if (i != leg && !gait->feet[i].lost) {
            most = hx_maxf(most, fabsf(hx_dotf(gap, way)) / hx_dotf(gap, gap));
        }
    }
    return most / SPACING_SHARE;
}

static void measure_leg(hexa_gait *gait, int index) {
    const hx_leg *leg = hx_gait_leg(gait, index);
    hx_foot *foot = &gait->feet[index];
    hx_posture posture = home_posture(gait, index);
    hx_vec3f responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, &posture, posture.foot, responses);
    gait->climb_pace = hx_maxf(gait->climb_pace, pace_along(leg, responses, (hx_vec3f){0, 0, 1}));

    float inverse_reach[2 * HX_BEARINGS];
    hx_measure_inverse_reach(gait, index, inverse_reach);
    for (int k = 0; k < HX_BEARINGS; k++) {
        float both_ways = hx_maxf(inverse_reach[k], inverse_reach[k + HX_BEARINGS]);
        foot->inverse_reach[k] = hx_maxf(both_ways, crowding(gait, index, bearing(k)));
        foot->pace[k] = pace_along(leg, responses, bearing(k));
    }
}

void hx_measure_legs(hexa_gait *gait) {
    gait->climb_pace = 0;
    gait->max_sensitivity = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_leg *leg = hx_gait_leg(gait, i);
        hx_posture posture;
        hx_posture_stand(leg, &posture);
        hx_leg_place(leg, &posture);
        gait->max_sensitivity =
            hx_maxf(gait->max_sensitivity, SENSITIVITY_RATIO * sensitivity(leg, &posture));
    }
    for (int i = 0; i < gait->leg_count; i++) {
        if (!gait->feet[i].lost) {
            measure_leg(gait, i);
        }
    }
}

// A swing's peak speed over its mean. A smoothstep's is 3/2.
static float peak_ratio(const hexa_step_style *style) {
    return style->swing == HEXA_SWING_SMOOTH ? 1.5F : 1;
}

// The fastest that a foot moves under the body, over the body's speed.
static float swing_speed_ratio(const hexa_step_style *style, float duty) {
    float moving = style->swing == HEXA_SWING_SMOOTH ? 1 - 2 * (float)style->dwell : 1;
    return hx_maxf(1, peak_ratio(style) / ((1 - duty) * moving) - 1);
}

static float find_demand(const hexa_gait *gait, hx_vec3f velocity) {
    float duty = hx_maxf((float)gait->duty, (float)gait->table.duty);
    float swing_time = (float)gait->swing_time;
    float stance_time = swing_time * duty / (1 - duty);
    float fastest = 0; // squared
    float inverse_reach = 0;
    float pace = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (!foot->lost) {
            hx_vec2f v = hx_velocity_at(velocity, foot->home);
            fastest = hx_maxf(fastest, v.x * v.x + v.y * v.y);
            inverse_reach = hx_maxf(inverse_reach,
                                    hx_interpolate_bearings(foot->inverse_reach, HX_BEARINGS, v));
            pace = hx_maxf(pace, hx_interpolate_bearings(foot->pace, HX_BEARINGS, v));
        }
    }
    float of_stride = sqrtf(fastest) * stance_time / (float)gait->style.max_stride;
    float of_reach = inverse_reach * (stance_time / 2 + HX_BRAKING_SHARE * swing_time);
    float of_speed = pace * swing_speed_ratio(&gait->style, duty) / SPEED_SHARE;
    return hx_maxf(of_stride, hx_maxf(of_reach, of_speed));
}

// Demand is proportional to speed, so the velocity is first scaled into a float's range.
double hx_demand(const hexa_gait *gait, hexa_gait_velocity velocity) {
    double size = fabs(velocity.vx) + fabs(velocity.vy) + fabs(velocity.wz);
    if (size < DBL_MIN) {
        return 0;
    }
    hexa_gait_velocity unit = hx_velocity_scale(velocity, 1 / size);
    return size * (double)find_demand(gait, hx_narrow_velocity(&unit));
}

void hx_retime(hexa_gait *gait) {
    float climb_time = (float)gait->style.lift * gait->climb_pace * peak_ratio(&gait->style);
    gait->swing_time = hx_max(gait->style.swing_time, (double)(2 * climb_time / SPEED_SHARE));
    gait->demand = hx_demand(gait, gait->command);
}

// A gait's state, and the stages of its tick.
//
// Feet are kept in the ground frame. When the robot travels, that frame makes an exact rigid
// motion and every foot is carried the opposite way, so a planted foot cannot slip.
#ifndef HEXA_GAIT_STATE_H
#define HEXA_GAIT_STATE_H

#include <hexa/gait.h>

#include "gait/leg.h"
#include "gait/support.h"

// Forward, forward left, left and back left. A stride runs both ways, so these cover the circle.
#define HX_BEARINGS 4

#define HX_NO_LEG (-1)

typedef struct hx_foot {
    hexa_vec3 place; // of its centre
    hexa_vec3 aim;   // where it will land
    double phase;    // cycles since it was due to lift; due again at 1
    double progress; // of its swing, 0 to 1
    hx_vec3f home;
    hx_vec3f foothold; // where it last stood, while in the air
    hx_vec2f rolled;   // the part of `place` that is due to rolling

    float inverse_reach[HX_BEARINGS]; // 1 / the distance that it reaches both ways from home, 1/m
    float pace[HX_BEARINGS]; // the least time that its joints need to move it, by bearing, s/m
    hx_vec2f roll_rate;      // in the last tick, m/s
    float apex;              // of this swing, above home, m
    uint16_t leg_offset;     // from the gait to its hx_leg, bytes

    bool planted : 1;
    bool lost : 1;
    bool at_home : 1;       // its last step was aimed there, and the body has not travelled since
    bool limited : 1;       // it missed `place`
    bool lagging : 1;       // for want of joint speed
    bool square_path : 1;   // this swing goes straight up, across and down, as rough ground needs
    bool switch_opened : 1; // its switch has opened in this swing
    bool touching : 1;
    bool aim_locked : 1;     // a watch has chosen where this swing ends
    bool obstructed : 1;     // in this swing it met something that it could not rise over
    bool switch_trusted : 1; // its switch has changed since it last seemed stuck
} hx_foot;

// A value that moves toward a goal, within a speed and an acceleration. It stores the distance that
// is `left`, so that floats lose no precision as it arrives.
typedef struct hx_ramp {
    hx_vec3f goal, left, rate;
} hx_ramp;

// A small motion over the ground: of the body's origin, and about it.
typedef struct hx_displacement {
    hx_vec3f shift, turn;
} hx_displacement;

// A search for the greatest share of a pose that every leg allows.
typedef struct hx_pose_search {
    float allowed, scale; // the ends of a bisection; the second is the answer so far
    uint8_t leg;
    uint8_t halvings; // that are left for that leg
    bool under_way;
} hx_pose_search;

struct hexa_gait {
    int leg_count;
    int joint_count;
    hx_vec3f center_of_mass;
    float height;          // of the standing body above the ground
    float radius;          // the mean of the feet's homes from the middle
    float climb_pace;      // the least time that the slowest leg needs to lift its foot, s/m
    float max_sensitivity; // the most that a joint may turn per metre of its foot, squared

    hexa_step_style style; // in force
    hexa_step_style
        own_style;     // the def's, which the classic parameters replace while they are in force
    double swing_time; // the style's, or what the joints need

    hexa_pattern pattern;
    float rest_margin; // the least in a cycle with the feet at home
    hexa_pattern_table table;
    double duty; // on its way to the table's
    double phase;

    double acceleration;
    hexa_gait_velocity command;
    double demand; // the command over the most that the legs allow in its direction
    double strength, wanted_strength; // multiply the command; 1 but for the classic parameters
    hexa_gait_velocity velocity;      // on its way to the command
    float travel_share;               // of that velocity, which the planted legs allowed
    hx_vec2f unload_direction; // in which the body shifts its weight off a foot that is due to lift
    float unload_time;         // for which it has done so, s
    hexa_odometry odometry;

    hexa_pose_limits pose_limits;
    float sit_depth;
    hx_vec3f wanted_shift, wanted_turn; // the commanded pose; a turn is an axis times an angle
    float pose_scale;
    hx_pose_search search;
    hx_ramp shift, turn;

    hexa_reflexes reflexes;
    hx_vec3f up;
    float extra_lift;     // learnt from stubs and uneven landings
    hx_posef reflex_pose; // where the reflexes hold the body, before its commanded pose
    hx_posef body;
    hx_vec3f sway,
        sway_rate;          // the part of `reflex_pose` that unloads the next leg to lift
    hx_vec3f manual_offset; // of the manual leg's foot, from its home

    // What a watch imposes.
    hx_vec3f override_velocity; // a velocity in place of the command, while `overridden`
    float steer;                // an extra turn, which the odometry leaves out, rad/s
    hx_vec3f lean;              // of the body from where the reflexes would hold it, m
    bool overridden;
    bool bracing;     // a foot in the air lands on whatever it touches
    bool probes_deep; // a foot probes downward with no limit, until the watch calls it back

    int8_t manual_leg;        // that hexa_gait_lift_leg() steers, or HX_NO_LEG
    bool spreads_pose_search; // over several ticks, so that no one tick runs long
    bool skipped_reflex;      // in the last tick
    bool stepping;
    bool changing_pattern;
    bool classic;
    bool sitting;
    bool rising;
    bool stumbling;  // it has lost a leg and not yet found its new timing
    bool has_sensed; // until then the ground is flat and level

    hx_foot feet[]; // and after them the legs
};

// What the stages of one tick share.
typedef struct hx_tick {
    double dt;
    const bool *contacts;     // or null
    const hx_quatf *attitude; // or null
    hexa_pose body;           // the gait's, exactly, once it has moved
    hx_vec3f spin;            // its turn over the ground in this tick, in its own frame
    hx_vec3f normal;          // of the ground, in the same frame
    bool moved;
} hx_tick;

static inline const hx_leg *hx_gait_leg(const hexa_gait *gait, int leg) {
    return (const void *)((const char *)gait + gait->feet[leg].leg_offset);
}

static inline hx_leg *hx_gait_edit_leg(hexa_gait *gait, int leg) {
    return (void *)((char *)gait + gait->feet[leg].leg_offset);
}

// A lost or manually lifted leg stays off the ground, and moves with the body.
static inline bool hx_is_raised(const hexa_gait *gait, int leg) {
    return gait->feet[leg].lost ||
           (leg == gait->manual_leg && !gait->feet[leg].planted && !gait->stepping);
}

HX_BULKY double hx_cycle_time(const hexa_gait *gait) {
    return gait->swing_time / (1 - gait->duty);
}

static inline hx_vec3f hx_ramp_value(const hx_ramp *ramp) {
    return hx_subf(ramp->goal, ramp->left);
}

// Forward, to the left and anticlockwise, as x, y and z.
static inline hx_vec3f hx_narrow_velocity(const hexa_gait_velocity *v) {
    return (hx_vec3f){(float)v->vx, (float)v->vy, (float)v->wz};
}

// How fast the ground frame carries a point of it, at such a velocity.
static inline hx_vec2f hx_velocity_at(hx_vec3f v, hx_vec3f point) {
    return (hx_vec2f){v.x - v.z * point.y, v.y + v.z * point.x};
}

static inline hexa_gait_velocity hx_velocity_scale(hexa_gait_velocity v, double scale) {
    return (hexa_gait_velocity){v.vx * scale, v.vy * scale, v.wz * scale};
}

static inline bool hx_velocity_is_zero(hexa_gait_velocity v) {
    return v.vx == 0 && v.vy == 0 && v.wz == 0;
}

// gait.c: hexa_gait_init(), and `seated` whatever the def says.
hexa_status hx_gait_init(void *buffer, size_t size, const hexa_gait_def *def, bool seated,
                         hexa_gait **gait);

// balance.c. Sets of legs are bits.
unsigned hx_planted_legs(const hexa_gait *gait);
unsigned hx_working_legs(const hexa_gait *gait);
hx_vec2f hx_project_down(const hexa_gait *gait, hx_vec3f point); // onto the ground, along gravity
void hx_find_support(const hexa_gait *gait, unsigned legs, hx_support_polygon *support);
float hx_margin_on(const hexa_gait *gait, unsigned legs);

void hx_plan_homes(const hexa_gait *gait, hx_vec2f *homes); // from the standing weight
hexa_status hx_check_balance(float rest_margin);

// travel.c
void hx_travel_accelerate(hexa_gait *gait, double dt);
void hx_move_ground_frame(hexa_gait *gait, const hx_posef *move);

// pose.c
void hx_pose_fit(hexa_gait *gait);
void hx_pose_search_step(hexa_gait *gait); // one inverse kinematics solution
bool hx_pose_arrived(const hexa_gait *gait);
hx_posef hx_own_pose(const hexa_gait *gait); // relative to `reflex_pose`
hx_posef hx_body_pose(const hexa_gait *gait);

// ground.c
void hx_ground_sense(hexa_gait *gait, const hx_tick *tick);
bool hx_ground_reflex_step(const hexa_gait *gait, float dt, hx_displacement *step);

// sway.c: false if the body need not move.
bool hx_sway_step(hexa_gait *gait, float dt, hx_vec3f *step);

// lost.c: false, with nothing changed, if the leg cannot be spared.
bool hx_lose_leg(hexa_gait *gait, int leg);

// manual_leg.c
void hx_manual_leg_steer(hexa_gait *gait, const hx_tick *tick);

// body.c
void hx_body_move(hexa_gait *gait, hx_tick *tick);
void hx_tick_take_body_pose(const hexa_gait *gait, hx_tick *tick); // fills in `body` and `normal`

// schedule.c. Returns the legs that lift, out of those that were `standing` as the tick began.
unsigned hx_schedule_advance(hexa_gait *gait, double dt, unsigned standing);
void hx_schedule_start(hexa_gait *gait);
void hx_schedule_adopt(hexa_gait *gait, hexa_pattern pattern, const hexa_pattern_table *table,
                       float rest_margin);

// swing.c
void hx_swing_begin(hexa_gait *gait, int leg, const hx_tick *tick);
void hx_swing_advance(hexa_gait *gait, int leg, const hx_tick *tick);

// foot.c
void hx_foot_hold(hexa_gait *gait, int index, const hx_tick *tick);
void hx_foot_reach(hexa_gait *gait, int index, const hx_tick *tick, hx_posture *posture);
void hx_foot_plant(hexa_gait *gait, int index, const hx_tick *tick, hx_posture *posture);

#endif

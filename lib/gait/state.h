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

    float tightness[HX_BEARINGS]; // 1 / the distance that it reaches both ways from home, 1/m
    float pace[HX_BEARINGS];      // the least time that its joints need to move it, s/m
    hx_vec2f roll_rate;           // in the last tick, m/s
    float apex;                   // of this swing, above home, m
    uint16_t leg_offset;          // from the gait to its hx_leg, bytes

    bool planted : 1;
    bool lost : 1;
    bool at_home : 1; // its last step was aimed there, and the body has not travelled since
    bool limited : 1; // it missed `place`
    bool lagging : 1; // for want of joint speed
    bool square : 1;  // this swing goes straight up, over and down, as rough ground needs
    bool cleared : 1; // its switch has opened in this swing
    bool touching : 1;
    bool aimed : 1;   // a watch has chosen where this swing ends
    bool balked : 1;  // in this swing it met something that it could not rise over
    bool trusted : 1; // its switch has changed since it last seemed stuck
} hx_foot;

// A point that moves within a speed and an acceleration. It keeps the way that is `left` to its
// goal, whose digits grow finer as it arrives.
typedef struct hx_glide {
    hx_vec3f goal, left, rate;
} hx_glide;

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
    float height;     // of the standing body above the ground
    float radius;     // the mean of the feet's homes from the middle
    float climb_pace; // the least time that the slowest leg needs to lift its foot, s/m
    float max_strain; // the most that a joint may turn per metre of its foot, squared

    hexa_step_style style;     // in force
    hexa_step_style own_style; // that the classic parameters replace
    double swing_time;         // the style's, or what the joints need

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
    hx_vec2f way_off; // along which the body takes its weight off a foot that is due, if it must
    float way_time;   // for which it has done so, s
    hexa_odometry odometry;

    hexa_pose_limits pose_limits;
    float sit_depth;
    hx_vec3f wanted_shift, wanted_turn; // the commanded pose; a turn is an axis times an angle
    float pose_scale;
    hx_pose_search search;
    hx_glide shift, turn;

    hexa_reflexes reflexes;
    hx_vec3f up;
    float extra_lift;  // learnt from stubs and uneven landings
    hx_posef carriage; // the body before its pose: where the reflexes hold it
    hx_posef body;
    hx_vec3f sway,
        sway_rate; // the part of the carriage's position that unloads the next leg to lift
    hx_vec3f hand; // where the leg that is `held` should be, from its home

    // What a watch imposes.
    hx_vec3f ruling; // a velocity in place of the command, while `overruled`
    float steer;     // an extra turn, which the odometry leaves out, rad/s
    hx_vec3f lean;   // of the body from where the reflexes would hold it, m
    bool overruled;
    bool bracing; // a foot in the air lands on whatever it touches
    bool patient; // a foot feels on down until it is called back

    int8_t held;       // the leg that is steered by hand
    bool paces_itself; // it searches for a pose a little in each tick, and not when it is told
    bool rested;       // it let the last tick pass without a reflex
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

// It stays off the ground, and goes along with the body.
static inline bool hx_is_raised(const hexa_gait *gait, int leg) {
    return gait->feet[leg].lost ||
           (leg == gait->held && !gait->feet[leg].planted && !gait->stepping);
}

HX_BULKY double hx_cycle_time(const hexa_gait *gait) {
    return gait->swing_time / (1 - gait->duty);
}

static inline hx_vec3f hx_glide_value(const hx_glide *glide) {
    return hx_subf(glide->goal, glide->left);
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
hx_vec2f hx_plumb(const hexa_gait *gait, hx_vec3f point); // where it would fall on the ground
void hx_find_support(const hexa_gait *gait, unsigned legs, hx_support *support);
float hx_margin_on(const hexa_gait *gait, unsigned legs);

void hx_plan_homes(const hexa_gait *gait, hx_vec2f *homes); // from the standing weight
hexa_status hx_check_balance(float rest_margin);

// travel.c
void hx_travel_accelerate(hexa_gait *gait, double dt);
void hx_move_ground_frame(hexa_gait *gait, const hx_posef *move);

// pose.c
void hx_pose_fit(hexa_gait *gait);
void hx_pose_search_on(hexa_gait *gait); // by one leg's one solution
bool hx_pose_arrived(const hexa_gait *gait);
hx_posef hx_own_pose(const hexa_gait *gait); // from the carriage
hx_posef hx_body_pose(const hexa_gait *gait);

// ground.c
void hx_ground_sense(hexa_gait *gait, const hx_tick *tick);
bool hx_ground_carriage_step(const hexa_gait *gait, float dt, hx_displacement *step);

// sway.c: false if the body need not move.
bool hx_sway_step(hexa_gait *gait, float dt, hx_vec3f *step);

// lost.c: false, with nothing changed, if the leg cannot be spared.
bool hx_lose_leg(hexa_gait *gait, int leg);

// hand.c
void hx_hand_steer(hexa_gait *gait, const hx_tick *tick);

// body.c
void hx_body_move(hexa_gait *gait, hx_tick *tick);
void hx_body_describe(const hexa_gait *gait, hx_tick *tick); // fills in `body` and `normal`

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

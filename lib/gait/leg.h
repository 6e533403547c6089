// A leg made ready to solve: plain bytes of a size that depends on its def.
#ifndef HEXA_GAIT_LEG_H
#define HEXA_GAIT_LEG_H

#include <hexa/leg.h>

#include "base/frame.h"

// Floats hold what only steers a guess or a bound, which keeps a hexapod within 4 KB.
typedef struct hx_leg_joint {
    double lower, upper, max_speed;
    double angle;
    float stand;
    float response[3]; // its turn for each metre that a planted foot moves under the body
} hx_leg_joint;

// The joints are followed by an hx_planar_leg or an hx_chain_leg.
typedef struct hx_leg {
    int16_t joint_count;
    bool planar;
    float size; // from hinge to hinge to the foot, m
    double foot_radius;
    hx_leg_joint joints[];
} hx_leg;

typedef struct hx_vec2 {
    double x, y;
} hx_vec2;

// A hip that swings a plane, and two links that bend in it.
typedef struct hx_planar_leg {
    hx_frame hip;        // z is the first axis, and x lies in the plane at angle 0
    hx_vec2 pitch_axis;  // its y and z in that frame
    double side;         // the foot's place along the pitch axis
    hx_vec2 shoulder;    // the second joint: along x, and along pitch_axis cross x
    double femur, tibia; // lengths
    double femur_zero;   // the femur's bearing in the plane at angle 0
    double knee_zero;    // the tibia's bearing from the femur's at angle 0
    bool knee_reversed;  // the third axis opposes the second
    bool bends_back;     // the knee stands bent the negative way
    bool reaches_back;   // the foot stands at negative x
} hx_planar_leg;

typedef struct hx_hinge {
    hexa_vec3 anchor, axis;
} hx_hinge;

typedef struct hx_chain_leg {
    hexa_vec3 foot;
    hx_hinge hinges[]; // with all angles 0
} hx_chain_leg;

// A leg at some angles, in the body's frame.
typedef struct hx_posture {
    double angles[HEXA_MAX_LEG_JOINTS];
    hx_hinge hinges[HEXA_MAX_LEG_JOINTS];
    hexa_vec3 foot;
} hx_posture;

hexa_status hx_check_leg(const hexa_leg_def *def);
hexa_status hx_check_leg_joint(const hexa_leg_joint *joint);

// These take a checked def. The leg starts at its standing angles.
size_t hx_leg_size(const hexa_leg_def *def);
void hx_leg_init(hx_leg *leg, const hexa_leg_def *def);

static inline const void *hx_leg_geometry(const hx_leg *leg) {
    return leg->joints + leg->joint_count;
}

// Fills in the rest of a posture from its angles.
void hx_leg_place(const hx_leg *leg, hx_posture *posture);

// Moves a posture from its angles to the nearest that it comes to `target`, and fills it in.
bool hx_leg_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture);

// For each joint, its least turn for each metre that `point` of the last link moves.
void hx_leg_respond(const hx_leg *leg, const hx_posture *posture, hexa_vec3 point,
                    hexa_vec3 *responses);

// The two kinds of leg, for the functions above.
bool hx_planar_fits(const hexa_leg_def *def);
void hx_planar_init(hx_planar_leg *planar, const hexa_leg_def *def);
void hx_planar_place(const hx_leg *leg, hx_posture *posture);
void hx_planar_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture);
void hx_chain_init(hx_chain_leg *chain, const hexa_leg_def *def);
void hx_chain_place(const hx_leg *leg, hx_posture *posture);
void hx_chain_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture);

// Where the foot of a checked def stands.
hexa_vec3 hx_leg_def_stand(const hexa_leg_def *def);

// A foot within this share of its leg's size has reached its target.
#define HX_LEG_TOLERANCE 1e-7

#endif

// A leg made ready to solve: plain bytes of a size that depends on its number of joints.
//
// Solvers work in floats. Where a foot must be exact, hx_leg_locate() says by how much it missed
// and one linear step makes that up.
#ifndef HEXA_GAIT_LEG_H
#define HEXA_GAIT_LEG_H

#include <hexa/leg.h>

#include "gait/trig.h"

typedef struct hx_leg_joint {
    hexa_vec3 anchor, axis; // with all angles 0; the anchor is its axis's point nearest the next
    double lower, upper, max_speed;
    double angle;
    float stand;
    hx_vec3f response; // its turn for each metre that a planted foot moves under the body
} hx_leg_joint;

// The joints of a `coupled` leg are followed by an hx_leg_coupling for each, and any other three by
// an hx_planar_leg.
typedef struct hx_leg {
    uint8_t joint_count;
    uint8_t freedoms; // joints that follow no other
    bool planar;
    bool coupled;
    float size;      // from hinge to hinge to the foot, m
    float tolerance; // a foot this near its target has reached it, m
    float foot_radius;
    hexa_vec3 foot; // with all angles 0
    hx_leg_joint joints[];
} hx_leg;

typedef struct hx_leg_coupling {
    int leader; // as in hexa_leg_joint
    float ratio, offset;
} hx_leg_coupling;

// A hip that swings a plane, and two links that bend in it.
typedef struct hx_planar_leg {
    hx_vec3f hip;
    hx_vec3f x, y, z;    // z is the first axis, and x lies in the plane at angle 0
    hx_vec2f pitch_axis; // its y and z in that frame
    float side;          // the foot's place along the pitch axis
    hx_vec2f shoulder;   // the second joint: along x, and along pitch_axis cross x
    float femur, tibia;  // lengths
    float femur_zero;    // the femur's bearing in the plane at angle 0
    float knee_zero;     // the tibia's bearing from the femur's at angle 0
    bool knee_reversed;  // the third axis opposes the second
    bool bends_back;     // the knee stands bent the negative way
    bool reaches_back;   // the foot stands at negative x
} hx_planar_leg;

typedef struct hx_hinge {
    hx_vec3f anchor, axis;
} hx_hinge;

// A leg at some angles, in the body's frame.
typedef struct hx_posture {
    float angles[HEXA_MAX_LEG_JOINTS];
    hx_hinge hinges[HEXA_MAX_LEG_JOINTS];
    hx_vec3f foot;
} hx_posture;

hexa_status hx_check_leg(const hexa_leg_def *def);
hexa_status hx_check_leg_joint(const hexa_leg_joint *joint);

// These take a checked def. The leg starts at its standing angles.
size_t hx_leg_size(const hexa_leg_def *def);
void hx_leg_init(hx_leg *leg, const hexa_leg_def *def);
hx_vec3f hx_leg_def_stand(const hexa_leg_def *def); // where its foot is then

static inline const hx_planar_leg *hx_leg_plane(const hx_leg *leg) {
    return (const void *)(leg->joints + leg->joint_count);
}

static inline const hx_leg_coupling *hx_leg_couplings(const hx_leg *leg) {
    return (const void *)(leg->joints + leg->joint_count);
}

static inline float hx_within_limits(const hx_leg_joint *joint, float angle) {
    return hx_clampf(angle, (float)joint->lower, (float)joint->upper);
}

// Exactly where the foot's centre is at `angles`, on a body at `body`.
hexa_vec3 hx_leg_locate(const hx_leg *leg, const double *angles, const hexa_pose *body);

// Starts a posture at the standing angles.
void hx_posture_stand(const hx_leg *leg, hx_posture *posture);

// Fills in the rest of a posture from its angles.
void hx_leg_place(const hx_leg *leg, hx_posture *posture);

// Moves a posture from its angles to the nearest that it comes to `target`, and fills it in.
bool hx_leg_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture);

// For each joint, its least turn for each metre that `point` of the last link moves.
void hx_leg_respond(const hx_leg *leg, const hx_posture *posture, hx_vec3f point,
                    hx_vec3f *responses);

// From the foot to `target`, less any slide over the ground that a leg of two freedoms must allow.
hx_vec3f hx_leg_miss(const hx_leg *leg, const hx_posture *posture, hx_vec3f target);

// The two solvers. hx_planar_init() returns whether the leg is of that kind.
bool hx_planar_init(hx_planar_leg *planar, const hx_leg *leg);
void hx_planar_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture);
void hx_chain_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture);

#endif

// The routine of V-REP's hexapod, as a list of cues. Figures are for the reference robot.
#ifndef EXAMPLES_SHOW_SCRIPT_H
#define EXAMPLES_SHOW_SCRIPT_H

#include <hexa/math.h>

#define SHOW_STEP_VELOCITY 0.9 // cycles a second
#define SHOW_STEP_HEIGHT 0.02  // m
#define SHOW_CROUCH 0.03       // m under its standing height, where it starts

typedef enum cue_kind {
    CUE_RISE,
    CUE_POSE,
    CUE_WALK,
    CUE_VEER, // the direction of travel goes round, and the heading stays
    CUE_STOP
} cue_kind;

typedef struct cue {
    cue_kind kind;
    const char *name;
    double seconds;    // of a walk, a veer or a stop; a pose lasts until it is reached
    hexa_vec3 shift;   // of the feet's frame, seen from the body, m
    hexa_vec3 degrees; // of the same frame about x, y and z, composed as Rx Ry Rz
    bool brisk;        // the pose is taken at twice the speed
    double amplitude;  // of a walk's steps, m
    double rotation;   // of a walk, as in hexa_classic
    double direction;  // at the end of a veer, degrees
} cue;

// The cue at a place in the show, or null past its end.
const cue *show_cue(int index);

// The body's pose that a cue asks of a robot `size` times the reference.
hexa_pose cue_body_pose(const cue *c, double size);

#endif

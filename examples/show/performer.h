// Plays the show's cues on a gait, and measures how nearly the torso takes each pose.
#ifndef EXAMPLES_SHOW_PERFORMER_H
#define EXAMPLES_SHOW_PERFORMER_H

#include <hexa/gait.h>

// The worst of some poses. While it walks only roll, pitch and height count.
typedef struct pose_score {
    int count;
    double angle;    // rad
    double distance; // m
} pose_score;

typedef struct performer {
    hexa_gait *gait;
    double size; // over the reference robot's
    hexa_pose_limits limits;
    hexa_pose standing; // the torso in the world, at the standing pose that the show starts from
    hexa_classic classic;

    int index; // of the cue
    bool begun;
    double time; // in the cue, or since its pose was reached, in the reference robot's seconds

    pose_score scores[2]; // standing, and walking
    int scaled_poses;     // that the legs could take only in part
} performer;

// Makes `def` start crouched, as the show does. The caller then sets `gait` and `standing`.
performer performer_make(hexa_gait_def *def, double leg_length);

// Commands the gait for the coming `seconds`. `torso` is where that is now, in the world.
hexa_status performer_step(performer *p, hexa_pose torso, double seconds);

bool performer_has_finished(const performer *p);

#endif

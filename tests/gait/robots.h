// Seeded legs and robots for the gait's tests.
#ifndef HEXA_TESTS_GAIT_ROBOTS_H
#define HEXA_TESTS_GAIT_ROBOTS_H

#include <hexa/gait.h>

#include "support/support.h"

// The same leg as another author might write it: other zero angles, axis signs and anchors.
void disguise_leg(hexa_leg_def *leg, uint64_t *seed);

// A yaw joint and `joint_count - 1` others, about `size` times the reference leg, with offsets.
hexa_leg_def random_leg(uint64_t *seed, hexa_vec3 hip, double heading, int joint_count,
                        double size);

// Six or eight such legs, round or long, standing on one plane.
hexa_gait_def random_robot(uint64_t *seed, int leg_count, int joint_count, double size);

// The last link's frame at some angles, by a product of turns that shares no code with the library.
hexa_pose last_link_pose(const hexa_leg_def *leg, const double *angles);

size_t gait_size(const hexa_gait_def *def);

void standing_angles(const hexa_leg_def *leg, double *angles);

#endif

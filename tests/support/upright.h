// Tests that run twice: in a world with z up, and in one with y up. They are written in the
// scene's own frame, where z is always up.
#ifndef HEXA_TESTS_SUPPORT_UPRIGHT_H
#define HEXA_TESTS_SUPPORT_UPRIGHT_H

#include <hexa/world.h>

#include "support/support.h"

#define EitherUp(suite, name)                                                                      \
    static void suite##_##name(void);                                                              \
    Test(suite, name) {                                                                            \
        suite##_##name();                                                                          \
    }                                                                                              \
    Test(suite, name##_with_y_up) {                                                                \
        turn_y_up();                                                                               \
        suite##_##name();                                                                          \
    }                                                                                              \
    static void suite##_##name(void)

void turn_y_up(void);

hexa_pose scene_frame(void);
hexa_world_def upright_world_def(void);

// From the scene's frame to the world.
hexa_vec3 placed(hexa_vec3 v);
hexa_pose placed_pose(hexa_pose pose);

// And back.
hexa_vec3 in_scene(hexa_vec3 v);
hexa_pose pose_in_scene(hexa_pose pose);

#endif

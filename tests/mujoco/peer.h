// An MJCF file in MuJoCo, beside the mechanism that it stands for.
#ifndef HEXA_TESTS_MUJOCO_PEER_H
#define HEXA_TESTS_MUJOCO_PEER_H

#include <hexa/hexa.h>
#include <mujoco/mujoco.h>

mjModel *peer_load(const char *path);

// In random states, the two agree within 1e-6 on each named body's pose and Jacobian, on the mass,
// the mass matrix, the centre of mass and inverse dynamics. Every joint must have a name.
void assert_peer_agrees(const char *path, const hexa_mechanism *mechanism);

#endif

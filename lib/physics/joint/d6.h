// The 6-DoF joint in a world.
#ifndef HEXA_PHYSICS_JOINT_D6_H
#define HEXA_PHYSICS_JOINT_D6_H

#include "physics/joint/d6_rows.h"
#include "physics/joint/joint.h"

typedef struct hx_d6 {
    hx_joint joint;
    hexa_d6_def def; // its base is in `joint`
    hx_d6_memory memory;
} hx_d6;

extern const hx_constraint_class hx_d6_class;

// Picks the chart, and the turn in which locked and limited angles are read, from the def.
void hx_d6_settle_angles(hx_d6 *d6, const hexa_d6_motion motion[HEXA_D6_AXES], bool soft_too);

// One axis of a joint that exists: where it stands, how fast it moves, and what its drive gave.
typedef struct hx_d6_reading {
    double position, velocity, force;
} hx_d6_reading;

hx_d6_reading hx_d6_read_axis(const hexa_world *world, hexa_joint_id joint, int axis);

hexa_status hx_check_d6_def(const hexa_d6_def *def);
hexa_status hx_check_d6_drive(const hexa_d6_drive *drive);

#endif

// A world that remembers what is put in it, so that a test can measure the whole.
#ifndef HEXA_TESTS_SOLVER_ASSEMBLY_H
#define HEXA_TESTS_SOLVER_ASSEMBLY_H

#include <hexa/model.h>

#include "physics/joint/jig.h"

#define ASSEMBLY_CAPACITY 256
#define ROBOT_JOINTS 18
#define JOINT_KINDS (HEXA_JOINT_D6 + 1)

// The two back ends.
#define STEPPERS 2
#define STEPPER(index) ((index) == 0 ? HEXA_STEPPER_AUTO : HEXA_STEPPER_EXACT)

typedef struct assembly {
    hexa_world *world;
    hexa_body_id bodies[ASSEMBLY_CAPACITY]; // links included
    hexa_joint_id joints[ASSEMBLY_CAPACITY];
    int body_count, joint_count;
} assembly;

// The worst after any step of a run.
typedef struct extremes {
    double gap;    // m
    double speed;  // of a centre of mass, m/s
    double energy; // the most, J
} extremes;

#define NO_EXTREMES ((extremes){.energy = -HUGE_VAL})

// Each gives back what it was given.
hexa_body_id assembly_keep_body(assembly *a, hexa_body_id body);
hexa_joint_id assembly_keep_joint(assembly *a, hexa_joint_id joint);

hexa_body_id assembly_add_box(assembly *a, double mass, hexa_vec3 size, hexa_pose pose);

// A joint of any kind, at a point of the world. The 6-DoF one is a hinge.
hexa_joint_id assembly_join(assembly *a, hexa_joint_kind kind, hexa_body_id first,
                            hexa_body_id second, hexa_vec3 anchor, hexa_vec3 axis);

// A rope between two points of the world, which starts with `slack` to spare.
hexa_joint_id assembly_tie(assembly *a, hexa_body_id first, hexa_body_id second, hexa_vec3 from,
                           hexa_vec3 to, double slack);

// The reference robot, with dry friction in its joints, N m.
hexa_model *robot_model(double friction);

// The reference robot, standing on the plane z = 0 of `pose`.
hexa_multibody_id assembly_add_robot(assembly *a, hexa_pose pose, double friction);

hexa_body_id robot_torso(const hexa_world *world, hexa_multibody_id robot);
void robot_go_limp(hexa_world *world, hexa_multibody_id robot);

// Swings each joint about its standing angle, out of step with the others, as at `time`.
void robot_wave(hexa_world *world, hexa_multibody_id robot, double time, double frequency);

double assembly_mass(const assembly *a);
hexa_vec3 assembly_center(const assembly *a);

// Kinetic, and potential from the origin. A velocity belongs to the middle of the substep that made
// it, so heights are taken half of `substep` back; with uneven steps, pass 0.
double assembly_energy(const assembly *a, double substep);

// How far any joint has opened along a locked axis, or any rope has stretched. None may be broken.
double assembly_gap(const assembly *a);

// Raises `worst` to the assembly's figures now.
void assembly_watch(const assembly *a, double substep, extremes *worst);

// Runs substep by substep, and watches.
extremes assembly_run(const assembly *a, double seconds);

#endif

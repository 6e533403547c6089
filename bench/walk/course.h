// The benchmark walk: the reference robot, its joint targets and what it meets. Every engine builds
// its scene from this one description, and replays the same targets.
#ifndef HEXA_BENCH_WALK_COURSE_H
#define HEXA_BENCH_WALK_COURSE_H

#include <hexa/model.h>

#include "../bench.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WALK_STEP 0.005 // s
#define WALK_CYCLE 200  // steps
#define WALK_JOINTS 18
#define WALK_LINKS 19
#define WALK_GRAVITY 9.81
#define WALK_FRICTION 1.0
#define WALK_CRATE_FRICTION 0.5 // of a crate against anything

typedef struct walk_course {
    hexa_model *model;
    hexa_multibody_def robot; // in the pose of the first targets
    hexa_link_def links[WALK_LINKS];
    hexa_material material; // of the robot; the ground is rigid
    double targets[WALK_CYCLE][WALK_JOINTS];
    hexa_geometry ground; // a plane or a heightfield
    hexa_vec3 ground_center;
    double crate_mass; // 0 for no crate
    hexa_vec3 crate_size, crate_center;
} walk_course;

// On a plane, with no crate.
walk_course *walk_course_create(void);
void walk_course_destroy(walk_course *course);

// The length of a walk.
int walk_steps(void);

// Where each link's frame starts, in the world.
void walk_course_place(const walk_course *course, hexa_pose poses[WALK_LINKS]);

// Adds the figures of a walk from where the torso and the crate ended along x.
void walk_report(const walk_course *course, double torso_x, double crate_x, bench_row *row);

// Each takes a walk_course as its setup.
extern const bench_driver walk_on_hexa, walk_on_ode, walk_on_mujoco, walk_on_bullet;

#ifdef BENCH_MUJOCO
#define WALK_ON_MUJOCO (&walk_on_mujoco)
#else
#define WALK_ON_MUJOCO NULL
#endif

#ifdef BENCH_BULLET
#define WALK_ON_BULLET (&walk_on_bullet)
#else
#define WALK_ON_BULLET NULL
#endif

// Times a case of libhexa's beside every peer's walk of a course.
void walk_compare(const walk_course *course, bench_case hexa);

#ifdef __cplusplus
}
#endif

#endif

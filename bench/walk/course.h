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
#define WALK_JOINTS 18  // of the reference robot, and the most of any
#define WALK_LINKS 19
#define WALK_MAX_ROBOTS 100
#define WALK_GRAVITY 9.81
#define WALK_FRICTION 1.0
#define WALK_CRATE_FRICTION 0.5 // of a crate against anything

typedef struct walk_course {
    hexa_model *model;
    hexa_multibody_def robot; // in the pose of the first targets
    hexa_link_def links[WALK_LINKS];
    int joint_count;        // ODE and Bullet take the reference robot alone
    hexa_material material; // of the robot; the ground is rigid
    double targets[WALK_CYCLE][WALK_JOINTS];
    hexa_geometry ground; // a plane or a heightfield; for libhexa alone, a mesh
    hexa_vec3 ground_center;
    double crate_mass; // 0 for no crate
    hexa_vec3 crate_size, crate_center;
    double rope_length;         // from the torso to the crate; 0 for no rope
    hexa_vec3 hitch, crate_eye; // the rope's ends, in the torso's frame and in the crate's
    int robot_count;            // abreast; a crate needs there to be one
    double spacing;             // between neighbours, m
    double toe_in;              // the angle at which neighbours converge, rad
} walk_course;

// One robot on a plane, with no crate.
walk_course *walk_course_create(void);

// The same for a quadruped from a file, which trots.
walk_course *walk_course_create_trot(const char *path);
void walk_course_destroy(walk_course *course);

// The length of a walk.
int walk_steps(void);

// Where a robot's torso starts.
hexa_pose walk_course_start(const walk_course *course, int robot);

// Its joints' targets for a step. It starts at those of step 0.
const double *walk_course_targets(const walk_course *course, int robot, int step);

// Where each of its links' frames starts, in the world.
void walk_course_place(const walk_course *course, int robot, hexa_pose poses[WALK_LINKS]);

// Adds the figures of a walk from where each torso and the crate ended along x. The distance is
// that of the robot that got least far.
void walk_report(const walk_course *course, const double *torso_x, double crate_x, bench_row *row);

// How much the robots of a crowd press on each other. Start from all zeros.
typedef struct walk_touches {
    bool now[WALK_MAX_ROBOTS]; // in this step, each robot touches a later one
    int steps, steps_touching, pairs_touching;
} walk_touches;

// Whether the course steers its robots into each other.
bool walk_is_crowded(const walk_course *course);

// Notes a contact between two robots, and then the end of its step.
void walk_note_touch(walk_touches *touches, int robot_a, int robot_b);
void walk_note_step(walk_touches *touches);

// Adds the share of steps in which any robots touched, and the mean number of pairs that did.
void walk_report_touches(const walk_touches *touches, bench_row *row);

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

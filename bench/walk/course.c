#include "course.h"

#include <hexa/mechanism.h>
#include <stdlib.h>

#define LEG_JOINTS 3

// Neighbouring legs are half a stride apart in time.
typedef struct stepping {
    double stride, lift; // m
    int strides;         // in a cycle
} stepping;

// A foot's offset from home: half of the time straight back, and half in an arc forward.
static hexa_vec3 foot_offset(const stepping *gait, double phase) {
    if (phase < 0.5) {
        return hexa_vec3_make(gait->stride * (0.5 - 2 * phase), 0, 0);
    }
    double turn = HEXA_PI * (2 * phase - 1);
    return hexa_vec3_make(-gait->stride / 2 * cos(turn), 0, gait->lift * sin(turn));
}

static void plan_leg(walk_course *course, const stepping *gait, const hexa_leg_def *def, int leg) {
    double angles[LEG_JOINTS];
    for (int j = 0; j < LEG_JOINTS; j++) {
        angles[j] = def->joints[j].stand;
    }
    hexa_vec3 home;
    bench_check(hexa_leg_forward(def, angles, &home));
    for (int step = 0; step < WALK_CYCLE; step++) {
        double phase = fmod((double)step * gait->strides / WALK_CYCLE + 0.5 * leg, 1);
        bench_check(
            hexa_leg_inverse(def, hexa_vec3_add(home, foot_offset(gait, phase)), angles, NULL));
        for (int j = 0; j < LEG_JOINTS; j++) {
            course->targets[step][LEG_JOINTS * leg + j] = angles[j];
        }
    }
}

static walk_course *create_for(hexa_model *model, const stepping *steps) {
    walk_course *course = bench_allocate(1, sizeof *course);
    hexa_gait_def gait;
    course->model = model;
    bench_check(hexa_model_get_gait_def(model, &gait));
    bench_check(hexa_model_get_multibody_def(model, &course->robot));
    course->joint_count = course->robot.link_count - 1;
    if (course->joint_count != LEG_JOINTS * gait.leg_count || course->joint_count > WALK_JOINTS) {
        bench_fail("the robot must have up to six legs of three joints, and no other joint");
    }
    for (int leg = 0; leg < gait.leg_count; leg++) {
        plan_leg(course, steps, &gait.legs[leg], leg);
    }
    for (int i = 0; i <= course->joint_count; i++) {
        course->links[i] = course->robot.links[i];
        course->links[i].angle = i > 0 ? course->targets[0][i - 1] : 0;
    }
    course->robot.links = course->links;
    course->material = course->links[0].shapes[0].material;
    course->ground = hexa_geometry_plane();
    course->robot_count = 1;
    return course;
}

walk_course *walk_course_create(void) {
    hexa_model_def def = hexa_model_def_default();
    def.stance_given = true;
    hexa_model *model;
    bench_check(hexa_model_create(&def, &model));
    return create_for(model, &(stepping){0.06, 0.025, 1});
}

walk_course *walk_course_create_trot(const char *path) {
    hexa_model *model;
    hexa_model_info info;
    bench_check(hexa_model_import(path, NULL, &model));
    bench_check(hexa_model_get_info(model, &info));
    return create_for(model, &(stepping){0.2 * info.leg_length, 0.1 * info.leg_length, 3});
}

void walk_course_destroy(walk_course *course) {
    hexa_model_destroy(course->model);
    free(course);
}

int walk_steps(void) {
    return WALK_CYCLE * bench_size(3, 10);
}

bool walk_is_crowded(const walk_course *course) {
    return course->toe_in > 0;
}

// A crowd stands on an arc, and faces its centre.
hexa_pose walk_course_start(const walk_course *course, int robot) {
    double from_middle = robot - (course->robot_count - 1) / 2.0;
    hexa_pose place = hexa_pose_at(0, course->spacing * from_middle, 0);
    if (walk_is_crowded(course)) {
        double radius = course->spacing / course->toe_in;
        hexa_pose center = {{radius, 0, 0},
                            hexa_quat_from_rpy(0, 0, -course->toe_in * from_middle)};
        place = hexa_pose_mul(center, hexa_pose_at(-radius, 0, 0));
    }
    return hexa_pose_mul(place, course->robot.pose);
}

// Neighbours in a crowd are half a cycle apart, so that the legs between them move together and
// stay in touch.
const double *walk_course_targets(const walk_course *course, int robot, int step) {
    int lead = walk_is_crowded(course) ? robot * WALK_CYCLE / 2 : 0;
    return course->targets[(step + lead) % WALK_CYCLE];
}

void walk_course_place(const walk_course *course, int robot, hexa_pose poses[WALK_LINKS]) {
    const double *angles = walk_course_targets(course, robot, 0);
    poses[0] = walk_course_start(course, robot);
    for (int i = 1; i < WALK_LINKS; i++) {
        const hexa_link_def *link = &course->links[i];
        hexa_pose turn = {.rotation = hexa_quat_from_axis_angle(link->axis, angles[i - 1])};
        poses[i] = hexa_pose_mul(poses[link->parent], hexa_pose_mul(link->pose, turn));
    }
}

void walk_report(const walk_course *course, const double *torso_x, double crate_x, bench_row *row) {
    double least = HUGE_VAL;
    for (int i = 0; i < course->robot_count; i++) {
        least = fmin(least, torso_x[i] - walk_course_start(course, i).position.x);
    }
    bench_add(row, "distance_m", least);
    if (course->crate_mass > 0) {
        bench_add(row, "crate_distance_m", crate_x - course->crate_center.x);
    }
}

void walk_note_touch(walk_touches *touches, int robot_a, int robot_b) {
    touches->now[robot_a < robot_b ? robot_a : robot_b] = true;
}

void walk_note_step(walk_touches *touches) {
    int pairs = 0;
    for (int i = 0; i < WALK_MAX_ROBOTS; i++) {
        pairs += touches->now[i];
        touches->now[i] = false;
    }
    touches->steps++;
    touches->steps_touching += pairs > 0;
    touches->pairs_touching += pairs;
}

void walk_report_touches(const walk_touches *touches, bench_row *row) {
    bench_add(row, "touching_share", (double)touches->steps_touching / touches->steps);
    bench_add(row, "touching_pairs", (double)touches->pairs_touching / touches->steps);
}

void walk_compare(const walk_course *course, bench_case hexa) {
    int steps = walk_steps();
    const bench_case cases[] = {
        hexa,
        {.engine = "mujoco", .driver = WALK_ON_MUJOCO, .setup = course, .steps = steps},
        {.engine = "ode", .driver = &walk_on_ode, .setup = course, .steps = steps},
        {.engine = "bullet", .driver = WALK_ON_BULLET, .setup = course, .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
}

// The benchmark walk on MuJoCo 3, tuned for speed. Plain Euler with an armature of h kv makes each
// servo implicit, which is faster and steadier here than `implicitfast`. Stops are left off, and so
// is every stage that the scene does not need.
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "course.h"

// A pair collides if one's contype has a bit of the other's conaffinity. Each robot has a bit of
// its own, and meets the robots before it.
#define CRATE_FILTER "contype='1' conaffinity='1'"
#define GROUND_FILTER "contype='0' conaffinity='65535'"
#define FREE_JOINT_SIZE 7
#define ROBOT_SIZE (FREE_JOINT_SIZE + WALK_JOINTS) // in qpos

typedef struct mujoco_walk {
    const walk_course *course;
    mjModel *model;
    mjData *data;
    int steps; // of the last run
} mujoco_walk;

static void write_vector(FILE *xml, const char *name, hexa_vec3 v) {
    fprintf(xml, " %s='%.17g %.17g %.17g'", name, v.x, v.y, v.z);
}

static void write_pose(FILE *xml, hexa_pose pose) {
    hexa_quat q = pose.rotation;
    write_vector(xml, "pos", pose.position);
    fprintf(xml, " quat='%.17g %.17g %.17g %.17g'", q.w, q.x, q.y, q.z);
}

static void write_shape(FILE *xml, int robot, const hexa_shape_def *shape) {
    const hexa_geometry *geometry = &shape->geometry;
    fprintf(xml, "<geom contype='%d' conaffinity='%d'", 1 << robot, (1 << robot) - 1);
    write_pose(xml, shape->pose);
    if (geometry->kind == HEXA_GEOMETRY_BOX) {
        write_vector(xml, "type='box' size", hexa_vec3_scale(geometry->size, 0.5));
    } else if (geometry->kind == HEXA_GEOMETRY_CAPSULE) {
        fprintf(xml, " type='capsule' size='%.17g %.17g'", geometry->radius, geometry->length / 2);
    } else if (geometry->kind == HEXA_GEOMETRY_CYLINDER) {
        fprintf(xml, " type='cylinder' size='%.17g %.17g'", geometry->radius, geometry->length / 2);
    } else {
        fprintf(xml, " type='sphere' size='%.17g'", geometry->radius);
    }
    fputs("/>", xml);
}

static void write_mass(FILE *xml, const hexa_mass *mass) {
    const hexa_inertia *i = &mass->inertia;
    fprintf(xml, "<inertial mass='%.17g' fullinertia='%.17g %.17g %.17g %.17g %.17g %.17g'",
            mass->mass, i->xx, i->yy, i->zz, i->xy, i->xz, i->yz);
    write_vector(xml, "pos", mass->center);
    fputs("/>", xml);
}

static void write_site(FILE *xml, const char *name, hexa_vec3 position) {
    fprintf(xml, "<site name='%s'", name);
    write_vector(xml, "pos", position);
    fputs("/>", xml);
}

static double implicit_gain(const hexa_servo *servo) {
    return servo->kd + WALK_STEP * servo->kp;
}

static void write_link(FILE *xml, const walk_course *course, int robot, int index) {
    const hexa_link_def *link = &course->links[index];
    fputs("<body", xml);
    write_pose(xml, index > 0 ? link->pose : walk_course_start(course, robot));
    if (index > 0) {
        fprintf(xml, "><joint name='%d.%d' armature='%.17g' damping='%.17g'", robot, index,
                link->rotor_inertia +
                    WALK_STEP * (implicit_gain(&link->servo) + link->servo.damping),
                link->servo.damping);
        write_vector(xml, "axis", link->axis);
        fputs("/>", xml);
    } else {
        fputs("><freejoint/>", xml);
    }
    if (index == 0 && course->rope_length > 0) {
        write_site(xml, "hitch", course->hitch);
    }
    write_mass(xml, &link->mass);
    for (int i = 0; i < link->shape_count; i++) {
        write_shape(xml, robot, &link->shapes[i]);
    }
    for (int child = index + 1; child <= course->joint_count; child++) {
        if (course->links[child].parent == index) {
            write_link(xml, course, robot, child);
        }
    }
    fputs("</body>", xml);
}

static void write_crate(FILE *xml, const walk_course *course) {
    write_vector(xml, "<body pos", course->crate_center);
    fprintf(xml, "><freejoint/><geom type='box' mass='%.17g' priority='1' friction='%g' %s",
            course->crate_mass, WALK_CRATE_FRICTION, CRATE_FILTER);
    write_vector(xml, "size", hexa_vec3_scale(course->crate_size, 0.5));
    fputs("/>", xml);
    if (course->rope_length > 0) {
        write_site(xml, "eye", course->crate_eye);
    }
    fputs("</body>", xml);
}

static void write_rope(FILE *xml, const walk_course *course) {
    fprintf(xml,
            "<tendon><spatial limited='true' range='0 %.17g' solimplimit='0.99 0.99 0.001'>"
            "<site site='hitch'/><site site='eye'/></spatial></tendon>",
            course->rope_length);
}

static void write_servos(FILE *xml, const walk_course *course, int robot) {
    for (int i = 1; i <= course->joint_count; i++) {
        const hexa_servo *servo = &course->links[i].servo;
        fprintf(xml, "<position joint='%d.%d' kp='%.17g' kv='%.17g' forcerange='%.17g %.17g'/>",
                robot, i, servo->kp, implicit_gain(servo), -servo->max_torque, servo->max_torque);
    }
}

// MuJoCo stretches the elevations to the range from 0 to the field's height, and lists the rows
// from +y down.
static void write_terrain(FILE *xml, const walk_course *course) {
    const hexa_geometry *ground = &course->ground;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    fprintf(xml, "<asset><hfield name='terrain' nrow='%d' ncol='%d' elevation='", ground->rows,
            ground->columns);
    for (int row = ground->rows - 1; row >= 0; row--) {
        for (int column = 0; column < ground->columns; column++) {
            double height = ground->heights[row * ground->columns + column];
            lowest = fmin(lowest, height);
            highest = fmax(highest, height);
            fprintf(xml, "%.9f ", height);
        }
    }
    fprintf(xml, "' size='%.17g %.17g %.17g 0.1'/></asset>", ground->size.x / 2, ground->size.y / 2,
            highest - lowest);
    fputs("<worldbody><geom type='hfield' hfield='terrain' " GROUND_FILTER, xml);
    write_vector(xml, "pos", hexa_vec3_add(course->ground_center, hexa_vec3_make(0, 0, lowest)));
    fputs("/></worldbody>", xml);
}

// A crowd is over three times as fast with sparse Jacobians. Islands, the midphase and the other
// solvers all slow it.
static void write_options(FILE *xml, const walk_course *course) {
    fprintf(xml,
            "<compiler angle='radian'/>"
            "<option timestep='%g' gravity='0 0 %g' integrator='Euler' solver='Newton' "
            "cone='pyramidal' jacobian='%s' tolerance='1e-4'>"
            "<flag eulerdamp='disable' sensor='disable' equality='disable' frictionloss='disable' "
            "limit='%s' island='disable' midphase='disable'/></option>"
            "<default><geom friction='%g' solimp='0.99 0.99 0.001' solref='%g 1'/></default>",
            WALK_STEP, -WALK_GRAVITY, course->robot_count > 1 ? "sparse" : "dense",
            course->rope_length > 0 ? "enable" : "disable", WALK_FRICTION,
            fmax(0.02, 2 * WALK_STEP));
}

static void write_model(FILE *xml, const walk_course *course) {
    fputs("<mujoco>", xml);
    write_options(xml, course);
    if (course->ground.kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        write_terrain(xml, course);
    } else {
        fputs("<worldbody><geom type='plane' size='0 0 1' " GROUND_FILTER "/></worldbody>", xml);
    }
    fputs("<worldbody>", xml);
    for (int i = 0; i < course->robot_count; i++) {
        write_link(xml, course, i, 0);
    }
    if (course->crate_mass > 0) {
        write_crate(xml, course);
    }
    fputs("</worldbody><actuator>", xml);
    for (int i = 0; i < course->robot_count; i++) {
        write_servos(xml, course, i);
    }
    fputs("</actuator>", xml);
    if (course->rope_length > 0) {
        write_rope(xml, course);
    }
    fputs("</mujoco>", xml);
}

static mjModel *compile(const walk_course *course) {
    char *text = NULL;
    size_t size = 0;
    FILE *xml = open_memstream(&text, &size);
    if (!xml) {
        bench_fail("out of memory");
    }
    write_model(xml, course);
    fclose(xml);
    char error[512];
    mjSpec *spec = mj_parseXMLString(text, NULL, error, sizeof error);
    free(text);
    mjModel *model = spec ? mj_compile(spec, NULL) : NULL;
    if (!model) {
        bench_fail(spec ? mjs_getError(spec) : error);
    }
    mj_deleteSpec(spec);
    return model;
}

static void *create(const void *setup) {
    mujoco_walk *walk = bench_allocate(1, sizeof *walk);
    walk->course = setup;
    walk->model = compile(walk->course);
    walk->data = mj_makeData(walk->model);
    return walk;
}

static void restart(const mujoco_walk *walk) {
    const walk_course *course = walk->course;
    mj_resetData(walk->model, walk->data);
    for (int i = 0; i < course->robot_count; i++) {
        memcpy(walk->data->qpos + (ptrdiff_t)i * ROBOT_SIZE + FREE_JOINT_SIZE,
               walk_course_targets(course, i, 0), (size_t)course->joint_count * sizeof(double));
    }
}

static void take_step(const mujoco_walk *walk, int step) {
    const walk_course *course = walk->course;
    for (int i = 0; i < course->robot_count; i++) {
        memcpy(walk->data->ctrl + (ptrdiff_t)i * WALK_JOINTS, walk_course_targets(course, i, step),
               (size_t)course->joint_count * sizeof(double));
    }
    mj_step(walk->model, walk->data);
}

// Each run starts afresh, so that one model serves many walks.
static void run(void *state, int steps) {
    mujoco_walk *walk = state;
    walk->steps = steps;
    restart(walk);
    for (int step = 0; step < steps; step++) {
        take_step(walk, step);
    }
}

static void note_touches(const mujoco_walk *walk, walk_touches *touches) {
    for (int i = 0; i < walk->data->ncon; i++) {
        const int *geoms = walk->data->contact[i].geom;
        int a = walk->model->geom_bodyid[geoms[0]] - 1; // body 0 is the world
        int b = walk->model->geom_bodyid[geoms[1]] - 1;
        if (a >= 0 && b >= 0) {
            walk_note_touch(touches, a / WALK_LINKS, b / WALK_LINKS);
        }
    }
    walk_note_step(touches);
}

// From a replay, so that reading the contacts is not timed.
static void report_touches(const mujoco_walk *walk, bench_row *row) {
    walk_touches touches = {0};
    restart(walk);
    for (int step = 0; step < walk->steps; step++) {
        take_step(walk, step);
        note_touches(walk, &touches);
    }
    walk_report_touches(&touches, row);
}

static void report(void *state, bench_row *row) {
    const mujoco_walk *walk = state;
    const walk_course *course = walk->course;
    const double *positions = walk->data->qpos;
    double torso_x[WALK_MAX_ROBOTS];
    for (int i = 0; i < course->robot_count; i++) {
        torso_x[i] = positions[(ptrdiff_t)i * ROBOT_SIZE];
    }
    walk_report(course, torso_x, course->crate_mass > 0 ? positions[ROBOT_SIZE] : 0, row);
    if (walk_is_crowded(course)) {
        report_touches(walk, row);
    }
}

static void destroy(void *state) {
    mujoco_walk *walk = state;
    mj_deleteData(walk->data);
    mj_deleteModel(walk->model);
    free(walk);
}

const bench_driver walk_on_mujoco = {create, run, report, destroy};

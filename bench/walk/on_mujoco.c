// The benchmark walk on MuJoCo 3, tuned for speed. Plain Euler with an armature of h kv makes each
// servo implicit, which is faster and steadier here than `implicitfast`. Stops are left off, and so
// is every stage that the scene does not need.
#include <mujoco/mujoco.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "course.h"

// A pair collides if one's contype has a bit of the other's conaffinity.
#define ROBOT_FILTER "contype='1' conaffinity='0'"
#define CRATE_FILTER "contype='1' conaffinity='1'"
#define GROUND_FILTER "contype='0' conaffinity='1'"
#define FREE_JOINT_SIZE 7

typedef struct mujoco_walk {
    const walk_course *course;
    mjModel *model;
    mjData *data;
} mujoco_walk;

static void write_vector(FILE *xml, const char *name, hexa_vec3 v) {
    fprintf(xml, " %s='%.17g %.17g %.17g'", name, v.x, v.y, v.z);
}

static void write_pose(FILE *xml, hexa_pose pose) {
    hexa_quat q = pose.rotation;
    write_vector(xml, "pos", pose.position);
    fprintf(xml, " quat='%.17g %.17g %.17g %.17g'", q.w, q.x, q.y, q.z);
}

static void write_shape(FILE *xml, const hexa_shape_def *shape) {
    const hexa_geometry *geometry = &shape->geometry;
    fputs("<geom " ROBOT_FILTER, xml);
    write_pose(xml, shape->pose);
    if (geometry->kind == HEXA_GEOMETRY_BOX) {
        write_vector(xml, "type='box' size", hexa_vec3_scale(geometry->size, 0.5));
    } else if (geometry->kind == HEXA_GEOMETRY_CAPSULE) {
        fprintf(xml, " type='capsule' size='%.17g %.17g'", geometry->radius, geometry->length / 2);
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

static double implicit_gain(const hexa_servo *servo) {
    return servo->kd + WALK_STEP * servo->kp;
}

static void write_link(FILE *xml, const walk_course *course, int index) {
    const hexa_link_def *link = &course->links[index];
    fputs("<body", xml);
    write_pose(xml, index > 0 ? link->pose : course->robot.pose);
    if (index > 0) {
        fprintf(xml, "><joint name='%d' armature='%.17g'", index,
                WALK_STEP * implicit_gain(&link->servo));
        write_vector(xml, "axis", link->axis);
        fputs("/>", xml);
    } else {
        fputs("><freejoint/>", xml);
    }
    write_mass(xml, &link->mass);
    for (int i = 0; i < link->shape_count; i++) {
        write_shape(xml, &link->shapes[i]);
    }
    for (int child = index + 1; child < WALK_LINKS; child++) {
        if (course->links[child].parent == index) {
            write_link(xml, course, child);
        }
    }
    fputs("</body>", xml);
}

static void write_crate(FILE *xml, const walk_course *course) {
    write_vector(xml, "<body pos", course->crate_center);
    fprintf(xml, "><freejoint/><geom type='box' mass='%.17g' priority='1' friction='%g' %s",
            course->crate_mass, WALK_CRATE_FRICTION, CRATE_FILTER);
    write_vector(xml, "size", hexa_vec3_scale(course->crate_size, 0.5));
    fputs("/></body>", xml);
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

static void write_options(FILE *xml) {
    fprintf(xml,
            "<compiler angle='radian'/>"
            "<option timestep='%g' gravity='0 0 %g' integrator='Euler' solver='Newton' "
            "cone='pyramidal' jacobian='dense' tolerance='1e-4'>"
            "<flag eulerdamp='disable' sensor='disable' equality='disable' frictionloss='disable' "
            "limit='disable' island='disable' midphase='disable'/></option>"
            "<default><geom friction='%g' solimp='0.99 0.99 0.001' solref='%g 1'/></default>",
            WALK_STEP, -WALK_GRAVITY, WALK_FRICTION, fmax(0.02, 2 * WALK_STEP));
}

static void write_model(FILE *xml, const walk_course *course) {
    fputs("<mujoco>", xml);
    write_options(xml);
    if (course->ground.kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        write_terrain(xml, course);
    } else {
        fputs("<worldbody><geom type='plane' size='0 0 1' " GROUND_FILTER "/></worldbody>", xml);
    }
    fputs("<worldbody>", xml);
    write_link(xml, course, 0);
    if (course->crate_mass > 0) {
        write_crate(xml, course);
    }
    fputs("</worldbody><actuator>", xml);
    for (int i = 1; i < WALK_LINKS; i++) {
        const hexa_servo *servo = &course->links[i].servo;
        fprintf(xml, "<position joint='%d' kp='%.17g' kv='%.17g' forcerange='%.17g %.17g'/>", i,
                servo->kp, implicit_gain(servo), -servo->max_torque, servo->max_torque);
    }
    fputs("</actuator></mujoco>", xml);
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

// Each run starts afresh, so that one model serves many walks.
static void run(void *state, int steps) {
    mujoco_walk *walk = state;
    const walk_course *course = walk->course;
    mj_resetData(walk->model, walk->data);
    memcpy(walk->data->qpos + FREE_JOINT_SIZE, course->targets[0], sizeof course->targets[0]);
    for (int step = 0; step < steps; step++) {
        memcpy(walk->data->ctrl, course->targets[step % WALK_CYCLE], sizeof course->targets[0]);
        mj_step(walk->model, walk->data);
    }
}

static void report(void *state, bench_row *row) {
    const mujoco_walk *walk = state;
    const double *positions = walk->data->qpos;
    double crate_x = walk->course->crate_mass > 0 ? positions[FREE_JOINT_SIZE + WALK_JOINTS] : 0;
    walk_report(walk->course, positions[0], crate_x, row);
}

static void destroy(void *state) {
    mujoco_walk *walk = state;
    mj_deleteData(walk->data);
    mj_deleteModel(walk->model);
    free(walk);
}

const bench_driver walk_on_mujoco = {create, run, report, destroy};

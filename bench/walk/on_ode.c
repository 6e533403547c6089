// The benchmark walk as a plain ODE program: native hinges and the exact stepper, since the
// iterative one lets the legs sag at this step. Each servo is a soft motor. Stops are left off.
#include <ode/ode.h>
#include <stdlib.h>

#include "course.h"

#define PAIR_CONTACTS 4
#define ROPE_MARGIN 0.005 // m: a rope with more slack takes no row

typedef struct ode_robot {
    dSpaceID shapes; // they never meet each other
    dBodyID links[WALK_LINKS];
    dJointID hinges[WALK_JOINTS];
} ode_robot;

typedef struct ode_walk {
    const walk_course *course;
    dWorldID world;
    ode_robot *robots;
    dGeomID ground, crate;
    dHeightfieldDataID terrain;
    dJointGroupID contacts;
    walk_touches touches;
} ode_walk;

static dGeomID create_geom(dSpaceID space, const hexa_geometry *geometry) {
    switch (geometry->kind) {
    case HEXA_GEOMETRY_SPHERE:
        return dCreateSphere(space, geometry->radius);
    case HEXA_GEOMETRY_CAPSULE:
        return dCreateCapsule(space, geometry->radius, geometry->length);
    case HEXA_GEOMETRY_BOX:
        return dCreateBox(space, geometry->size.x, geometry->size.y, geometry->size.z);
    default:
        bench_fail("the ODE walk has no such shape");
    }
}

static void add_shape(dSpaceID space, dBodyID body, const hexa_shape_def *shape, hexa_vec3 center) {
    dGeomID geom = create_geom(space, &shape->geometry);
    hexa_vec3 offset = hexa_vec3_sub(shape->pose.position, center);
    hexa_quat turn = shape->pose.rotation;
    dGeomSetBody(geom, body);
    dGeomSetOffsetPosition(geom, offset.x, offset.y, offset.z);
    dGeomSetOffsetQuaternion(geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
}

static dBodyID add_link(ode_walk *walk, dSpaceID space, const hexa_link_def *link, hexa_pose pose) {
    dBodyID body = dBodyCreate(walk->world);
    const hexa_inertia *i = &link->mass.inertia;
    dMass mass;
    dMassSetParameters(&mass, link->mass.mass, 0, 0, 0, i->xx, i->yy, i->zz, i->xy, i->xz, i->yz);
    dBodySetMass(body, &mass);
    hexa_vec3 center = hexa_pose_apply(pose, link->mass.center);
    hexa_quat turn = pose.rotation;
    dBodySetPosition(body, center.x, center.y, center.z);
    dBodySetQuaternion(body, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    for (int s = 0; s < link->shape_count; s++) {
        add_shape(space, body, &link->shapes[s], link->mass.center);
    }
    return body;
}

static double implicit_gain(const hexa_servo *servo) {
    return WALK_STEP * servo->kp + servo->kd;
}

static dJointID add_hinge(ode_walk *walk, const ode_robot *robot, int index, hexa_pose pose) {
    const hexa_link_def *link = &walk->course->links[index];
    hexa_vec3 axis = hexa_quat_rotate(pose.rotation, link->axis);
    dJointID hinge = dJointCreateHinge(walk->world, NULL);
    dJointAttach(hinge, robot->links[index], robot->links[link->parent]);
    dJointSetHingeAnchor(hinge, pose.position.x, pose.position.y, pose.position.z);
    dJointSetHingeAxis(hinge, axis.x, axis.y, axis.z);
    dJointSetHingeParam(hinge, dParamFMax, link->servo.max_torque);
    dJointSetHingeParam(hinge, dParamCFM, 1 / implicit_gain(&link->servo));
    return hinge;
}

static double terrain_height(void *context, int column, int row) {
    const hexa_geometry *ground = &((const ode_walk *)context)->course->ground;
    return ground->heights[(ground->rows - 1 - row) * ground->columns + column];
}

// ODE's heightfield is y-up. Its bounds let ODE pass over shapes that are above all of it.
static void add_terrain(ode_walk *walk) {
    const hexa_geometry *ground = &walk->course->ground;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (int i = 0; i < ground->rows * ground->columns; i++) {
        lowest = fmin(lowest, ground->heights[i]);
        highest = fmax(highest, ground->heights[i]);
    }
    walk->terrain = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildCallback(walk->terrain, walk, terrain_height, ground->size.x,
                                      ground->size.y, ground->columns, ground->rows, 1, 0, 0.1, 0);
    dGeomHeightfieldDataSetBounds(walk->terrain, lowest, highest);
    walk->ground = dCreateHeightfield(NULL, walk->terrain, 1);
    hexa_vec3 center = walk->course->ground_center;
    dGeomSetPosition(walk->ground, center.x, center.y, center.z);
    dGeomSetQuaternion(walk->ground, (dQuaternion){sqrt(0.5), sqrt(0.5), 0, 0});
}

static void add_crate(ode_walk *walk) {
    hexa_vec3 size = walk->course->crate_size;
    hexa_vec3 center = walk->course->crate_center;
    dBodyID body = dBodyCreate(walk->world);
    dMass mass;
    dMassSetBoxTotal(&mass, walk->course->crate_mass, size.x, size.y, size.z);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, center.x, center.y, center.z);
    walk->crate = dCreateBox(NULL, size.x, size.y, size.z);
    dGeomSetBody(walk->crate, body);
}

static void add_robot(ode_walk *walk, int index) {
    ode_robot *robot = &walk->robots[index];
    hexa_pose poses[WALK_LINKS];
    walk_course_place(walk->course, index, poses);
    robot->shapes = dSimpleSpaceCreate(NULL);
    for (int i = 0; i < WALK_LINKS; i++) {
        robot->links[i] = add_link(walk, robot->shapes, &walk->course->links[i], poses[i]);
        dBodySetData(robot->links[i], robot);
        if (i > 0) {
            robot->hinges[i - 1] = add_hinge(walk, robot, i, poses[i]);
        }
    }
}

static void *create(const void *setup) {
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    ode_walk *walk = bench_allocate(1, sizeof *walk);
    walk->course = setup;
    walk->world = dWorldCreate();
    walk->contacts = dJointGroupCreate(0);
    dWorldSetGravity(walk->world, 0, 0, -WALK_GRAVITY);
    dWorldSetERP(walk->world, 0.8);
    dWorldSetCFM(walk->world, 1e-10);
    if (walk->course->ground.kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        add_terrain(walk);
    } else {
        walk->ground = dCreatePlane(NULL, 0, 0, 1, 0);
    }
    walk->robots = bench_allocate(walk->course->robot_count, sizeof *walk->robots);
    for (int i = 0; i < walk->course->robot_count; i++) {
        add_robot(walk, i);
    }
    if (walk->course->crate_mass > 0) {
        add_crate(walk);
    }
    return walk;
}

// `springs` of the robot's material act in series. Returns whether the shapes touch.
static bool add_contacts(ode_walk *walk, dGeomID a, dGeomID b, int springs) {
    const hexa_material *material = &walk->course->material;
    double resistance = WALK_STEP * material->stiffness + material->damping;
    dContactGeom points[PAIR_CONTACTS];
    int count = dCollide(a, b, PAIR_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.geom = points[i]};
        contact.surface.mode = dContactApprox1 | dContactSoftERP | dContactSoftCFM;
        contact.surface.mu =
            a == walk->crate || b == walk->crate ? WALK_CRATE_FRICTION : WALK_FRICTION;
        contact.surface.soft_erp = WALK_STEP * material->stiffness / resistance;
        contact.surface.soft_cfm = springs / resistance;
        dJointAttach(dJointCreateContact(walk->world, walk->contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
    return count > 0;
}

static void touch(void *context, dGeomID a, dGeomID b) {
    add_contacts(context, a, b, 1);
}

static int robot_of(const ode_walk *walk, dGeomID shape) {
    return (int)((const ode_robot *)dBodyGetData(dGeomGetBody(shape)) - walk->robots);
}

static void touch_robots(void *context, dGeomID a, dGeomID b) {
    ode_walk *walk = context;
    if (add_contacts(walk, a, b, 2)) {
        walk_note_touch(&walk->touches, robot_of(walk, a), robot_of(walk, b));
    }
}

static hexa_vec3 point_of(dBodyID body, hexa_vec3 from_center) {
    dVector3 point;
    dBodyGetRelPointPos(body, from_center.x, from_center.y, from_center.z, point);
    return hexa_vec3_make(point[0], point[1], point[2]);
}

// ODE has no rope. A contact with no friction along its line is one row that can only pull, and
// that lets the ends part by no more than the slack.
static void pull_rope(ode_walk *walk) {
    const walk_course *course = walk->course;
    dBodyID torso = walk->robots[0].links[0];
    dBodyID crate = dGeomGetBody(walk->crate);
    hexa_vec3 hitch = point_of(torso, hexa_vec3_sub(course->hitch, course->links[0].mass.center));
    hexa_vec3 span = hexa_vec3_sub(point_of(crate, course->crate_eye), hitch);
    double slack = course->rope_length - hexa_vec3_length(span);
    if (slack > ROPE_MARGIN) {
        return;
    }
    hexa_vec3 along = hexa_vec3_normalize(span);
    dContact rope = {.surface = {.mode = dContactMotionN, .motionN = -fmax(slack, 0) / WALK_STEP},
                     .geom = {.pos = {hitch.x, hitch.y, hitch.z},
                              .normal = {along.x, along.y, along.z},
                              .depth = fmax(-slack, 0)}};
    dJointAttach(dJointCreateContact(walk->world, walk->contacts, &rope), torso, crate);
}

static void collide(ode_walk *walk) {
    for (int i = 0; i < walk->course->robot_count; i++) {
        dGeomID shapes = (dGeomID)walk->robots[i].shapes;
        dSpaceCollide2(shapes, walk->ground, walk, touch);
        for (int other = 0; other < i; other++) {
            dSpaceCollide2(shapes, (dGeomID)walk->robots[other].shapes, walk, touch_robots);
        }
    }
    if (walk->crate) {
        dSpaceCollide2((dGeomID)walk->robots[0].shapes, walk->crate, walk, touch);
        touch(walk, walk->crate, walk->ground);
    }
    if (walk_is_crowded(walk->course)) {
        walk_note_step(&walk->touches);
    }
}

// A hinge counts its angle from the pose in which it was made.
static void drive(const ode_walk *walk, int index, int step) {
    const ode_robot *robot = &walk->robots[index];
    const double *first = walk_course_targets(walk->course, index, 0);
    const double *targets = walk_course_targets(walk->course, index, step);
    for (int j = 0; j < WALK_JOINTS; j++) {
        const hexa_servo *servo = &walk->course->links[j + 1].servo;
        double error = targets[j] - first[j] - dJointGetHingeAngle(robot->hinges[j]);
        dJointSetHingeParam(robot->hinges[j], dParamVel, servo->kp * error / implicit_gain(servo));
    }
}

static void run(void *state, int steps) {
    ode_walk *walk = state;
    const walk_course *course = walk->course;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < course->robot_count; i++) {
            drive(walk, i, step);
        }
        collide(walk);
        if (course->rope_length > 0) {
            pull_rope(walk);
        }
        dWorldStep(walk->world, WALK_STEP);
        dJointGroupEmpty(walk->contacts);
    }
}

static void report(void *state, bench_row *row) {
    const ode_walk *walk = state;
    double torso_x[WALK_MAX_ROBOTS];
    for (int i = 0; i < walk->course->robot_count; i++) {
        torso_x[i] = dBodyGetPosition(walk->robots[i].links[0])[0];
    }
    walk_report(walk->course, torso_x, walk->crate ? dGeomGetPosition(walk->crate)[0] : 0, row);
    if (walk_is_crowded(walk->course)) {
        walk_report_touches(&walk->touches, row);
    }
}

static void destroy(void *state) {
    ode_walk *walk = state;
    if (walk->crate) {
        dGeomDestroy(walk->crate);
    }
    dGeomDestroy(walk->ground);
    if (walk->terrain) {
        dGeomHeightfieldDataDestroy(walk->terrain);
    }
    dJointGroupDestroy(walk->contacts);
    for (int i = 0; i < walk->course->robot_count; i++) {
        dSpaceDestroy(walk->robots[i].shapes);
    }
    dWorldDestroy(walk->world);
    free(walk->robots);
    free(walk);
    dCloseODE();
}

const bench_driver walk_on_ode = {create, run, report, destroy};

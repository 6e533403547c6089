// Boxes as a plain ODE program: one stock space, QuickStep, and no contacts between sleepers.
#include <hexa/world.h>
#include <ode/ode.h>
#include <stdlib.h>
#include <time.h>

#include "layout.h"

#define QUADTREE_CELL 1.0 // m, about, of the smallest
#define TRIAL_STEPS 5

typedef struct ode_boxes {
    const box_layout *layout;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    int contact_count;
    dBodyID *bodies; // null for a fixed box
} ode_boxes;

static dSpaceID create_space(const box_layout *layout) {
    if (layout->space == ODE_SWEEP_AND_PRUNE) {
        return dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XYZ);
    }
    if (layout->space == ODE_QUADTREE) {
        double extent = layout->extent;
        int depth = (int)ceil(log2(2 * extent / QUADTREE_CELL));
        return dQuadTreeSpaceCreate(NULL, (dVector3){0}, (dVector3){extent, extent, extent}, depth);
    }
    dSpaceID space = dHashSpaceCreate(NULL);
    dHashSpaceSetLevels(space, -1, 0); // cells of 0.5 m and 1 m
    return space;
}

static dBodyID add_box(ode_boxes *boxes, const layout_box *box) {
    hexa_vec3 at = box->pose.position;
    hexa_quat turn = box->pose.rotation;
    dGeomID geom = dCreateBox(boxes->space, box->size.x, box->size.y, box->size.z);
    dBodyID body = box->fixed ? NULL : dBodyCreate(boxes->world);
    dGeomSetBody(geom, body);
    dGeomSetPosition(geom, at.x, at.y, at.z);
    dGeomSetQuaternion(geom, (dQuaternion){turn.w, turn.x, turn.y, turn.z});
    if (body) {
        dMass mass;
        dMassSetBox(&mass, BOXES_DENSITY, box->size.x, box->size.y, box->size.z);
        dBodySetMass(body, &mass);
        dBodySetLinearVel(body, box->velocity.x, box->velocity.y, box->velocity.z);
        (box->asleep ? dBodyDisable : dBodyEnable)(body);
    }
    return body;
}

static void collide(void *context, dGeomID first, dGeomID second) {
    ode_boxes *boxes = context;
    dBodyID a = dGeomGetBody(first);
    dBodyID b = dGeomGetBody(second);
    if (!(a && dBodyIsEnabled(a)) && !(b && dBodyIsEnabled(b))) {
        return;
    }
    dContactGeom points[BOXES_PAIR_CONTACTS];
    int count = dCollide(first, second, BOXES_PAIR_CONTACTS, points, sizeof *points);
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = BOXES_FRICTION},
                            .geom = points[i]};
        dJointAttach(dJointCreateContact(boxes->world, boxes->contacts, &contact), a, b);
    }
    boxes->contact_count += count;
}

static void run(void *state, int steps) {
    ode_boxes *boxes = state;
    for (int step = 0; step < steps; step++) {
        boxes->contact_count = 0;
        dSpaceCollide(boxes->space, boxes, collide);
        dWorldQuickStep(boxes->world, layout_step(boxes->layout));
        dJointGroupEmpty(boxes->contacts);
    }
}

static dWorldID create_world(const box_layout *layout) {
    hexa_world_def same = hexa_world_def_default();
    dWorldID world = dWorldCreate();
    dWorldSetGravity(world, 0, 0, -BOXES_GRAVITY);
    if (layout->at_defaults) {
        return world;
    }
    dWorldSetQuickStepNumIterations(world, BOXES_ITERATIONS);
    dWorldSetERP(world, same.error_reduction);
    dWorldSetCFM(world, same.compliance);
    dWorldSetContactSurfaceLayer(world, same.contact_layer);
    dWorldSetContactMaxCorrectingVel(world, same.max_push_speed);
    return world;
}

static void *create(const void *setup) {
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    ode_boxes *boxes = bench_allocate(1, sizeof *boxes);
    boxes->layout = setup;
    boxes->bodies = bench_allocate(boxes->layout->count, sizeof(dBodyID));
    boxes->world = create_world(boxes->layout);
    boxes->space = create_space(boxes->layout);
    boxes->contacts = dJointGroupCreate(0);
    dCreatePlane(boxes->space, 0, 0, 1, 0);
    for (int i = 0; i < boxes->layout->count; i++) {
        boxes->bodies[i] = add_box(boxes, &boxes->layout->boxes[i]);
    }
    run(boxes, BOXES_WARM_UP);
    return boxes;
}

static hexa_pose pose_of(dBodyID body) {
    const dReal *at = dBodyGetPosition(body);
    const dReal *turn = dBodyGetQuaternion(body);
    return (hexa_pose){{at[0], at[1], at[2]}, {turn[0], turn[1], turn[2], turn[3]}};
}

static void report(void *state, bench_row *row) {
    const ode_boxes *boxes = state;
    box_outcome outcome = {.contacts = boxes->contact_count};
    for (int i = 0; i < boxes->layout->count; i++) {
        if (boxes->bodies[i] && dBodyIsEnabled(boxes->bodies[i])) {
            boxes_count_awake(&outcome, &boxes->layout->boxes[i],
                              pose_of(boxes->bodies[i]).position);
        }
    }
    boxes_report(&outcome, row);
}

static void destroy(void *state) {
    ode_boxes *boxes = state;
    dJointGroupDestroy(boxes->contacts);
    dSpaceDestroy(boxes->space);
    dWorldDestroy(boxes->world);
    free(boxes->bodies);
    free(boxes);
    dCloseODE();
}

const bench_driver boxes_on_ode = {create, run, report, destroy};

void boxes_settle_on_ode(box_layout *layout, int steps) {
    ode_boxes *boxes = create(layout);
    run(boxes, steps);
    for (int i = 0; i < layout->count; i++) {
        if (boxes->bodies[i]) {
            layout->boxes[i].pose = pose_of(boxes->bodies[i]);
        }
    }
    destroy(boxes);
}

// The least of a few steps' times, which the machine's other work disturbs least.
static clock_t time_a_step(const box_layout *layout) {
    ode_boxes *boxes = create(layout);
    clock_t least = 0;
    for (int step = 0; step < TRIAL_STEPS; step++) {
        clock_t start = clock();
        run(boxes, 1);
        clock_t spent = clock() - start;
        least = step == 0 || spent < least ? spent : least;
    }
    destroy(boxes);
    return least;
}

const char *boxes_choose_ode_space(box_layout *layout) {
    static const char *const names[ODE_SPACE_COUNT] = {"hash space", "sweep and prune", "quadtree"};
    box_layout trial = *layout;
    clock_t least = 0;
    for (int space = 0; space < ODE_SPACE_COUNT; space++) {
        trial.space = (ode_space)space;
        clock_t spent = time_a_step(&trial);
        if (space == 0 || spent < least) {
            least = spent;
            layout->space = trial.space;
        }
    }
    return names[layout->space];
}

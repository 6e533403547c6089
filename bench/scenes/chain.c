// A chain of 20 hinges swings under gravity: as 6-DoF joints, as plain hinges, and as ODE's own
// hinges in a plain ODE program. Longer chains show how the cost grows.
#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/world.h>
#include <ode/ode.h>
#include <stdlib.h>

#include "../bench.h"

#define LINKS 20
#define LENGTH 0.25      // of a link, m
#define MASS 1.0         // kg
#define INERTIA 0.006    // about each axis, kg m^2
#define RELEASE 0.5      // from straight down, rad
#define STEP 0.005       // s
#define COMPLIANCE 1e-10 // the library's defaults, for ODE
#define ERROR_REDUCTION 0.2

// The point that is `links` along the chain as it starts.
static hexa_vec3 along_chain(double links) {
    return hexa_vec3_make(links * LENGTH * sin(RELEASE), 0, -links * LENGTH * cos(RELEASE));
}

// Where the last link is, and the worst gap at a hinge, show that each engine did the same job.
static void add_figures(bench_row *row, double tip_x, double gap) {
    bench_add(row, "tip_x_m", tip_x);
    bench_add(row, "gap_mm", 1000 * gap);
}

typedef struct chain_setup {
    hexa_joint_kind kind;
    int link_count;
} chain_setup;

typedef struct hexa_chain {
    hexa_world *world;
    hexa_body_id tip;
    hexa_joint_id *joints;
    int link_count;
} hexa_chain;

static void *create_on_hexa(const void *setup) {
    const chain_setup *given = setup;
    hexa_joint_kind kind = given->kind;
    hexa_chain *chain = bench_allocate(1, sizeof *chain);
    chain->link_count = given->link_count;
    chain->joints = bench_allocate(chain->link_count, sizeof *chain->joints);
    hexa_world_def world = hexa_world_def_default();
    bench_check(hexa_world_create(&world, &chain->world));
    hexa_body_def link = hexa_body_def_default();
    link.mass = (hexa_mass){.mass = MASS, .inertia = {.xx = INERTIA, .yy = INERTIA, .zz = INERTIA}};
    hexa_vec3 axis = {0, 1, 0};
    chain->tip = HEXA_BODY_WORLD;
    for (int i = 0; i < chain->link_count; i++) {
        hexa_body_id above = chain->tip;
        link.pose.position = along_chain(i + 0.5);
        bench_check(hexa_body_create(chain->world, &link, &chain->tip));
        if (kind == HEXA_JOINT_D6) {
            hexa_d6_def def = hexa_d6_def_hinge(above, chain->tip, along_chain(i), axis);
            bench_check(hexa_d6_create(chain->world, &def, &chain->joints[i]));
        } else {
            hexa_joint_def def = hexa_joint_def_make(kind, above, chain->tip, along_chain(i), axis);
            bench_check(hexa_joint_create(chain->world, &def, &chain->joints[i]));
        }
    }
    return chain;
}

static void run_on_hexa(void *state, int steps) {
    hexa_chain *chain = state;
    for (int i = 0; i < steps; i++) {
        bench_check(hexa_world_step(chain->world, STEP));
    }
}

static void report_on_hexa(void *state, bench_row *row) {
    hexa_chain *chain = state;
    double gap = 0;
    for (int i = 0; i < chain->link_count; i++) {
        hexa_joint_state joint;
        bench_check(hexa_joint_get_state(chain->world, chain->joints[i], &joint));
        gap = fmax(gap, hexa_vec3_length(joint.pose.position));
    }
    hexa_pose tip;
    bench_check(hexa_body_get_pose(chain->world, chain->tip, &tip));
    add_figures(row, tip.position.x, gap);
}

static void destroy_on_hexa(void *state) {
    hexa_chain *chain = state;
    hexa_world_destroy(chain->world);
    free(chain->joints);
    free(chain);
}

typedef struct ode_chain {
    dWorldID world;
    dBodyID tip;
    dJointID joints[LINKS];
} ode_chain;

static void *create_on_ode(const void *setup) {
    (void)setup;
    ode_chain *chain = bench_allocate(1, sizeof *chain);
    if (!dInitODE2(0)) {
        bench_fail("ODE did not start");
    }
    chain->world = dWorldCreate();
    dWorldSetGravity(chain->world, 0, 0, -9.81);
    dWorldSetCFM(chain->world, COMPLIANCE);
    dWorldSetERP(chain->world, ERROR_REDUCTION);
    dMass mass;
    dMassSetParameters(&mass, MASS, 0, 0, 0, INERTIA, INERTIA, INERTIA, 0, 0, 0);
    for (int i = 0; i < LINKS; i++) {
        hexa_vec3 center = along_chain(i + 0.5);
        hexa_vec3 anchor = along_chain(i);
        dBodyID link = dBodyCreate(chain->world);
        dBodySetMass(link, &mass);
        dBodySetPosition(link, center.x, center.y, center.z);
        chain->joints[i] = dJointCreateHinge(chain->world, NULL);
        dJointAttach(chain->joints[i], link, chain->tip);
        dJointSetHingeAnchor(chain->joints[i], anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(chain->joints[i], 0, 1, 0);
        chain->tip = link;
    }
    return chain;
}

static void run_on_ode(void *state, int steps) {
    ode_chain *chain = state;
    for (int i = 0; i < steps; i++) {
        dWorldStep(chain->world, STEP);
    }
}

static void report_on_ode(void *state, bench_row *row) {
    ode_chain *chain = state;
    double gap = 0;
    for (int i = 0; i < LINKS; i++) {
        dVector3 ends[2];
        dJointGetHingeAnchor(chain->joints[i], ends[0]);
        dJointGetHingeAnchor2(chain->joints[i], ends[1]);
        gap = fmax(gap, dCalcPointsDistance3(ends[0], ends[1]));
    }
    add_figures(row, dBodyGetPosition(chain->tip)[0], gap);
}

static void destroy_on_ode(void *state) {
    dWorldDestroy(((ode_chain *)state)->world);
    dCloseODE();
    free(state);
}

static void run_chain(void) {
    static const bench_driver on_hexa = {create_on_hexa, run_on_hexa, report_on_hexa,
                                         destroy_on_hexa};
    static const bench_driver on_ode = {create_on_ode, run_on_ode, report_on_ode, destroy_on_ode};
    static const chain_setup chains[] = {{HEXA_JOINT_D6, LINKS},
                                         {HEXA_JOINT_HINGE, LINKS},
                                         {HEXA_JOINT_D6, 100},
                                         {HEXA_JOINT_D6, 1000}};
    int steps = bench_size(50, 2000);
    int long_steps = bench_size(5, 400);
    const bench_case cases[] = {
        {"hexa", "6-DoF joints", &on_hexa, &chains[0], .steps = steps},
        {"hexa", "plain hinges", &on_hexa, &chains[1], .steps = steps},
        {"ode", NULL, &on_ode, NULL, .steps = steps},
        {"hexa", "100 links", &on_hexa, &chains[2], .steps = long_steps, .weighed = true},
        {"hexa", "1000 links", &on_hexa, &chains[3], .steps = long_steps, .weighed = true,
         .baseline = 3},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
}

const bench_scene chain_scene = {"a chain of 20 hinges swings, and longer ones", run_chain};

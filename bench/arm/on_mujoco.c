// MuJoCo gets the mechanism as libhexa saves it.
#include <mujoco/mujoco.h>
#include <stdlib.h>

#include "motion.h"

typedef struct mujoco_arm {
    const arm_motion *motion;
    mjModel *model;
    mjData *data;
} mujoco_arm;

static mjModel *compile(const hexa_mechanism *mechanism) {
    static char error[1000];
    size_t length = 0;
    bench_check(hexa_mjcf_format(mechanism, NULL, 0, &length));
    char *text = bench_allocate((int)length + 1, 1);
    bench_check(hexa_mjcf_format(mechanism, text, length + 1, NULL));
    mjVFS *files = bench_allocate(1, sizeof *files);
    mj_defaultVFS(files);
    mj_addBufferVFS(files, "arm.xml", text, (int)length);
    mjModel *model = mj_loadXML("arm.xml", files, error, sizeof error);
    mj_deleteVFS(files);
    free(files);
    free(text);
    if (!model) {
        bench_fail(error);
    }
    return model;
}

// Islands and the midphase only slow a scene this small.
static void *create(const void *setup) {
    mujoco_arm *arm = bench_allocate(1, sizeof *arm);
    arm->motion = setup;
    arm->model = compile(arm->motion->mechanism);
    arm->model->opt.timestep = ARM_STEP;
    arm->model->opt.disableflags |= mjDSBL_ISLAND | mjDSBL_MIDPHASE;
    arm->data = mj_makeData(arm->model);
    mj_resetDataKeyframe(arm->model, arm->data, 0);
    return arm;
}

static void run(void *state, int steps) {
    const mujoco_arm *arm = state;
    for (int step = 0; step < steps; step++) {
        const double *targets = arm_targets(arm->motion, step);
        for (int i = 0; i < arm->model->nu; i++) {
            arm->data->ctrl[i] = targets[arm->model->actuator_trnid[(ptrdiff_t)2 * i]];
        }
        mj_step(arm->model, arm->data);
    }
}

static void report(void *state, bench_row *row) {
    const mujoco_arm *arm = state;
    arm_report(arm->motion, arm->data->qpos, row);
}

static void destroy(void *state) {
    mujoco_arm *arm = state;
    mj_deleteData(arm->data);
    mj_deleteModel(arm->model);
    free(arm);
}

const bench_driver arm_on_mujoco = {create, run, report, destroy};

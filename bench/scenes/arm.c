#include "../arm/motion.h"

#ifdef BENCH_MUJOCO
#define ON_MUJOCO (&arm_on_mujoco)
#else
#define ON_MUJOCO NULL
#endif

// It ends half way through a cycle, where the joints are farthest from their start.
static void run_arm(void) {
    arm_motion motion =
        arm_motion_make(bench_model(BENCH_SOURCE_DIR "/examples/robots/arm.urdf.xacro"));
    int steps = bench_size(0, 10) * ARM_CYCLE + ARM_CYCLE / 2;
    const bench_case cases[] = {{"hexa", NULL, &arm_on_hexa, &motion, .steps = steps},
                                {"mujoco", NULL, ON_MUJOCO, &motion, .steps = steps}};
    bench_compare(cases, BENCH_COUNT_OF(cases));
    arm_motion_free(&motion);
}

const bench_scene arm_scene = {"a bolted arm with coupled fingers follows sines", run_arm};

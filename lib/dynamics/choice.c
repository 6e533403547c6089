// Choosing among this folder's builds as the program runs.
#include "dynamics/heap.h"
#include "dynamics/tree_work.h"

extern const hx_solver_build hx_this_solver_avx2;
extern const hx_heap_stages hx_heap_stages_x4, hx_heap_stages_x8, hx_heap_stages_x16;
extern const hx_limb_stages hx_stages_limbs4, hx_stages_limbs4vl, hx_stages_limbs8;

int hx_best_vector_bits(void) {
#ifdef HX_WIDE_LANES
    return __builtin_cpu_is("intel") ? 256 : 512;
#else
    return 128;
#endif
}

const hx_solver_build *hx_best_solver(void) {
#ifdef HX_WIDE_LANES
    if (__builtin_cpu_supports("avx2")) {
        return &hx_this_solver_avx2;
    }
#endif
    return &hx_this_solver;
}

const hx_heap_stages *hx_best_heap_stages(int max_lanes) {
#ifdef HX_WIDE_LANES
    if (max_lanes >= 16 && __builtin_cpu_supports("avx512dq")) {
        return &hx_heap_stages_x16;
    }
    if (max_lanes >= 8 && __builtin_cpu_supports("avx2")) {
        return &hx_heap_stages_x8;
    }
#endif
    (void)max_lanes;
    return &hx_heap_stages_x4;
}

// Wider lanes than there are limbs to fill would only be slower.
hx_limb_build hx_best_limb_build(const hx_tree *tree) {
    return tree->limb_count > 4 && hx_best_vector_bits() >= 512 ? HX_LIMBS_8 : HX_LIMBS_4_VL;
}

#ifdef HX_WIDE_LANES
static bool has_usual_limbs(const hx_tree *tree) {
    for (int i = 0; i < tree->limb_count; i++) {
        if (tree->limbs[i].count != HX_USUAL_LIMB || tree->limbs[i].forks) {
            return false;
        }
    }
    return true;
}
#endif

// Or null.
static const hx_limb_stages *choose_stages(const hx_tree *tree, hx_limb_build best) {
#ifdef HX_WIDE_LANES
    if (best >= HX_LIMBS_8 && __builtin_cpu_supports("avx512dq")) {
        return &hx_stages_limbs8;
    }
    if (best >= HX_LIMBS_4_VL && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && has_usual_limbs(tree)) {
        return &hx_stages_limbs4vl;
    }
    if (best >= HX_LIMBS_4 && __builtin_cpu_supports("avx2")) {
        return &hx_stages_limbs4;
    }
#endif
    (void)tree;
    (void)best;
    return NULL;
}

hexa_status hx_tree_use_lanes(hx_tree *tree, const hexa_multibody_def *def, hx_limb_build best) {
    const hx_limb_stages *stages = tree->limb_count > 1 ? choose_stages(tree, best) : NULL;
    return stages ? stages->create(def, &tree->lanes) : HEXA_OK;
}

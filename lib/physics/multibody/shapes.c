// The list of a multibody's shapes, and their bounds.
#include "physics/multibody/multibody.h"
#include "physics/world.h"

// On Windows gcc does not align the stack for wide vectors.
#if defined(HX_WIDE_LANES) && !defined(_WIN32)
#define HX_AVX2_FUNCTIONS
#include <immintrin.h>
#endif

static void put_shape(hx_multibody *multibody, hx_link_shape listed) {
    HX_PUT(multibody->shapes, listed);
    multibody->solids_end = listed.radius == 0 ? multibody->shapes.count : multibody->solids_end;
}

void hx_multibody_list_shape(hx_multibody *multibody, hx_shape *shape) {
    const hexa_geometry *form = &shape->geometry.form;
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE;
    hx_link_shape listed = {
        .shape = shape,
        .frame = &shape->body->state.frame,
        .center = shape->offset.origin,
        .reach = hexa_vec3_scale(shape->offset.z, capsule ? form->length / 2 : 0),
        .radius = capsule || form->kind == HEXA_GEOMETRY_SPHERE ? form->radius : 0};
    double astray = fabs(listed.reach.y) + fabs(listed.reach.z); // that a quarter turn leaves
    listed.along_x = listed.radius > 0 && listed.center.y == 0 && listed.center.z == 0 &&
                     astray <= 1e-15 * fabs(listed.reach.x);
    listed.reach = listed.along_x ? (hexa_vec3){listed.reach.x, 0, 0} : listed.reach;
    put_shape(multibody, listed);
    multibody->bounds = hx_bounds_join(&multibody->bounds, &shape->bounds);
}

void hx_multibody_unlist_shape(hx_multibody *multibody, const hx_shape *shape) {
    int count = multibody->shapes.count;
    multibody->shapes.count = multibody->solids_end = 0;
    for (int i = 0; i < count; i++) {
        if (multibody->shapes.items[i].shape != shape) {
            put_shape(multibody, multibody->shapes.items[i]);
        }
    }
}

// A hull's tightest box takes longer to find than its link takes to step, so it gets a looser one.
static void bound_solid(hx_shape *shape) {
    if (hx_shape_kind(shape) == HEXA_GEOMETRY_HULL) {
        shape->placed = false;
        shape->bounds = hx_bounds_apply(hx_shape_placed(shape).frame, &shape->geometry.bounds);
    } else {
        hx_shape_update_bounds(shape);
    }
}

static hx_bounds bounds_of_base(const hx_multibody *multibody) {
    hexa_vec3 base = multibody->links[0]->state.frame.origin;
    return (hx_bounds){base, base};
}

#ifdef HX_AVX2_FUNCTIONS

__attribute__((target("avx2"))) static void store_bounds(double *bounds, __m256d lower,
                                                         __m256d upper) {
    _mm256_storeu_pd(bounds, _mm256_blend_pd(lower, _mm256_permute4x64_pd(upper, 0), 8));
    _mm_storeu_pd(bounds + 4, _mm256_castpd256_pd128(_mm256_permute4x64_pd(upper, 9)));
}

// move_rounds(), with x, y and z side by side. A vector's fourth number is whatever follows it.
__attribute__((target("avx2"))) static void move_rounds_avx2(hx_multibody *multibody) {
    __m256d lowest = _mm256_loadu_pd(&multibody->links[0]->state.frame.origin.x);
    __m256d highest = lowest;
    for (int i = 0, count = multibody->shapes.count; i < count; i++) {
        const hx_link_shape *listed = &multibody->shapes.items[i];
        double *bounds = &listed->shape->bounds.lower.x;
        const double *frame = &listed->frame->x.x;
        __m256d lower;
        __m256d upper;
        if (listed->along_x || listed->radius > 0) {
            __m256d x = _mm256_loadu_pd(frame);
            __m256d offset = x * listed->center.x;
            __m256d reach = x * listed->reach.x;
            if (!listed->along_x) {
                __m256d y = _mm256_loadu_pd(frame + 3);
                __m256d z = _mm256_loadu_pd(frame + 6);
                offset = offset + y * listed->center.y + z * listed->center.z;
                reach = reach + y * listed->reach.y + z * listed->reach.z;
            }
            __m256d center = _mm256_loadu_pd(frame + 9) + offset;
            __m256d half = listed->radius + _mm256_andnot_pd(_mm256_set1_pd(-0.0), reach);
            lower = center - half;
            upper = center + half;
            store_bounds(bounds, lower, upper);
            listed->shape->placed = false;
        } else {
            lower = _mm256_setr_pd(bounds[0], bounds[1], bounds[2], 0);
            upper = _mm256_setr_pd(bounds[3], bounds[4], bounds[5], 0);
        }
        lowest = _mm256_min_pd(lowest, lower);
        highest = _mm256_max_pd(highest, upper);
    }
    store_bounds(&multibody->bounds.lower.x, lowest, highest);
}

#endif

// Moves the spheres and capsules, and gathers the bounds of all the shapes.
static void move_rounds(hx_multibody *multibody) {
#ifdef HX_AVX2_FUNCTIONS
    if (__builtin_cpu_supports("avx2")) {
        move_rounds_avx2(multibody);
        return;
    }
#endif
    hx_bounds all = bounds_of_base(multibody);
    for (int i = 0; i < multibody->shapes.count; i++) {
        const hx_link_shape *listed = &multibody->shapes.items[i];
        if (listed->radius > 0) {
            hexa_vec3 half =
                hexa_vec3_add((hexa_vec3){listed->radius, listed->radius, listed->radius},
                              hx_vec3_abs(hx_frame_rotate(listed->frame, listed->reach)));
            listed->shape->bounds =
                hx_bounds_around(hx_frame_apply(listed->frame, listed->center), half);
            listed->shape->placed = false;
        }
        all = hx_bounds_join(&all, &listed->shape->bounds);
    }
    multibody->bounds = all;
}

static void fit_leaf(hexa_world *world, const hx_multibody *multibody) {
    hexa_vec3 travel = hexa_vec3_scale(multibody->state->linear, world->pace.step);
    hx_broad_phase_glide(&world->broad_phase, multibody->leaf, &multibody->bounds, &travel,
                         HUGE_VAL);
}

void hx_multibody_move_shapes(hexa_world *world, hx_multibody *multibody) {
    for (int i = 0; i < multibody->solids_end; i++) {
        const hx_link_shape *listed = &multibody->shapes.items[i];
        if (listed->radius == 0) {
            bound_solid(listed->shape);
        }
    }
    move_rounds(multibody);
    fit_leaf(world, multibody);
}

void hx_multibody_gather_bounds(hexa_world *world, hx_multibody *multibody) {
    hx_bounds all = bounds_of_base(multibody);
    for (int i = 0; i < multibody->shapes.count; i++) {
        all = hx_bounds_join(&all, &multibody->shapes.items[i].shape->bounds);
    }
    multibody->bounds = all;
    fit_leaf(world, multibody);
}

bool hx_multibody_has_obstacles(const hexa_world *world, const hx_multibody *multibody) {
    const hx_body *base = multibody->links[0];
    int count = world->obstacle_count;
    for (int i = 0; base->anchored && multibody->self_pairs.count == 0 && i < base->shapes.count;
         i++) {
        count -= hx_shape_is_obstacle(base->shapes.items[i]);
    }
    return count > 0;
}

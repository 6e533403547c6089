// Each stage of a tree's limbs, in lanes: it gathers what it needs of the scalar build's records,
// runs the same code as that build would, and scatters what the rest of the solver reads.
#include "base/error.h"
#include "dynamics/limbs/bundles.h"
#include "dynamics/limbs/records.h"

#define TRIANGLE (HX_BUNDLE_JOINTS * (HX_BUNDLE_JOINTS + 1) / 2)
#define LONGEST_SUM HX_REALS(hx_base_system)
#define DRIVE_REALS ((int)(offsetof(hx_drive, mode) / sizeof(hx_real)))
#define SUBTREE_SUMS (HX_REALS(hx_composite) + HX_REALS(hx_spatial))
#define STAGE static __attribute__((flatten))

// One for each bundle.
struct hx_limb_scratch {
    hx_tree_work work;
    hx_tree_input input;
    hx_problem problem;
    hx_real state[HX_REALS(hx_tree_state) + HX_BUNDLE_JOINTS * HX_REALS(hx_tree_joint)];
    hx_drive drives[HX_BUNDLE_JOINTS];
    hx_joint_work joints[HX_BUNDLE_JOINTS];
    hx_equation rows[HX_BUNDLE_JOINTS];
    hx_real impulses[HX_BUNDLE_JOINTS];
    hx_real blocks[TRIANGLE], factors[TRIANGLE];
};

// What each limb adds to something of the base's. These are added in the order of the limbs.
typedef struct limb_shares {
    _Alignas(32) double of[HEXA_MAX_LINKS][LONGEST_SUM];
} limb_shares;

HX_INLINE void note_shares(limb_shares *shares, const hx_bundle *bundle, int at, const void *reals,
                           int count) {
    scatter(reals, count, places_in(&shares->of[0][at], LONGEST_SUM, bundle->limbs));
}

// Four at a time, as they were written, or each load would wait for two stores.
HX_INLINE void add_shares(const limb_shares *restrict shares, int limb_count, int at,
                          double *restrict sum, int count) {
    __m256d totals[LONGEST_SUM / 4];
    _Pragma("GCC unroll 7") for (ptrdiff_t i = 0; i < count / 4; i++) {
        totals[i] = _mm256_setr_pd(sum[4 * i], sum[4 * i + 1], sum[4 * i + 2], sum[4 * i + 3]);
    }
    for (int limb = 0; limb < limb_count; limb++) {
        _Pragma("GCC unroll 7") for (ptrdiff_t i = 0; i < count / 4; i++) {
            totals[i] += _mm256_loadu_pd(&shares->of[limb][at + 4 * i]);
        }
    }
    _Pragma("GCC unroll 7") for (ptrdiff_t i = 0; i < count / 4; i++) {
        _mm256_storeu_pd(sum + 4 * i, totals[i]);
    }
}

HX_INLINE const hx_bundles *bundles_of(const hx_limb_lanes *lanes) {
    return (const hx_bundles *)lanes;
}

// For an array by link, which the joints' indices are then good for.
HX_INLINE const double *after_base(const void *array, int stride) {
    return (const double *)array + stride;
}

// A bundle's part of a placement: the base and its links, and then their frames.
HX_INLINE void point_placement(const hx_bundle *bundle, const void *memory, hx_placement *placed) {
    placed->tree = bundle->tree;
    placed->links = (hx_link_work *)((hx_real *)(uintptr_t)memory + bundle->placed); // NOLINT
    placed->frames = (hx_axes *)(placed->links + limb_length(bundle) + 1);
}

// Only the first `lane_count` lanes are written.
HX_INLINE void give_link_states(const hx_placement *placed, const hx_bundle *bundle,
                                void *const *outputs, int lane_count) {
    for (int j = 0; j < limb_length(bundle); j++) {
        double *records[HX_LANES];
        for (int lane = 0; lane < lane_count; lane++) {
            records[lane] = outputs[bundle->joints[j][lane] + 1];
        }
        hx_vec3 motion[3];
        link_motion(placed, j + 1, &motion[0], &motion[1], &motion[2]);
        scatter_to(&placed->frames[j + 1], HX_REALS(hx_axes), records, 0, lane_count);
        scatter_to(motion, 3 * HX_REALS(hx_vec3), records, HX_REALS(hx_axes), lane_count);
    }
}

STAGE void place(const hx_limb_lanes *lanes, void *memory, const void *states,
                 const void *const base[3], void *const *outputs) {
    for (int i = 0; i < bundles_of(lanes)->count; i++) {
        const hx_bundle *bundle = &bundles_of(lanes)->items[i];
        hx_tree_joint joints[HX_BUNDLE_JOINTS];
        hx_placement placed;
        point_placement(bundle, memory, &placed);
        spread(placed.frames, 3 * HX_REALS(hx_vec3), base[0]);
        spread(&placed.links->hinge, HX_REALS(hx_vec3), base[1]);
        spread(&placed.links->velocity, HX_REALS(hx_spatial),
               (const double *)base[1] + offsetof(hx_link_work, velocity) / sizeof(hx_real));
        spread(&placed.center, 2 * HX_REALS(hx_vec3), base[2]);
        for (int j = 0; j < limb_length(bundle); j++) { // the angle and the speed come first
            gather(&joints[j], 4, places_in(states, HX_REALS(hx_tree_joint), bundle->joints[j]));
        }
        hx_place_links(&placed, joints);
        if (outputs && bundle->limb_count <= HX_LANES - 2) {
            give_link_states(&placed, bundle, outputs, HX_LANES - 2);
        } else if (outputs) {
            give_link_states(&placed, bundle, outputs, HX_LANES);
        }
    }
}

static void unpack(const hx_limb_lanes *lanes, const void *memory, void *frames, void *links) {
    for (int i = 0; i < bundles_of(lanes)->count; i++) {
        const hx_bundle *bundle = &bundles_of(lanes)->items[i];
        hx_placement placed;
        point_placement(bundle, memory, &placed);
        for (int j = 0; j < limb_length(bundle); j++) {
            const int *joints = bundle->joints[j];
            HX_SCATTER(placed.frames[j + 1], after_base(frames, HX_REALS(hx_axes)), joints);
            HX_SCATTER(placed.links[j + 1], after_base(links, HX_REALS(hx_link_work)), joints);
        }
    }
}

HX_INLINE hx_record_places drive_places(const hx_limb_records *records, const int *joints) {
    return places_in(records->drives, (ptrdiff_t)(records->drive_size / sizeof(double)), joints);
}

HX_INLINE hexa_servo_mode mode_of(hx_record_places drives, int lane) {
    hexa_servo_mode mode;
    __builtin_memcpy(&mode, record_of(drives, lane) + DRIVE_REALS, sizeof mode);
    return mode;
}

// False if like joints are in different modes.
static bool take_joints(hx_limb_scratch *scratch, const hx_bundle *bundle,
                        const hx_limb_records *records) {
    hx_tree_state *state = (hx_tree_state *)scratch->state;
    bool alike = true;
    for (int j = 0; j < limb_length(bundle); j++) {
        hx_record_places drives = drive_places(records, bundle->joints[j]);
        HX_GATHER(state->joints[j], records->states, bundle->joints[j]);
        gather(&scratch->drives[j], DRIVE_REALS, drives);
        scratch->drives[j].mode = mode_of(drives, 0);
        for (int lane = 1; lane < HX_LANES; lane++) {
            alike &= mode_of(drives, lane) == scratch->drives[j].mode;
        }
    }
    return alike;
}

static void point_work(hx_limb_scratch *scratch, const hx_bundle *bundle, const hx_pace *pace) {
    hx_tree_work *work = &scratch->work;
    scratch->problem.pace = *pace;
    scratch->input.state = (hx_tree_state *)scratch->state;
    scratch->input.drives = scratch->drives;
    work->tree = bundle->tree;
    work->input = &scratch->input;
    work->problem = &scratch->problem;
    work->rows = scratch->rows;
    work->joints = scratch->joints;
    work->blocks = scratch->blocks;
    work->factors = scratch->factors;
    work->limb_impulses = scratch->impulses;
}

// What only the building of the equations needs, by link.
typedef struct link_scratch {
    hx_subtree subtrees[HX_BUNDLE_JOINTS + 1];
    hx_wrench loads[HX_BUNDLE_JOINTS + 1];
    hx_real mass_scales[HX_BUNDLE_JOINTS + 1];
} link_scratch;

static void take_loads(link_scratch *own, const hx_bundle *bundle, const hx_limb_records *records) {
    for (int j = 0; j < limb_length(bundle); j++) {
        const int *joints = bundle->joints[j];
        if (records->loads) {
            HX_GATHER(own->loads[j + 1], after_base(records->loads, HX_REALS(hx_wrench)), joints);
        }
        if (records->mass_scales) {
            gather(&own->mass_scales[j + 1], 1,
                   places_in(after_base(records->mass_scales, 1), 1, joints));
        }
    }
}

// Here the base moves as the real one does, but has no mass or force before the limb's.
static void build(hx_limb_scratch *scratch, const hx_bundle *bundle, const hx_limb_records *records,
                  limb_shares *shares) {
    link_scratch own;
    if (records->loads || records->mass_scales) {
        take_loads(&own, bundle, records);
    }
    spread(&own.subtrees[0], 2 * HX_REALS(hx_spatial), records->base);
    clear(&own.subtrees[0].composite, SUBTREE_SUMS);
    hx_tree_work *work = &scratch->work;
    point_placement(bundle, records->placed, &work->placed);
    work->subtrees = own.subtrees;
    scratch->input.loads = records->loads ? own.loads : NULL;
    scratch->input.mass_scales = records->mass_scales ? own.mass_scales : NULL;
    hx_build_limbs(work);
    note_shares(shares, bundle, 0, &own.subtrees[0].composite, SUBTREE_SUMS);
    work->subtrees = NULL;
    scratch->input.loads = NULL;
    scratch->input.mass_scales = NULL;
}

HX_INLINE void note_momentum(limb_shares *shares, const hx_limb_scratch *scratch,
                             const hx_bundle *bundle) {
    hx_vec3 own = hx_joint_momentum(&scratch->work);
    note_shares(shares, bundle, SUBTREE_SUMS, (hx_real[]){own.x, own.y, own.z, own.z}, 4);
}

HX_INLINE void add_momentum(const limb_shares *shares, const hx_limb_records *records) {
    double total[4] = {0};
    add_shares(shares, bundles_of(records->lanes)->limb_count, SUBTREE_SUMS, total, 4);
    __builtin_memcpy(records->momentum, total, sizeof(hexa_vec3));
}

STAGE bool begin(hx_limb_scratch *scratch, const hx_limb_records *records, double *fastest) {
    const hx_bundles *bundles = bundles_of(records->lanes);
    limb_shares shares;
    hx_real speeds = real_of(0);
    for (int i = 0; i < bundles->count; i++) {
        if (!take_joints(&scratch[i], &bundles->items[i], records)) {
            return false;
        }
        point_work(&scratch[i], &bundles->items[i], records->pace);
        speeds = real_max(speeds, hx_predict_joint_speeds(&scratch[i].work));
        hx_prepare_joints(&scratch[i].work);
        build(&scratch[i], &bundles->items[i], records, &shares);
        note_momentum(&shares, &scratch[i], &bundles->items[i]);
    }
    add_shares(&shares, bundles->limb_count, 0,
               (double *)records->base + offsetof(hx_subtree, composite) / sizeof(hx_real),
               SUBTREE_SUMS);
    add_momentum(&shares, records);
    *fastest = 0;
    for (int lane = 0; lane < HX_LANES; lane++) {
        *fastest = hx_max(*fastest, speeds[lane]);
    }
    return true;
}

STAGE void factor(hx_limb_scratch *scratch, const hx_limb_records *records, void *base) {
    const hx_bundles *bundles = bundles_of(records->lanes);
    limb_shares shares;
    for (int i = 0; i < bundles->count; i++) {
        const hx_bundle *bundle = &bundles->items[i];
        hx_real taken[LONGEST_SUM];
        clear(taken, LONGEST_SUM);
        hx_factor_limbs(&scratch[i].work, (hx_base_system *)taken);
        note_shares(&shares, bundle, 0, taken, LONGEST_SUM);
        for (int j = 0; j < limb_length(bundle); j++) {
            scatter(&scratch[i].impulses[j], 1, places_in(records->impulses, 1, bundle->slots[j]));
        }
    }
    add_shares(&shares, bundles->limb_count, 0, base, LONGEST_SUM);
}

STAGE void back_substitute(hx_limb_scratch *scratch, const hx_limb_records *records,
                           const void *base) {
    const hx_bundles *bundles = bundles_of(records->lanes);
    hx_six change;
    spread(&change, HX_REALS(hx_six), base);
    for (int i = 0; i < bundles->count; i++) {
        const hx_bundle *bundle = &bundles->items[i];
        for (int j = 0; j < limb_length(bundle); j++) {
            gather(&scratch[i].impulses[j], 1, places_in(records->impulses, 1, bundle->slots[j]));
        }
        hx_back_substitute_limbs(&scratch[i].work, &change, mask_of(true));
    }
}

STAGE bool revise(hx_limb_scratch *scratch, const hx_limb_records *records, int pass) {
    bool moved = false;
    for (int i = 0; i < bundles_of(records->lanes)->count; i++) {
        moved |= mask_any(hx_revise_joints(&scratch[i].work, pass, mask_of(true)));
    }
    return moved;
}

static void give_states(const hx_limb_scratch *scratch, const hx_bundle *bundle,
                        const hx_limb_records *records) {
    for (int j = 0; j < limb_length(bundle); j++) {
        HX_SCATTER(scratch->input.state->joints[j], records->states, bundle->joints[j]);
    }
}

STAGE void advance(hx_limb_scratch *scratch, const hx_limb_records *records) {
    const hx_bundles *bundles = bundles_of(records->lanes);
    limb_shares shares;
    for (int i = 0; i < bundles->count; i++) {
        hx_advance_joints(&scratch[i].work);
        hx_couple_state(scratch[i].work.tree, scratch[i].input.state);
        note_momentum(&shares, &scratch[i], &bundles->items[i]);
        give_states(&scratch[i], &bundles->items[i], records);
    }
    add_momentum(&shares, records);
}

static void leave(hx_limb_scratch *scratch, const hx_limb_records *records) {
    const hx_bundles *bundles = bundles_of(records->lanes);
    for (int i = 0; i < bundles->count; i++) {
        const hx_bundle *bundle = &bundles->items[i];
        give_states(&scratch[i], bundle, records);
        for (int j = 0; j < limb_length(bundle); j++) {
            HX_SCATTER(scratch[i].joints[j], records->joints, bundle->joints[j]);
            HX_SCATTER(scratch[i].rows[j], records->rows, bundle->slots[j]);
        }
        scatter(scratch[i].blocks, triangle_row(limb_length(bundle)),
                places_in(records->blocks, 1, bundle->blocks));
        scatter(scratch[i].factors, triangle_row(limb_length(bundle)),
                places_in(records->factors, 1, bundle->blocks));
    }
}

extern const hx_limb_stages HX_VARIANT(hx_stages);

static void lay_out_placement(hx_bundles *bundles) {
    hx_limb_lanes *lanes = &bundles->lanes;
    int reals = 0;
    for (hx_bundle *bundle = bundles->items; bundle < bundles->items + bundles->count; bundle++) {
        bundle->placed = reals;
        for (int j = 0; j < limb_length(bundle); j++) {
            for (int lane = 0; lane < bundle->limb_count; lane++) {
                lanes->link_offsets[bundle->joints[j][lane] + 1] =
                    (reals + (j + 1) * HX_REALS(hx_link_work)) * HX_LANES + lane;
            }
        }
        reals += (limb_length(bundle) + 1) * (HX_REALS(hx_link_work) + HX_REALS(hx_axes));
    }
    lanes->placed_size = (size_t)reals * sizeof(hx_real);
    lanes->width = HX_LANES;
}

static void lay_out_scratch(hx_bundles *bundles) {
    hx_limb_lanes *lanes = &bundles->lanes;
    for (int i = 0; i < bundles->count; i++) {
        size_t first = (size_t)i * sizeof(hx_limb_scratch);
        int factor = (int)((first + offsetof(hx_limb_scratch, factors)) / sizeof(double));
        int coupling =
            (int)((first + offsetof(hx_limb_scratch, rows[0].whitened_coupling)) / sizeof(double));
        for (int lane = 0; lane < bundles->items[i].limb_count; lane++) {
            lanes->factor_offsets[bundles->items[i].limbs[lane]] = factor + lane;
            lanes->coupling_offsets[bundles->items[i].limbs[lane]] = coupling + lane;
        }
    }
    lanes->scratch_size = (size_t)bundles->count * sizeof(hx_limb_scratch);
}

static hexa_status create(const hexa_multibody_def *def, hx_limb_lanes **lanes) {
    hx_bundles *bundles;
    HX_TRY(hx_bundles_create(def, &bundles));
    if (bundles) {
        bundles->lanes.stages = &HX_VARIANT(hx_stages);
        lay_out_scratch(bundles);
        lay_out_placement(bundles);
    }
    *lanes = (hx_limb_lanes *)bundles;
    return HEXA_OK;
}

static void destroy(hx_limb_lanes *lanes) {
    hx_bundles_destroy((hx_bundles *)lanes);
}

const hx_limb_stages HX_VARIANT(hx_stages) = {create, destroy,         place,  unpack,  begin,
                                              factor, back_substitute, revise, advance, leave};

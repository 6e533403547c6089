// Links against each other, in lanes. Each solid is its core, a capsule, but a box stays a box
// against anything smaller. A pair touches at one point.
#include "batch/lanes/contacts.h"
#include "dynamics/memory.h"

#define PROJECTIONS 4 // from a rod to a box and back, which close in on their nearest points

static hx_gap rod_to_box(const hx_vec3 ends[2], hx_real radius, const hx_solid *solid,
                         const hx_axes *link) {
    hx_axes box = hx_solid_axes(solid, link);
    hx_vec3 start = axes_unrotate(&box, vec_sub(ends[0], box.origin));
    hx_vec3 along = axes_unrotate(&box, vec_sub(ends[1], ends[0]));
    hx_vec3 nearest = vec_zero();
    hx_gap gap;
    for (int i = 0; i < PROJECTIONS; i++) {
        hx_vec3 center =
            vec_add_scaled(start, along, segment_share(along, vec_sub(nearest, start)));
        gap = ball_to_box(center, radius, vec_of(solid->half), &nearest);
    }
    return (hx_gap){gap.distance, axes_rotate(&box, gap.normal),
                    vec_add(box.origin, axes_rotate(&box, gap.point))};
}

static hx_gap gap_of(const hx_axes *frames, hx_solid_pair pair) {
    const hx_axes *of_a = &frames[pair.a->link];
    const hx_axes *of_b = &frames[pair.b->link];
    const hx_vec3 ends[] = {axes_apply(of_a, pair.a->core.ends[0]),
                            axes_apply(of_a, pair.a->core.ends[1])};
    hx_real radius = real_of(pair.a->core.radius);
    if (pair.b->kind == HEXA_GEOMETRY_BOX) {
        return rod_to_box(ends, radius, pair.b, of_b);
    }
    hx_gap gap = rod_to_edge(ends, radius, axes_apply(of_b, pair.b->core.ends[0]),
                             axes_apply(of_b, pair.b->core.ends[1]), of_b->z);
    gap.distance -= real_of(pair.b->core.radius);
    return gap;
}

// The larger box, if there is one, comes second.
static hx_solid_pair pair_of(const hx_solid *a, const hx_solid *b) {
    bool swaps =
        a->kind == HEXA_GEOMETRY_BOX && (b->kind != HEXA_GEOMETRY_BOX || a->bound > b->bound);
    return swaps ? (hx_solid_pair){b, a} : (hx_solid_pair){a, b};
}

static void place_at_rest(hx_copy_worker *worker, const hx_copy_plan *plan) {
    worker->saved->pose.rotation.w = real_of(1);
    for (int j = 0; j < plan->robot.link_count - 1; j++) {
        worker->saved->joints[j].angle = real_of(plan->robot.links[j + 1].angle);
    }
    hx_tree_place(worker->placed, worker->saved);
}

// Adds the pairs between two links' solids, unless any of them overlap.
static bool pair_links(hx_copy_worker *worker, const hx_solid *first, const hx_solid *second,
                       const hx_solid *end) {
    int before = worker->pairs.count;
    for (const hx_solid *a = first; a->link == first->link; a++) {
        for (const hx_solid *b = second; b < end && b->link == second->link; b++) {
            if (mask_any(gap_of(hx_tree_frames(worker->placed), pair_of(a, b)).distance <= 0)) {
                worker->pairs.count = before;
                return true;
            }
            if (hx_filters_meet(a->shape, b->shape) && !HX_APPEND(worker->pairs, pair_of(a, b))) {
                return false;
            }
        }
    }
    return true;
}

hexa_status hx_pair_solids(hx_copy_worker *worker, const hx_copy_plan *plan) {
    place_at_rest(worker, plan);
    const hx_solid *end = plan->solids + plan->solid_count;
    for (const hx_solid *a = plan->solids; a < end; a++) {
        for (const hx_solid *b = a + 1; b < end && (a == plan->solids || a[-1].link != a->link);
             b++) {
            if (b[-1].link != b->link && plan->robot.links[b->link].parent != a->link &&
                !pair_links(worker, a, b, end)) {
                return hx_fail_memory();
            }
        }
    }
    return HEXA_OK;
}

static bool add_contact(hx_copy_worker *worker, const hx_copy_group *group, hx_solid_pair pair,
                        const hx_pace *pace) {
    hx_gap gap = gap_of(hx_tree_frames(worker->placed), pair);
    hx_mask touches = group->running & (gap.distance <= 0);
    if (!mask_any(touches)) {
        return true;
    }
    if (!HX_RESERVE_LANES(worker->contacts, worker->contacts.count + 1)) {
        return false;
    }
    hx_contact_input *contact = &worker->contacts.items[worker->contacts.count++];
    hexa_material surface = hx_mix_materials(&pair.a->shape->material, &pair.b->shape->material);
    hx_set_contact(contact, &group->plan->world, &surface, &gap, touches, pace);
    contact->a = (hx_side){HX_SIDE_LINK, pair.a->link, 0};
    contact->b = (hx_side){HX_SIDE_LINK, pair.b->link, 0};
    contact->impulse = vec_zero();
    return true;
}

bool hx_find_self_contacts(hx_copy_worker *worker, const hx_copy_group *group,
                           const hx_pace *pace) {
    const hx_solid *solids = group->plan->solids;
    const hx_axes *frames = hx_tree_frames(worker->placed);
    for (int i = 0; i < group->plan->solid_count; i++) {
        worker->centers[i] = axes_apply(&frames[solids[i].link], solids[i].center);
    }
    for (int i = 0; i < worker->pairs.count; i++) {
        hx_solid_pair pair = worker->pairs.items[i];
        hx_vec3 apart = vec_sub(worker->centers[pair.a - solids], worker->centers[pair.b - solids]);
        double reach = 1.001 * (pair.a->bound + pair.b->bound); // so that rounding never decides
        if (mask_any(vec_dot(apart, apart) <= real_of(reach * reach)) &&
            !add_contact(worker, group, pair, pace)) {
            return false;
        }
    }
    return true;
}

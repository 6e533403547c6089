// A multibody's life. All that can fail is done before the world is touched.

#include "base/check.h"
#include "base/memory.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

static void free_contents(hx_multibody *multibody) {
    hx_placement_destroy(multibody->placed);
    hx_shared_tree_leave(multibody->shared);
    hx_appearance_release(&multibody->appearance);
    void *const arrays[] = {
        multibody->links,      multibody->link_states, multibody->self_pairs.items,
        multibody->joints,     multibody->state,       multibody->drives,
        multibody->meters,     multibody->loads,       multibody->shapes.items,
        multibody->actuations, multibody->actuated};
    for (int i = 0; i < HX_COUNT_OF(arrays); i++) {
        hx_free(arrays[i]);
    }
}

static void discard(hx_multibody *multibody) {
    for (int i = 0; multibody->links && i < multibody->link_count && multibody->links[i]; i++) {
        hx_body *link = multibody->links[i];
        for (int k = 0; k < link->shapes.count; k++) {
            hx_shape_discard(link->shapes.items[k]);
        }
        hx_free(link->shapes.items);
        hx_free(link);
    }
    free_contents(multibody);
    hx_free(multibody);
}

static hexa_status allocate(const hexa_world *world, hx_multibody *made,
                            const hexa_multibody_def *def) {
    size_t count = (size_t)def->link_count;
    HX_TRY(hx_shared_tree_join(world, def, &made->shared));
    HX_TRY(hx_placement_create(made->shared->tree, &made->placed));
    made->links = hx_allocate(count, sizeof(hx_body *));
    made->link_states = hx_allocate(count, sizeof(hx_link_state *));
    made->joints = hx_allocate(count, sizeof *made->joints);
    made->state = hx_allocate(1, hx_tree_state_size(made->shared->tree));
    made->drives = hx_allocate(count, sizeof *made->drives);
    made->meters = hx_allocate(count, sizeof *made->meters);
    made->loads = hx_allocate(count, sizeof *made->loads);
    int pairs = def->self_collision ? def->link_count * (def->link_count - 1) / 2 : 0;
    bool room = made->links && made->link_states && made->joints && made->state && made->drives &&
                made->meters && made->loads && HX_RESERVE(made->self_pairs, pairs) &&
                (!hx_has_actuators(def) || hx_multibody_allocate_actuators(made));
    return room ? HEXA_OK : hx_fail_memory();
}

// Its shapes wait in its list until it enters the world.
static hexa_status draft_link(const hexa_link_def *def, hx_body **link) {
    *link = hx_allocate(1, sizeof **link);
    if (!*link || !HX_RESERVE((*link)->shapes, def->shape_count)) {
        return hx_fail_memory();
    }
    for (int i = 0; i < def->shape_count; i++) {
        hx_shape *shape;
        HX_TRY(hx_shape_make(&def->shapes[i], &shape));
        HX_PUT((*link)->shapes, shape);
    }
    return HEXA_OK;
}

static hexa_status draft(hexa_world *world, const hexa_multibody_def *def, hx_multibody *made) {
    int shape_count = 0;
    for (int i = 0; i < def->link_count; i++) {
        shape_count += def->links[i].shape_count;
    }
    HX_TRY(hx_pool_reserve(world, HX_MULTIBODY, 1));
    HX_TRY(hx_pool_reserve(world, HX_SHAPE, shape_count));
    HX_TRY(hx_body_reserve(world, def->link_count));
    HX_TRY(allocate(world, made, def));
    for (int i = 0; i < def->link_count; i++) {
        HX_TRY(hx_at_index(draft_link(&def->links[i], &made->links[i]), i));
        made->link_states[i] = &made->links[i]->state.as_link;
    }
    bool room =
        HX_RESERVE(made->shapes, shape_count) && hx_broad_phase_reserve(&world->broad_phase);
    return room ? HEXA_OK : hx_fail_memory();
}

static void enter_link(hexa_world *world, hx_multibody *multibody, const hexa_multibody_def *def,
                       int index) {
    hx_body *link = multibody->links[index];
    int shape_count = link->shapes.count;
    hexa_body_def body = hexa_body_def_default();
    body.mass_from_shapes = false;
    body.mass = def->links[index].mass;
    body.settings.can_sleep = def->can_sleep;
    link->shapes.count = 0;
    hx_body_enter(world, link, &body);
    link->root = multibody->links[0];
    link->multibody = multibody;
    link->link = index;
    link->reduced = def->solver == HEXA_SOLVER_AUTO;
    link->anchored = def->fixed_base && index == 0;
    bool covered = hx_appearance_covers(&multibody->appearance, index);
    for (int i = 0; i < shape_count; i++) {
        link->shapes.items[i]->covered = covered;
        link->totals = hx_totals_with(link, link->shapes.items[i]);
        hx_shape_attach(world, link, link->shapes.items[i]);
    }
    hx_body_measure_reach(link);
    multibody->mass += body.mass.mass;
}

static void describe_joint(hx_multibody *multibody, int joint, const hexa_link_def *def) {
    hexa_vec3 axis = hexa_vec3_normalize(def->axis);
    multibody->joints[joint] = (hx_link_joint){.parent = def->parent,
                                               .slides = def->joint == HEXA_LINK_SLIDER,
                                               .follows = def->coupling.leader > 0,
                                               .axis = axis,
                                               .spoke = hexa_vec3_perpendicular(axis),
                                               .rest = hx_pose_normalize(def->pose),
                                               .first_angle = def->angle,
                                               .rotor_inertia = hx_rotor_inertia(def),
                                               .given_pose = def->pose,
                                               .given_axis = def->axis,
                                               .coupling = def->coupling};
    multibody->drives[joint].servo = def->servo;
    if (def->actuator && def->coupling.leader == 0) {
        hx_multibody_fit_actuator(multibody, joint, def->actuator);
    }
}

static void enter(hexa_world *world, hx_multibody *multibody, const hexa_multibody_def *def) {
    hx_pool_add(world, HX_MULTIBODY, &multibody->object, sizeof *multibody);
    multibody->object.user = def->user;
    multibody->appearance = hx_appearance_share(def->appearance);
    for (int i = 0; i < def->link_count; i++) {
        enter_link(world, multibody, def, i);
    }
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        describe_joint(multibody, joint, &def->links[joint + 1]);
    }
    hx_multibody_restart(multibody, def->pose, NULL);
    hx_bounds start = {def->pose.position, def->pose.position};
    multibody->leaf = hx_broad_phase_add(&world->broad_phase,
                                         (hx_proxy){.owner = multibody, .compound = true}, &start);
    hx_body_move_shapes(world, multibody->links[0]);
    if (def->self_collision) {
        hx_multibody_pair_links(multibody);
    }
    hx_body_wake(world, multibody->links[0]);
}

hexa_status hexa_multibody_create(hexa_world *world, const hexa_multibody_def *def,
                                  hexa_multibody_id *multibody) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_check_multibody_def(def));
    HX_REQUIRE(multibody);
    hx_multibody *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->link_count = def->link_count;
    hexa_status status = draft(world, def, made);
    if (status != HEXA_OK) {
        discard(made);
        return status;
    }
    enter(world, made, def);
    *multibody = (hexa_multibody_id){made->object.id};
    return HEXA_OK;
}

void hx_multibody_remove(hexa_world *world, hx_multibody *multibody) {
    hx_body *base = multibody->links[0];
    hx_object_drop_parts(&multibody->object);
    for (int i = 0; i < multibody->link_count; i++) {
        hx_object_drop_parts(&multibody->links[i]->object);
    }
    hx_body_drop_constraints(base);
    for (int i = multibody->link_count - 1; i >= 0; i--) {
        hx_body_remove(world, multibody->links[i]);
    }
    hx_broad_phase_remove(&world->broad_phase, multibody->leaf);
    free_contents(multibody);
    hx_pool_remove(world, HX_MULTIBODY, &multibody->object);
}

hexa_status hexa_multibody_destroy(hexa_world *world, hexa_multibody_id multibody) {
    hx_multibody *found;
    HX_TRY(hx_multibody_edit(world, multibody, &found));
    hx_body_disturb(world, found->links[0]);
    hx_multibody_remove(world, found);
    return HEXA_OK;
}

bool hexa_multibody_exists(const hexa_world *world, hexa_multibody_id multibody) {
    return hx_object_peek(world, HX_MULTIBODY, multibody.id) != NULL;
}

// Bodies, and which of them sleep together.
#include "physics/def_checks.h"
#include "physics/save/sections.h"

// They are saved, since summing them afresh could round otherwise.
static hexa_status keep_totals(hx_archive *archive, hx_shape_totals *totals) {
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &totals->heaviest, HX_MASS_PARTS(totals->mass));
    HX_KEEP(archive, 3, HEXA_UNLIMITED, &totals->thickness, HX_XYZ(totals->extent.lower),
            HX_XYZ(totals->extent.upper));
    HX_KEEP_INTEGER(archive, 4, totals->removals, 0, HEXA_MAX_OBJECTS);
    return hx_check(totals->thickness > 0, "thickness", "must be positive", totals->thickness);
}

// What a link takes from its multibody instead.
static hexa_status keep_free_body(hx_archive *archive, hx_body *body) {
    hx_body_state *state = &body->state;
    hexa_mass mass = body->mass;
    HX_KEEP_INTEGER(archive, 5, body->kind, 0, HEXA_BODY_STATIC);
    HX_KEEP(archive, 6, HX_CHECKED_LATER, HX_MASS_PARTS(mass));
    HX_KEEP(archive, 7, HX_CHECKED_LATER, HX_MASS_PARTS(body->given_mass));
    HX_KEEP(archive, 8, HX_CHECKED_LATER, &state->gravity_scale, &state->settings.linear_damping,
            &state->settings.angular_damping);
    HX_KEEP_INTEGER(archive, 9, state->locks, 0, HEXA_LOCK_MOVES | HEXA_LOCK_TURNS);
    HX_KEEP_FLAGS(archive, 10, &body->mass_from_shapes, &state->settings.finite_rotation,
                  &state->settings.gyroscopic, &state->has_target);
    if (state->has_target) {
        hx_keep_pose(archive, 11, &state->target);
    }
    HX_TRY(hx_check(!state->has_target || body->kind == HEXA_BODY_KINEMATIC, "kind",
                    "must be kinematic to have a target", body->kind));
    HX_TRY(hx_check_mass(&mass));
    HX_TRY(hx_check_mass(&body->given_mass));
    HX_TRY(hx_check_gravity_scale(state->gravity_scale));
    if (archive->reading) {
        hx_body_take_mass(body, &mass);
    }
    return hx_check_body_settings(&state->settings);
}

static hexa_status check_axes(const hx_frame *frame) {
    HX_TRY(hx_check_unit("axes", hexa_vec3_dot(frame->x, frame->x)));
    HX_TRY(hx_check_unit("axes", hexa_vec3_dot(frame->y, frame->y)));
    HX_TRY(hx_check_unit("axes", hexa_vec3_dot(frame->z, frame->z)));
    return hx_check_unit("axes", hexa_vec3_dot(frame->z, hexa_vec3_cross(frame->x, frame->y)));
}

// A link's axes come from its tree, and not from its rotation.
static hexa_status keep_motion(hx_archive *archive, hx_body *body) {
    hx_body_state *state = &body->state;
    hexa_pose pose = {state->frame.origin, state->rotation};
    hx_keep_pose(archive, 12, &pose);
    if (archive->reading) {
        hx_body_place(body, pose);
    }
    if (body->multibody) {
        HX_KEEP(archive, 13, HX_FAR, HX_XYZ(state->frame.x), HX_XYZ(state->frame.y),
                HX_XYZ(state->frame.z));
    }
    HX_KEEP(archive, 14, HX_FAR, HX_XYZ(state->center), HX_XYZ(state->linear),
            HX_XYZ(state->angular));
    HX_KEEP(archive, 15, HX_FINITE, HX_XYZ(state->contact_force), &state->earned_energy,
            &state->unearned_energy);
    HX_KEEP_FLAGS(archive, 16, &state->settings.can_sleep, &state->bullet, &state->teleported,
                  &state->stopped, &state->loaded, &state->disabled, &state->known_asleep,
                  &state->fell_back);
    if (hx_comes_next(archive, 17, body->root->state.loaded)) {
        HX_KEEP(archive, 17, HX_FINITE, HX_WRENCH_PARTS(state->load),
                HX_WRENCH_PARTS(state->impulse));
    }
    return check_axes(&state->frame);
}

static hexa_status make_body(hexa_world *world, int slot) {
    hexa_body_def def = hexa_body_def_default();
    HX_TRY(hx_body_reserve(world, 1));
    HX_TRY(hx_claim_slot(world, HX_BODY, slot));
    return hx_body_add(world, &def) ? HEXA_OK : hx_fail_memory();
}

// Links and the world's own body are there already.
hexa_status hx_keep_body(hx_archive *archive, hx_object *object) {
    int slot;
    HX_TRY(hx_keep_slot(archive, 1, HX_BODY, object, &slot));
    if (!hx_object_at(archive->world, HX_BODY, slot)) {
        HX_TRY(make_body(archive->world, slot));
    }
    hx_body *body = hx_body_at(archive->world, (uint32_t)slot);
    HX_TRY(keep_totals(archive, &body->totals));
    if (hx_body_is_world(body)) {
        return HEXA_OK;
    }
    HX_TRY(body->multibody ? HEXA_OK : keep_free_body(archive, body));
    return keep_motion(archive, body);
}

static bool can_wake(const hx_body *body) {
    return body->root == body && body->kind != HEXA_BODY_STATIC && !body->state.disabled;
}

static bool sleeps_alone(const hx_body *root) {
    return root->state.asleep && root->state.next_sleeper == root->object.id.slot;
}

static hexa_status keep_awake_root(hx_archive *archive, hx_body *root) {
    HX_TRY(hx_keep_body_reference(archive, 1, &root));
    HX_KEEP(archive, 2, HX_FINITE, &root->state.rest_time);
    if (archive->reading) {
        HX_TRY(hx_check(can_wake(root) && root->state.asleep, "slot", "cannot be awake",
                        root->object.id.slot));
        root->state.asleep = false;
        hx_awake_add(archive->world, root);
    }
    return HEXA_OK;
}

// Each member joins the ring as it is read, so that the ring is whole wherever that fails.
static hexa_status read_ring(hx_archive *archive) {
    hx_body *last = NULL;
    while (hx_comes_next(archive, 1, false)) {
        hx_body *root = NULL;
        HX_TRY(hx_keep_body_reference(archive, 1, &root));
        HX_TRY(hx_check(can_wake(root) && hx_body_is_dynamic(root) && sleeps_alone(root), "slot",
                        "cannot sleep in this island", root->object.id.slot));
        if (last) {
            root->state.next_sleeper = last->state.next_sleeper;
            last->state.next_sleeper = root->object.id.slot;
        }
        last = root;
    }
    return HEXA_OK;
}

static void write_rings(hx_archive *archive, int tag) {
    const hexa_world *world = archive->world;
    int count = hx_slot_count(world, HX_BODY);
    bool *written = hx_archive_allocate(archive, count, sizeof *written);
    for (int slot = 0; written && slot < count; slot++) {
        hx_body *root = hx_body_at(world, (uint32_t)slot);
        bool starts = root && root->state.asleep && !sleeps_alone(root) && !written[slot];
        if (!hx_record_open(archive, tag, starts)) {
            continue;
        }
        for (; root && !written[root->object.id.slot];
             root = hx_body_at(world, root->state.next_sleeper)) {
            written[root->object.id.slot] = true;
            hx_archive_note(archive, hx_keep_body_reference(archive, 1, &root));
        }
        hx_record_close(archive);
    }
}

hexa_status hx_keep_sleep(hx_archive *archive) {
    hexa_world *world = archive->world;
    while (archive->reading && world->awake.count > 0) { // loading a joint wakes its bodies
        hx_awake_remove(world, world->awake.items[0]);
    }
    for (int i = 0; hx_record_open(archive, 1, i < world->awake.count); i++) {
        hx_archive_note(archive,
                        keep_awake_root(archive, archive->reading ? NULL : world->awake.items[i]));
        hx_record_close(archive);
    }
    if (!archive->reading) {
        write_rings(archive, 2);
    }
    while (hx_record_open(archive, 2, false)) {
        hx_archive_note(archive, read_ring(archive));
        hx_record_close(archive);
    }
    return HEXA_OK;
}

// The order of a saved world's records, and those of the world itself.
#include "physics/save/whole_world.h"

#include "physics/save/sections.h"

#define MOST_COUNT (INT64_MAX / 2) // which can be counted on from

enum section {
    SETTINGS = 1,
    STATISTICS,
    GENERATIONS,
    MULTIBODY,
    BODY,
    SHAPE,
    JOINT,
    JOINT_ORDER,
    PART,
    FREE_SLOTS,
    SLEEP,
    CONTACTS,
    EVENT
};

static const hx_kind SAVED_KINDS[] = {HX_BODY, HX_SHAPE, HX_JOINT, HX_MULTIBODY, HX_PART};

_Static_assert(HX_COUNT_OF(SAVED_KINDS) == HX_KIND_COUNT, "every kind is saved");
_Static_assert(HX_BODY == 0 && HX_SHAPE == 1 && HX_JOINT == 2 && HX_MULTIBODY == 3,
               "files name a part's host by these numbers");

static hexa_status keep_settings(hx_archive *archive) {
    hexa_world *world = archive->world;
    hexa_world_def def = world->def;
    HX_KEEP_INTEGER(archive, 1, world->tag, 1, UINT32_MAX - 1);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, HX_XYZ(def.gravity), &def.max_substep,
            &def.error_reduction, &def.compliance, &def.contact_layer, &def.max_push_speed,
            &def.bounce_speed, &def.sleep_speed, &def.sleep_time, &def.max_speed, &def.max_spin,
            &def.ink_evaporation);
    HX_KEEP_INTEGER(archive, 3, def.pair_contacts, 0, INT32_MAX);
    HX_KEEP_INTEGER(archive, 4, def.stepper, 0, HEXA_STEPPER_ITERATIVE);
    HX_KEEP_INTEGER(archive, 5, def.exact_rows, 0, INT32_MAX);
    HX_KEEP_INTEGER(archive, 6, def.iterations, 0, INT32_MAX);
    HX_KEEP_INTEGER(archive, 7, def.continuous, 0, HEXA_CONTINUOUS_ALL);
    HX_KEEP(archive, 9, HX_CHECKED_LATER, HX_XYZ(def.lower_bound), HX_XYZ(def.upper_bound));
    world->tag = archive->former ? archive->former->tag : world->tag;
    return archive->reading ? hexa_world_set_def(world, &def) : HEXA_OK;
}

static hexa_status keep_statistics(hx_archive *archive) {
    hx_tally *tally = &archive->world->tally;
    hx_pace *pace = &archive->world->pace;
    HX_KEEP(archive, 1, HX_FINITE, &tally->time);
    HX_KEEP(archive, 2, HX_FAR, &pace->step, &pace->recent, &pace->mend_time, &pace->freshness,
            &pace->rate);
    HX_KEEP_INTEGER(archive, 3, tally->substeps, 0, MOST_COUNT);
    HX_KEEP_INTEGER(archive, 4, tally->reduced_solves, 0, MOST_COUNT);
    HX_KEEP_INTEGER(archive, 5, tally->unconverged, 0, MOST_COUNT);
    HX_KEEP_INTEGER(archive, 6, tally->solver_warnings, 0, MOST_COUNT);
    HX_KEEP_INTEGER(archive, 7, tally->work, 0, MOST_COUNT);
    HX_KEEP_INTEGER(archive, 8, tally->islands.exact, 0, HEXA_MAX_OBJECTS);
    HX_KEEP_INTEGER(archive, 9, tally->islands.iterative, 0, HEXA_MAX_OBJECTS);
    HX_KEEP_INTEGER(archive, 10, tally->islands.reduced, 0, HEXA_MAX_OBJECTS);
    HX_KEEP_INTEGER(archive, 11, tally->islands.on_ode, 0, HEXA_MAX_OBJECTS);
    return hx_check_within("substep", pace->step, 0, 2);
}

static void keep_event(hx_archive *archive, hexa_event *event) {
    HX_KEEP_INTEGER(archive, 1, event->kind, 0, HEXA_EVENT_OUT_OF_BOUNDS);
    HX_KEEP(archive, 2, HX_FINITE, &event->time, HX_XYZ(event->point), HX_XYZ(event->normal),
            &event->speed);
    hx_keep_id(archive, 3, &event->body_a.id);
    hx_keep_id(archive, 4, &event->body_b.id);
    hx_keep_id(archive, 5, &event->shape_a.id);
    hx_keep_id(archive, 6, &event->shape_b.id);
    hx_keep_id(archive, 7, &event->joint.id);
}

static void keep_events(hx_archive *archive) {
    hexa_world *world = archive->world;
    archive->subject = "event";
    for (int i = 0; hx_record_open(archive, EVENT, i < world->events.count); i++) {
        if (archive->reading && !HX_APPEND(world->events, (hexa_event){0})) {
            hx_archive_note(archive, hx_fail_memory());
        } else {
            keep_event(archive, &world->events.items[i]);
        }
        hx_record_close(archive);
    }
}

// False, with a failure noted, if the record is missing.
static bool open_section(hx_archive *archive, enum section tag, const char *subject) {
    archive->subject = subject;
    bool open = hx_record_open(archive, (int)tag, true);
    hx_archive_note(archive, open ? HEXA_OK : hx_fail(HEXA_ERROR_FORMAT, "", "is missing"));
    return open;
}

static void keep_section(hx_archive *archive, enum section tag, const char *subject,
                         hexa_status (*keep)(hx_archive *archive)) {
    if (open_section(archive, tag, subject)) {
        hx_archive_note(archive, keep(archive));
        hx_record_close(archive);
    }
}

static void keep_for_each_kind(hx_archive *archive, enum section tag, const char *subject,
                               hexa_status (*keep)(hx_archive *archive, hx_kind kind)) {
    for (int i = 0; i < HX_KIND_COUNT && open_section(archive, tag, subject); i++) {
        hx_archive_note(archive, keep(archive, SAVED_KINDS[i]));
        hx_record_close(archive);
    }
}

// Shapes are written body by body, so that each body lists them in the same order again.
static void keep_shapes(hx_archive *archive) {
    const hexa_world *world = archive->world;
    archive->subject = "shape";
    if (archive->reading) {
        hx_keep_objects(archive, SHAPE, HX_SHAPE, hx_keep_shape);
        return;
    }
    for (int slot = 0; slot < hx_slot_count(world, HX_BODY); slot++) {
        const hx_body *body = hx_body_at(world, (uint32_t)slot);
        for (int i = 0; body && hx_record_open(archive, SHAPE, i < body->shapes.count); i++) {
            hx_archive_note(archive, hx_keep_shape(archive, &body->shapes.items[i]->object));
            hx_record_close(archive);
        }
    }
}

static void keep_joints(hx_archive *archive) {
    const hexa_world *world = archive->world;
    archive->subject = "joint";
    hx_keep_objects(archive, JOINT, HX_JOINT, hx_keep_joint);
    int *places = hx_archive_allocate(archive, hx_slot_count(world, HX_JOINT), sizeof *places);
    for (int slot = 0; places && slot < hx_slot_count(world, HX_BODY); slot++) {
        hx_body *root = hx_body_at(world, (uint32_t)slot);
        if (root && root->constraints.count > 1 && hx_record_open(archive, JOINT_ORDER, true)) {
            hx_archive_note(archive, hx_keep_joint_order(archive, root, places));
            hx_record_close(archive);
        }
    }
}

static void keep_world(hx_archive *archive, const hx_part_formats *formats) {
    keep_section(archive, SETTINGS, "settings", keep_settings);
    keep_section(archive, STATISTICS, "statistics", keep_statistics);
    keep_for_each_kind(archive, GENERATIONS, "generations", hx_keep_generations);
    archive->subject = "multibody";
    hx_keep_objects(archive, MULTIBODY, HX_MULTIBODY, hx_keep_multibody);
    archive->subject = "body";
    hx_keep_objects(archive, BODY, HX_BODY, hx_keep_body);
    keep_shapes(archive);
    keep_joints(archive);
    archive->subject = "part";
    hx_keep_parts(archive, PART, formats);
    keep_for_each_kind(archive, FREE_SLOTS, "free slots", hx_keep_free_slots);
    keep_section(archive, SLEEP, "sleep", hx_keep_sleep);
    keep_section(archive, CONTACTS, "contacts", hx_keep_contacts);
    keep_events(archive);
    archive->subject = "world";
}

void hx_world_write(hx_archive *archive, const hexa_world *world, const hx_part_formats *formats) {
    archive->world = (hexa_world *)(uintptr_t)world; // NOLINT(performance-no-int-to-ptr): only read
    keep_world(archive, formats);
}

// Every body counts as moved, so that a host which draws by moves finds them all.
static void rebuild_derived(hexa_world *world) {
    world->bullet_count = 0;
    for (int slot = 0; slot < hx_slot_count(world, HX_BODY); slot++) {
        hx_body *body = hx_body_at(world, (uint32_t)slot);
        if (!body) {
            continue;
        }
        world->bullet_count += body->state.bullet;
        hx_body_measure_reach(body);
        if (body->root == body && !hx_body_is_world(body)) {
            hx_body_move_shapes(world, body);
            HX_PUT(world->moved, body->object.id);
        }
    }
}

// Whatever a check refused, the fault is the file's.
static hexa_status failure_of(const hx_archive *archive) {
    hexa_error cause = archive->failure;
    if (cause.status != HEXA_ERROR_MEMORY && cause.status != HEXA_ERROR_UNSUPPORTED) {
        cause.status = HEXA_ERROR_FORMAT;
    }
    return hx_error_restore(&cause);
}

hexa_status hx_world_read(const unsigned char *bytes, size_t size, const hexa_world *former,
                          const hx_part_formats *formats, hexa_world **world) {
    hexa_world_def def = hexa_world_def_default();
    hx_archive archive = {
        .reading = true, .former = former, .bytes = bytes, .marks = {0, size}, .depth = 1};
    HX_TRY(hexa_world_create(&def, &archive.world));
    archive.world->births = former ? former->births : archive.world->births;
    keep_world(&archive, formats);
    hx_record_close(&archive);
    hx_archive_free(&archive);
    if (hx_archive_status(&archive) != HEXA_OK) {
        hexa_world_destroy(archive.world);
        return failure_of(&archive);
    }
    rebuild_derived(archive.world);
    hx_world_reserve_tag(archive.world->tag);
    archive.world->structure = hx_hash_bytes(1, bytes, size);
    *world = archive.world;
    return HEXA_OK;
}

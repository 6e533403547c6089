#include "io/load/loaded.h"

#include <string.h>

#define MAX_KEPT 32

static hexa_mechanism *mechanisms[MAX_KEPT];
static hexa_world *worlds[MAX_KEPT];
static int mechanism_count;
static int world_count;

void loaded_clean_up(void) {
    while (mechanism_count > 0) {
        hexa_mechanism_destroy(mechanisms[--mechanism_count]);
    }
    while (world_count > 0) {
        hexa_world_destroy(worlds[--world_count]);
    }
    sample_clean_up();
}

const hexa_mechanism *loaded_file(const char *path, const hexa_load_def *def) {
    assert_true(mechanism_count < MAX_KEPT);
    assert_ok(hexa_mechanism_load(path, def, &mechanisms[mechanism_count]));
    return mechanisms[mechanism_count++];
}

const hexa_mechanism *loaded_text(const char *text, const hexa_load_def *def) {
    return loaded_file(scratch_text("robot", text), def);
}

hexa_mechanism_info loaded_info(const hexa_mechanism *mechanism) {
    hexa_mechanism_info info;
    assert_ok(hexa_mechanism_get_info(mechanism, &info));
    return info;
}

hexa_multibody_def loaded_def(const hexa_mechanism *mechanism) {
    hexa_multibody_def def;
    assert_ok(hexa_mechanism_get_multibody_def(mechanism, &def));
    return def;
}

hexa_link_def loaded_link(const hexa_mechanism *mechanism, const char *joint) {
    int index = 0;
    assert_ok(hexa_mechanism_find_joint(mechanism, joint, &index));
    return loaded_def(mechanism).links[index + 1];
}

int loaded_notes(const hexa_mechanism *mechanism, const char *part) {
    int count = 0;
    for (int i = 0; i < loaded_info(mechanism).note_count; i++) {
        hexa_note note;
        assert_ok(hexa_mechanism_get_note(mechanism, i, &note));
        count += strstr(note.text, part) != NULL;
    }
    return count;
}

hexa_world *loaded_spawn(const hexa_mechanism *mechanism, hexa_multibody_id *multibody) {
    assert_true(world_count < MAX_KEPT);
    hexa_world_def settings = hexa_world_def_default();
    assert_ok(hexa_world_create(&settings, &worlds[world_count]));
    hexa_world *world = worlds[world_count++];
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    hexa_multibody_def def = loaded_def(mechanism);
    assert_ok(hexa_multibody_create(world, &def, multibody));
    return world;
}

void assert_text_refused(const char *text, hexa_status status, const char *cause) {
    hexa_mechanism *mechanism = NULL;
    assert_fails(hexa_mechanism_load(scratch_text("bad", text), NULL, &mechanism), status, cause);
    assert_true(mechanism == NULL);
}

// A host that has loaded a world can ask how its devices and characters were made.
#include <hexa/hexa.h>
#include <stdlib.h>

#include "support/support.h"

static hexa_world *reload(hexa_world *world) {
    size_t size = 0;
    assert_ok(hexa_world_save_bytes(world, NULL, 0, &size));
    void *bytes = malloc(size);
    assert_ok(hexa_world_save_bytes(world, bytes, size, NULL));
    hexa_world_destroy(world);
    assert_ok(hexa_world_load_bytes(bytes, size, &world));
    free(bytes);
    return world;
}

static hexa_world *empty_world(void) {
    hexa_world_def def = hexa_world_def_default();
    hexa_world *world;
    assert_ok(hexa_world_create(&def, &world));
    return world;
}

Test(loaded_defs, of_a_propeller_and_a_lidar) {
    hexa_world *world = empty_world();
    hexa_body_def body = hexa_body_def_default();
    hexa_propeller_def propeller = hexa_propeller_def_default();
    hexa_lidar_def lidar = hexa_lidar_def_default();
    hexa_device_id ids[2];
    body.kind = HEXA_BODY_KINEMATIC;
    assert_ok(hexa_body_create(world, &body, &propeller.body));
    propeller.axis = hexa_vec3_make(0, 0, 2);
    lidar.base.body = propeller.body;
    lidar.columns = 7;
    assert_ok(hexa_propeller_create(world, &propeller, &ids[0]));
    assert_ok(hexa_lidar_create(world, &lidar, &ids[1]));
    assert_ok(hexa_propeller_set_acceleration(world, ids[0], 3));

    world = reload(world);
    lidar = hexa_lidar_def_default();
    assert_ok(hexa_device_set_user(world, ids[1], &body));
    assert_ok(hexa_propeller_get_def(world, ids[0], &propeller));
    assert_ok(hexa_lidar_get_def(world, ids[1], &lidar));
    assert_true(propeller.acceleration == 3 && propeller.axis.z == 1);
    assert_true(lidar.columns == 7 && lidar.base.user == &body);
    assert_true(hexa_id_equal(lidar.base.body.id, propeller.body.id));
    assert_fails(hexa_lidar_get_def(world, ids[0], &lidar), HEXA_ERROR_STATE, "not a lidar");
    hexa_world_destroy(world);
}

Test(loaded_defs, of_a_character) {
    hexa_world *world = empty_world();
    hexa_character_def def = hexa_character_def_default();
    hexa_character_id character;
    def.height = 1.2;
    def.filter.category = 4;
    def.position = hexa_vec3_make(1, 2, 3);
    assert_ok(hexa_character_create(world, &def, &character));
    assert_ok(hexa_world_step(world, 0.1));

    world = reload(world);
    hexa_character_state state;
    def = hexa_character_def_default();
    assert_ok(hexa_character_get_state(world, character, &state));
    assert_ok(hexa_character_get_def(world, character, &def));
    assert_true(def.height == 1.2 && def.filter.category == 4);
    assert_vec3_near(def.position, state.position, 0);
    assert_near(def.position.z, 3 - 9.81 * 0.1 * 0.1 / 2, 0.005);
    hexa_world_destroy(world);
}

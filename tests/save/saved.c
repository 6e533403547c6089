#include "save/saved.h"

#include <string.h>

saved save_world(const hexa_world *world) {
    saved file = {0};
    assert_ok(hexa_world_save_bytes(world, NULL, 0, &file.size));
    file.bytes = malloc(file.size);
    assert_ok(hexa_world_save_bytes(world, file.bytes, file.size, NULL));
    return file;
}

hexa_world *load_world(saved file) {
    hexa_world *world = NULL;
    assert_ok(hexa_world_load_bytes(file.bytes, file.size, &world));
    return world;
}

hexa_world *copy_world(const hexa_world *world) {
    saved first = save_world(world);
    hexa_world *copy = load_world(first);
    saved second = save_world(copy);
    assert_equal(second.size, first.size);
    assert_true(memcmp(first.bytes, second.bytes, first.size) == 0);
    free(first.bytes);
    free(second.bytes);
    return copy;
}

saved save_corners(unsigned corners, int steps) {
    hexa_world *world = every_kind_create(corners);
    every_kind_play(world, steps);
    saved file = save_world(world);
    hexa_world_destroy(world);
    return file;
}

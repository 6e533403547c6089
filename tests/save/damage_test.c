// Files that are damaged or hold nonsense, and saves that cannot be written.
#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "io/world/envelope.h"
#include "save/saved.h"
#include "save/tamper.h"
#include "support/files.h"
#include "support/heap.h"

#define ENVELOPE (HX_ENVELOPE_HEAD + HX_ENVELOPE_TAIL)

Test(saved_file, any_cut_or_flipped_bit_is_refused_and_changes_nothing) {
    saved file = save_corners(0, 3);
    hexa_world *world = every_kind_create(WITH_CHARACTER);
    hexa_world *loaded = NULL;
    uint64_t digest = world_digest(world);
    for (size_t i = 0; i < file.size; i++) {
        assert_fails(hexa_world_load_bytes(file.bytes, i, &loaded), HEXA_ERROR_FORMAT,
                     i > 0 ? "cut short" : "not a saved world");
        file.bytes[i] ^= 1U << i % 8;
        assert_fails(hexa_world_roll_back(world, file.bytes, file.size), HEXA_ERROR_FORMAT,
                     i < 8        ? "not a saved world"
                     : i / 4 == 3 ? "saved world"
                                  : "damaged");
        file.bytes[i] ^= 1U << i % 8;
    }
    assert_true(loaded == NULL && world_digest(world) == digest);
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(saved_file, an_error_names_the_file) {
    hexa_world *world = NULL;
    assert_fails(hexa_world_load(scratch_path("absent.world"), &world), HEXA_ERROR_IO,
                 "absent.world");
    assert_fails(hexa_world_load(scratch_text("empty.world", ""), &world), HEXA_ERROR_FORMAT,
                 "empty.world: is not a saved world");
    saved file = save_corners(0, 0);
    unsigned char longer[4096] = {0};
    memcpy(longer, file.bytes, file.size);
    assert_fails(hexa_world_load(scratch_bytes("long.world", longer, file.size + 1), &world),
                 HEXA_ERROR_FORMAT, "long.world: has more bytes");
    assert_fails(hexa_world_load(NULL, &world), HEXA_ERROR_ARGUMENT, "path");
    assert_fails(hexa_world_load_bytes(NULL, 0, &world), HEXA_ERROR_ARGUMENT, "bytes");
    assert_fails(hexa_world_save(NULL, "x"), HEXA_ERROR_ARGUMENT, "world");
    free(file.bytes);
}

Test(saved_file, a_field_from_a_later_release_is_refused_and_not_dropped) {
    saved file = save_corners(0, 0);
    size_t size = file.size - ENVELOPE;
    memcpy(file.bytes + HX_ENVELOPE_HEAD + size, (unsigned char[]){99, 1, 7}, 3);
    assert_fails(try_records(file.bytes + HX_ENVELOPE_HEAD, size + 3), HEXA_ERROR_UNSUPPORTED,
                 "does not know (got 99)");
    free(file.bytes);
}

Test(saved_file, a_small_buffer_is_refused_and_told_the_size) {
    hexa_world *world = scene_floored();
    saved file = save_world(world);
    size_t size = 0;
    assert_fails(hexa_world_save_bytes(world, file.bytes, file.size - 1, &size), HEXA_ERROR_MEMORY,
                 "capacity");
    assert_equal(size, file.size);
    free(file.bytes);
    hexa_world_destroy(world);
}

static int count_files(const char *folder) {
    DIR *listing = opendir(folder);
    int count = 0;
    assert_true(listing != NULL);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        count += entry->d_name[0] != '.';
    }
    closedir(listing);
    return count;
}

Test(saved_file, a_write_that_fails_half_way_keeps_the_old_file) {
    const char *path = scratch_path("saves/game.world");
    hexa_world *small = scene_floored();
    hexa_world *large = every_kind_create(WITH_SHAPES);
    hexa_world *loaded;
    struct rlimit limit;
    assert_ok(hexa_world_save(small, path));
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
    assert_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4000, limit.rlim_max}), 0);
    hexa_status status = hexa_world_save(large, path);
    assert_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_fails(status, HEXA_ERROR_IO, "game.world");
    assert_ok(hexa_world_load(path, &loaded));
    assert_true(world_digest(loaded) == world_digest(small));
    assert_equal(count_files(scratch_path("saves")), 1);
    hexa_world_destroy(small);
    hexa_world_destroy(large);
    hexa_world_destroy(loaded);
}

Test(saved_file, want_of_memory_at_any_point_is_an_error_that_changes_nothing) {
    saved file = save_corners(WITH_EVERYTHING, 3);
    hexa_world *world = scene_floored();
    uint64_t digest = world_digest(world);
    hexa_status status = HEXA_ERROR_MEMORY;
    long allowed = 0;
    for (; status != HEXA_OK; allowed += sweep_size(7, 1)) {
        assert_true(status == HEXA_ERROR_MEMORY && world_digest(world) == digest);
        heap_fail_after(allowed);
        status = hexa_world_roll_back(world, file.bytes, file.size);
        heap_fail_after(-1);
    }
    assert_above((double)allowed, 300);
    for (allowed = 0, status = HEXA_ERROR_MEMORY; status != HEXA_OK; allowed++) {
        assert_equal(status, HEXA_ERROR_MEMORY);
        heap_fail_after(allowed);
        status = hexa_world_save_bytes(world, file.bytes, file.size, NULL);
        heap_fail_after(-1);
    }
    assert_above((double)allowed, 10);
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(saved_file, pens_that_would_take_too_much_memory_are_refused) {
    hexa_world *world = scene_floored();
    hexa_pen_def def = hexa_pen_def_default();
    hexa_device_id pen;
    def.body = HEXA_BODY_WORLD;
    def.capacity = HEXA_MAX_STROKES;
    for (int i = 0; i < 8; i++) {
        assert_ok(hexa_world_save_bytes(world, NULL, 0, NULL));
        assert_ok(hexa_pen_create(world, &def, &pen));
    }
    assert_fails(hexa_world_save_bytes(world, NULL, 0, NULL), HEXA_ERROR_LIMIT, "of memory");
    hexa_world_destroy(world);
}

Test(saved_file, nonsense_under_a_sound_checksum_is_refused_or_harmless) {
    int trials = sweep_size(60, 250);
    for (unsigned corner = 1; corner < WITH_EVERYTHING; corner *= 2) {
        saved file = save_corners(corner, 25);
        size_t capacity = 2 * file.size;
        unsigned char *records = malloc(capacity);
        uint64_t seed = corner;
        int loaded = 0;
        for (int trial = 0; trial < trials; trial++) {
            memcpy(records, file.bytes + HX_ENVELOPE_HEAD, file.size - ENVELOPE);
            size_t size = tamper_with_records(records, file.size - ENVELOPE, capacity, &seed);
            hexa_status status = try_records(records, size);
            assert_true(status == HEXA_OK || status == HEXA_ERROR_FORMAT ||
                        status == HEXA_ERROR_UNSUPPORTED);
            loaded += status == HEXA_OK;
        }
        assert_true(loaded > trials / 10 && loaded < trials - trials / 10);
        free(records);
        free(file.bytes);
    }
}

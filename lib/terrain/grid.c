// A heightfield of tiles, by kind and by difficulty.
#include <string.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "collision/geometry.h"
#include "terrain/kinds.h"

#define MOST_TILES 1000  // each way
#define ON_THE_LINE 1e-6 // of a tread or a block, so that rounding cannot move a sample off an edge

struct hexa_terrain {
    hexa_terrain_grid_def def;
    int tile_cells, border_cells;
    hexa_shared_geometry *shared;
    hexa_terrain_def kinds[];
};

hexa_terrain_grid_def hexa_terrain_grid_def_default(void) {
    return (hexa_terrain_grid_def){.cookie = HX_COOKIE(hexa_terrain_grid_def),
                                   .level_count = 1,
                                   .tile_size = 4,
                                   .pitch = 0.025,
                                   .border = 1};
}

// How far a slope or a flight of stairs has risen, for each unit of its amount's gradient or rise.
static double climb(const hexa_terrain_def *kind, double from_middle) {
    double run = hx_max(from_middle - kind->start, 0);
    return kind->kind == HEXA_TERRAIN_SLOPE ? run : ceil(run / kind->width - ON_THE_LINE);
}

static double noise_at(const hexa_terrain_def *kind, uint64_t seed, double x, double y) {
    double u = x / kind->width + ON_THE_LINE;
    double v = y / kind->width + ON_THE_LINE;
    int column = (int)floor(u);
    int row = (int)floor(v);
    if (kind->kind == HEXA_TERRAIN_BLOCKS) {
        return hx_block_noise(seed, column, row);
    }
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            sum += hx_block_noise(seed, column + i, row + j) * (1 - fabs(u - column - i)) *
                   (1 - fabs(v - row - j));
        }
    }
    return sum;
}

// At a point that is given from the tile's middle.
static double tile_height(const hexa_terrain *terrain, int row, int level, double x, double y) {
    const hexa_terrain_def *kind = &terrain->kinds[row];
    double amount = kind->amount * (level + 1) / terrain->def.level_count;
    double from_middle = hx_max(fabs(x), fabs(y));
    if (kind->kind == HEXA_TERRAIN_SLOPE || kind->kind == HEXA_TERRAIN_STAIRS) {
        return (kind->kind == HEXA_TERRAIN_SLOPE ? hx_tan(amount) : amount) *
               (climb(kind, from_middle) - climb(kind, terrain->def.tile_size / 2));
    }
    bool level_here = kind->kind == HEXA_TERRAIN_FLAT || from_middle < kind->start;
    return level_here ? 0
                      : amount * noise_at(kind, kind->seed + (uint64_t)level * MOST_TILES, x, y);
}

// Counted from the first tile's corner.
static double sample_height(const hexa_terrain *terrain, int column, int row) {
    const hexa_terrain_grid_def *def = &terrain->def;
    int cells = terrain->tile_cells;
    if (column < 0 || row < 0 || column >= cells * def->level_count ||
        row >= cells * def->kind_count) {
        return 0;
    }
    return tile_height(terrain, row / cells, column / cells,
                       (column % cells - cells / 2.0) * def->pitch,
                       (row % cells - cells / 2.0) * def->pitch);
}

static hexa_status build(hexa_terrain *terrain) {
    hexa_terrain_grid_def *def = &terrain->def;
    double cells = hx_parts_of(def->tile_size, def->pitch);
    def->pitch = def->tile_size / cells;
    double border = round(def->border / def->pitch);
    double wanted =
        (cells * def->level_count + 2 * border + 1) * (cells * def->kind_count + 2 * border + 1);
    if (!(wanted <= HEXA_MAX_TERRAIN_SAMPLES)) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "pitch",
                             "needs more than HEXA_MAX_TERRAIN_SAMPLES samples", def->pitch);
    }
    terrain->tile_cells = (int)cells;
    terrain->border_cells = (int)border;
    int columns = terrain->tile_cells * def->level_count + 2 * terrain->border_cells + 1;
    int rows = terrain->tile_cells * def->kind_count + 2 * terrain->border_cells + 1;
    double *heights = hx_allocate((size_t)wanted, sizeof *heights);
    if (!heights) {
        return hx_fail_memory();
    }
    for (int i = 0; i < columns * rows; i++) {
        heights[i] = sample_height(terrain, i % columns - terrain->border_cells,
                                   i / columns - terrain->border_cells);
    }
    hexa_geometry field = hexa_geometry_heightfield(
        heights, columns, rows, (columns - 1) * def->pitch, (rows - 1) * def->pitch);
    hexa_status status = hexa_shared_geometry_create(&field, &terrain->shared);
    hx_free(heights);
    return status;
}

static hexa_status check_def(const hexa_terrain_grid_def *def) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(def->kinds);
    HX_TRY(hx_check_within("kind_count", def->kind_count, 1, MOST_TILES));
    HX_TRY(hx_check_within("level_count", def->level_count, 1, MOST_TILES));
    HX_TRY(hx_check_within("tile_size", def->tile_size, 1e-3, 1e4));
    HX_TRY(hx_check_positive("pitch", def->pitch));
    HX_TRY(hx_check_non_negative("border", def->border));
    for (int i = 0; i < def->kind_count; i++) {
        HX_TRY(hx_at_index(hx_check_terrain(&def->kinds[i]), i));
    }
    return HEXA_OK;
}

hexa_status hexa_terrain_create(const hexa_terrain_grid_def *def, hexa_terrain **terrain) {
    HX_TRY(check_def(def));
    HX_REQUIRE(terrain);
    size_t kinds_size = (size_t)def->kind_count * sizeof *def->kinds;
    hexa_terrain *made = hx_allocate(1, sizeof *made + kinds_size);
    if (!made) {
        return hx_fail_memory();
    }
    made->def = *def;
    made->def.kinds = memcpy(made->kinds, def->kinds, kinds_size);
    hexa_status status = build(made);
    if (status != HEXA_OK) {
        hexa_terrain_destroy(made);
        return status;
    }
    *terrain = made;
    return HEXA_OK;
}

void hexa_terrain_destroy(hexa_terrain *terrain) {
    if (terrain) {
        hexa_shared_geometry_destroy(terrain->shared);
        hx_free(terrain);
    }
}

hexa_status hexa_terrain_get_def(const hexa_terrain *terrain, hexa_terrain_grid_def *def) {
    HX_REQUIRE(terrain);
    HX_REQUIRE(def);
    *def = terrain->def;
    return HEXA_OK;
}

hexa_status hexa_terrain_get_shape(const hexa_terrain *terrain, hexa_shape_def *shape) {
    HX_REQUIRE(terrain);
    HX_REQUIRE(shape);
    *shape = hexa_shape_def_default();
    shape->geometry = terrain->shared->form;
    shape->shared = terrain->shared;
    return HEXA_OK;
}

hexa_status hexa_terrain_get_tile(const hexa_terrain *terrain, int kind, int level,
                                  hexa_vec3 *middle) {
    HX_REQUIRE(terrain);
    const hexa_terrain_grid_def *def = &terrain->def;
    HX_TRY(hx_check_index("kind", kind, def->kind_count));
    HX_TRY(hx_check_index("level", level, def->level_count));
    HX_REQUIRE(middle);
    *middle = hexa_vec3_make((level - (def->level_count - 1) / 2.0) * def->tile_size,
                             (kind - (def->kind_count - 1) / 2.0) * def->tile_size,
                             tile_height(terrain, kind, level, 0, 0));
    return HEXA_OK;
}

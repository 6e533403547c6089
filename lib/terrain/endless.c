// Ground that is level where a robot starts, and then runs on without end.
#include <hexa/body.h>

#include "base/array.h"
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "terrain/kinds.h"

// Stairs and blocks are laid in square patches of this many, as far as SIGHT patches each way.
#define PATCH_TREADS 4
#define PATCH_BLOCKS 6
#define SIGHT 2

#define HORIZON 1e4 // widths
#define DEEPEST 4e4 // m, within what a heightfield takes
#define FARTHEST_PATCH 1e8

#define LIGHT_STONE 0xC9C2B2
#define DARK_STONE 0xB3AB99

// Counted from the terrain's start and from y = 0.
typedef struct patch {
    int x, y;
} patch;

struct hexa_endless_terrain {
    hexa_world *world;
    hexa_terrain_def def;
    HX_ARRAY(patch) laid;
};

static hexa_status add(const hexa_endless_terrain *land, hexa_geometry geometry, hexa_pose pose,
                       uint32_t rgb) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    def.color = rgb ? hexa_color_from_rgb(rgb) : def.color;
    return hexa_shape_create(land->world, HEXA_BODY_WORLD, &def, NULL);
}

// A plane would fill the space that descending ground needs, so this is a heightfield with a fold.
static hexa_status add_fold(const hexa_endless_terrain *land, double gradient) {
    double half = hx_min(HORIZON * land->def.width, DEEPEST / hx_max(-gradient, 1));
    const double heights[] = {0, 0, gradient * half, 0, 0, gradient * half};
    return add(land, hexa_geometry_heightfield(heights, 3, 2, 2 * half, 2 * half),
               hexa_pose_at(land->def.start, 0, 0), 0);
}

// The parts that have no end: the level ground, and a slope.
static hexa_status begin(hexa_endless_terrain *land) {
    hexa_terrain_def *def = &land->def;
    if (def->kind == HEXA_TERRAIN_STAIRS && def->amount < 0) {
        def->start -= def->width; // the first tread is a landing, over the fold
        return add_fold(land, def->amount / def->width);
    }
    if (def->kind == HEXA_TERRAIN_SLOPE && def->amount < 0) {
        return add_fold(land, hx_tan(def->amount));
    }
    if (def->kind == HEXA_TERRAIN_SLOPE && def->amount > 0) {
        hexa_pose ramp = {{def->start, 0, 0}, hexa_quat_from_rpy(0, -def->amount, 0)};
        HX_TRY(add(land, hexa_geometry_plane(), ramp, 0));
    }
    return add(land, hexa_geometry_plane(), hexa_pose_identity(), 0);
}

hexa_status hexa_endless_terrain_create(hexa_world *world, const hexa_terrain_def *def,
                                        hexa_endless_terrain **terrain) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_terrain(def));
    HX_TRY(hx_check(def->kind != HEXA_TERRAIN_NOISE, "kind",
                    "must not be noise, which needs a grid", def->kind));
    HX_REQUIRE(terrain);
    hexa_endless_terrain *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->world = world;
    made->def = *def;
    hexa_status status = begin(made);
    if (status != HEXA_OK) {
        hx_free(made);
        return status;
    }
    *terrain = made;
    return HEXA_OK;
}

static int cells_in_patch(const hexa_terrain_def *def) {
    return def->kind == HEXA_TERRAIN_STAIRS ? PATCH_TREADS : PATCH_BLOCKS;
}

// A tread or a block, `across` wide. It reaches well under its neighbours' tops.
static hexa_status add_cell(const hexa_endless_terrain *land, int column, int row, double across) {
    const hexa_terrain_def *def = &land->def;
    bool stairs = def->kind == HEXA_TERRAIN_STAIRS;
    int rises = column + (def->amount > 0);
    double top = def->amount * (stairs ? rises : hx_block_noise(def->seed, column, row));
    double depth = 2 * fabs(def->amount) + def->width;
    hexa_pose pose =
        hexa_pose_at(def->start + (column + 0.5) * def->width, row * across, top - depth / 2);
    bool odd = (stairs ? column : column + row) % 2 != 0;
    return add(land, hexa_geometry_box(def->width, across, depth), pose,
               odd ? DARK_STONE : LIGHT_STONE);
}

static hexa_status add_patch(hexa_endless_terrain *land, patch place) {
    int columns = cells_in_patch(&land->def);
    int rows = land->def.kind == HEXA_TERRAIN_STAIRS ? 1 : columns;
    if (!HX_APPEND(land->laid, place)) {
        return hx_fail_memory();
    }
    for (int i = 0; i < columns; i++) {
        for (int j = 0; j < rows; j++) {
            HX_TRY(add_cell(land, place.x * columns + i, place.y * rows + j - rows / 2,
                            land->def.width * columns / rows));
        }
    }
    return HEXA_OK;
}

// It searches from the newest patch, which is the likeliest to be near.
static bool is_laid(const hexa_endless_terrain *land, patch place) {
    for (int i = land->laid.count - 1; i >= 0; i--) {
        if (land->laid.items[i].x == place.x && land->laid.items[i].y == place.y) {
            return true;
        }
    }
    return false;
}

hexa_status hexa_endless_terrain_extend(hexa_endless_terrain *terrain, hexa_vec3 point) {
    HX_REQUIRE(terrain);
    const hexa_terrain_def *def = &terrain->def;
    double side = cells_in_patch(def) * def->width;
    HX_TRY(hx_check_within("point", hexa_vec3_length(point), 0, FARTHEST_PATCH * side));
    if (def->kind != HEXA_TERRAIN_STAIRS && def->kind != HEXA_TERRAIN_BLOCKS) {
        return HEXA_OK;
    }
    int x = (int)floor((point.x - def->start) / side);
    int y = (int)lround(point.y / side);
    for (int i = x > SIGHT ? x - SIGHT : 0; i <= x + SIGHT; i++) {
        for (int j = y - SIGHT; j <= y + SIGHT; j++) {
            HX_TRY(is_laid(terrain, (patch){i, j}) ? HEXA_OK : add_patch(terrain, (patch){i, j}));
        }
    }
    return HEXA_OK;
}

void hexa_endless_terrain_destroy(hexa_endless_terrain *terrain) {
    if (terrain) {
        hx_free(terrain->laid.items);
        hx_free(terrain);
    }
}

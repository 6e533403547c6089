#include "walk/terrain.h"

#include <stdlib.h>

#include "common/report.h"

// At the reference robot's size, m.
#define TREAD 0.15
#define BLOCK 0.1
#define PATCH 0.6 // a whole number of either
#define HORIZON 1000.0

#define SIGHT 2     // patches, each way from the robot's
#define DEEPEST 4e4 // m, within what a heightfield takes

#define LIGHT_STONE 0xC9C2B2
#define DARK_STONE 0xB3AB99

static hexa_status add(hexa_world *world, hexa_geometry geometry, hexa_pose pose, uint32_t rgb) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    def.color = rgb ? hexa_color_from_rgb(rgb) : def.color;
    return hexa_shape_create(world, HEXA_BODY_WORLD, &def, NULL);
}

// A plane would fill the space that descending ground needs, so this is a heightfield with a fold.
static hexa_status add_fold(const terrain *land, hexa_world *world, double gradient) {
    double half = fmin(HORIZON * land->scale, DEEPEST / fmax(-gradient, 1));
    const double heights[] = {0, 0, gradient * half, 0, 0, gradient * half};
    return add(world, hexa_geometry_heightfield(heights, 3, 2, 2 * half, 2 * half),
               hexa_pose_at(land->start, 0, 0), 0);
}

static hexa_status add_table(const terrain *land, hexa_world *world) {
    double side = 2 * land->start;
    EXAMPLE_TRY(add(world, hexa_geometry_plane(), hexa_pose_at(0, 0, -land->start), 0));
    return add(world, hexa_geometry_box(side, side, land->start),
               hexa_pose_at(0, 0, -land->start / 2), LIGHT_STONE);
}

hexa_status terrain_begin(terrain *land, hexa_world *world) {
    if (land->kind == TERRAIN_CLIFF) {
        return add_table(land, world);
    }
    double angle = land->amount * HEXA_PI / 180;
    if (land->kind == TERRAIN_STAIRS && land->amount < 0) {
        land->start -= TREAD * land->scale; // the first tread is a landing, over the fold
        return add_fold(land, world, land->amount / (TREAD * land->scale));
    }
    if (land->amount < 0) {
        return add_fold(land, world, tan(angle));
    }
    if (land->kind == TERRAIN_SLOPE && angle > 0) {
        hexa_pose ramp = {{land->start, 0, 0}, hexa_quat_from_rpy(0, -angle, 0)};
        EXAMPLE_TRY(add(world, hexa_geometry_plane(), ramp, 0));
    }
    return add(world, hexa_geometry_plane(), hexa_pose_identity(), 0);
}

// From 0 to under 1, by the block's place alone, so that the order of laying does not matter.
static double block_noise(uint64_t seed, int column, int row) {
    uint64_t bits = seed;
    const uint32_t parts[] = {0, (uint32_t)column, (uint32_t)row};
    for (int i = 0; i < 3; i++) {
        bits = (bits + parts[i] + 1) * 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 32U)) * 0xBF58476D1CE4E5B9U;
        bits ^= bits >> 29U;
    }
    return (double)(bits >> 11U) * 0x1p-53;
}

// A tread or a block, `length` by `width`. It reaches well under its neighbours' tops.
static hexa_status add_cell(const terrain *land, hexa_world *world, int column, int row,
                            double length, double width) {
    bool stairs = land->kind == TERRAIN_STAIRS;
    int rises = column + (land->amount > 0);
    double top = land->amount * (stairs ? rises : block_noise(land->seed, column, row));
    double depth = 2 * fabs(land->amount) + length;
    hexa_pose pose =
        hexa_pose_at(land->start + (column + 0.5) * length, row * width, top - depth / 2);
    bool odd = (stairs ? column : column + row) % 2 != 0;
    return add(world, hexa_geometry_box(length, width, depth), pose,
               odd ? DARK_STONE : LIGHT_STONE);
}

static hexa_status add_patch(const terrain *land, hexa_world *world, terrain_patch patch) {
    bool stairs = land->kind == TERRAIN_STAIRS;
    int columns = (int)lround(PATCH / (stairs ? TREAD : BLOCK));
    int rows = stairs ? 1 : columns;
    double side = PATCH * land->scale;
    for (int i = 0; i < columns; i++) {
        for (int j = 0; j < rows; j++) {
            EXAMPLE_TRY(add_cell(land, world, patch.x * columns + i, patch.y * rows + j - rows / 2,
                                 side / columns, side / rows));
        }
    }
    return HEXA_OK;
}

// The newest are the likeliest.
static bool is_laid(const terrain *land, terrain_patch patch) {
    for (size_t i = land->patch_count; i > 0; i--) {
        if (land->patches[i - 1].x == patch.x && land->patches[i - 1].y == patch.y) {
            return true;
        }
    }
    return false;
}

hexa_status terrain_extend(terrain *land, hexa_world *world, hexa_vec3 point) {
    if (land->kind != TERRAIN_STAIRS && land->kind != TERRAIN_ROUGH) {
        return HEXA_OK;
    }
    int x = (int)floor((point.x - land->start) / (PATCH * land->scale));
    int y = (int)lround(point.y / (PATCH * land->scale));
    for (int i = x > SIGHT ? x - SIGHT : 0; i <= x + SIGHT; i++) {
        for (int j = y - SIGHT; j <= y + SIGHT; j++) {
            terrain_patch patch = {i, j};
            if (!is_laid(land, patch)) {
                EXAMPLE_TRY(add_patch(land, world, patch));
                land->patches = example_resize(land->patches, land->patch_count + 1, sizeof patch);
                land->patches[land->patch_count++] = patch;
            }
        }
    }
    return HEXA_OK;
}

void terrain_free(terrain *land) {
    free(land->patches);
}

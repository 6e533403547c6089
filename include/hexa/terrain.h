/** @file
 * Terrain makers: slopes, stairs, blocks and noise. They come as one heightfield of tiles that grow
 * harder, for a batch, or as endless ground that is laid ahead of a robot in a world. */
#ifndef HEXA_TERRAIN_H
#define HEXA_TERRAIN_H

#include <hexa/shape.h>

#define HEXA_MAX_TERRAIN_SAMPLES 16000000 ///< In one grid.

/** A kind of ground, and what its `amount` is. */
typedef enum hexa_terrain_kind {
    HEXA_TERRAIN_FLAT,   ///< It has no amount.
    HEXA_TERRAIN_SLOPE,  ///< Its angle, within 1.5 rad either way. Negative goes down.
    HEXA_TERRAIN_STAIRS, ///< Each stair's rise, m. Negative goes down.
    HEXA_TERRAIN_BLOCKS, ///< Level squares, of random heights from 0 to this, m.
    HEXA_TERRAIN_NOISE   ///< The same heights, with even slopes between them.
} hexa_terrain_kind;

/** Describes one kind of ground. It is level at z = 0 until it starts. */
typedef struct hexa_terrain_def {
    uint32_t cookie;        ///< Set by hexa_terrain_def_default().
    hexa_terrain_kind kind; ///< Default flat.
    /** How hard it is. hexa_terrain_kind gives its meaning for each kind. Default 0. */
    double amount;
    double width; ///< Of a tread or a block, or between bumps, m. Default 0.1.
    /** Where it starts: from a tile's middle, or along x from the origin, m. Default 0. */
    double start;
    uint64_t seed; ///< Of the random heights. Default 0.
} hexa_terrain_def;

/** Describes a grid of square tiles about the origin: a row along x for each kind, in which the
 * amount grows by equal steps up to the kind's own. Slopes and stairs lead away from a tile's
 * middle on all four sides, and meet z = 0 at its edge. */
typedef struct hexa_terrain_grid_def {
    uint32_t cookie;               ///< Set by hexa_terrain_grid_def_default().
    const hexa_terrain_def *kinds; ///< The hardest tile of each row.
    int kind_count;                ///< The length of `kinds`.
    int level_count;               ///< Tiles in a row. Default 1.
    double tile_size;              ///< m. Default 4.
    /** The spacing of the samples, m, rounded to fit a tile. A stair's riser is this wide. Default
     * 0.025. */
    double pitch;
    double border; ///< The width of the level ground round the grid, m. Default 1.
} hexa_terrain_grid_def;

/** A heightfield of tiles. It never changes, so threads may share one. */
typedef struct hexa_terrain hexa_terrain;

/** Ground with no end, in a world. */
typedef struct hexa_endless_terrain hexa_endless_terrain;

/** Flat ground. */
HEXA_API hexa_terrain_def hexa_terrain_def_default(void);

/** The def that a command line names: "flat", "slope:DEGREES", "stairs:RISE", "rough:HEIGHT[:SEED]"
 * for blocks, or "noise:HEIGHT[:SEED]". Lengths are in metres, and a tread is 0.15 m. The amount's
 * range is checked when a terrain is made. */
HEXA_API hexa_status hexa_terrain_def_from_name(const char *name, hexa_terrain_def *def);

/** The defaults, with one level. It still needs its kinds. */
HEXA_API hexa_terrain_grid_def hexa_terrain_grid_def_default(void);

/** Makes a grid. */
HEXA_API hexa_status hexa_terrain_create(const hexa_terrain_grid_def *def, hexa_terrain **terrain);

/** Frees it. Worlds and batches that were given it keep it. Null is ignored. */
HEXA_API void hexa_terrain_destroy(hexa_terrain *terrain);

/** Its def, whose `kinds` last as long as it does. */
HEXA_API hexa_status hexa_terrain_get_def(const hexa_terrain *terrain, hexa_terrain_grid_def *def);

/** A shape of it, for a world or a batch's `ground`. Its arrays last as long as the terrain. */
HEXA_API hexa_status hexa_terrain_get_shape(const hexa_terrain *terrain, hexa_shape_def *shape);

/** The point on the ground in the middle of a tile. */
HEXA_API hexa_status hexa_terrain_get_tile(const hexa_terrain *terrain, int kind, int level,
                                           hexa_vec3 *middle);

/** Adds ground to a world that runs on along +x: planes for slopes, and boxes with upright sides
 * for stairs and blocks. Noise is refused. Use it no longer than the world lasts. */
HEXA_API hexa_status hexa_endless_terrain_create(hexa_world *world, const hexa_terrain_def *def,
                                                 hexa_endless_terrain **terrain);

/** Lays the stairs or blocks that are not yet there, within eight treads or twelve blocks of a
 * point. Call it as the robot moves. */
HEXA_API hexa_status hexa_endless_terrain_extend(hexa_endless_terrain *terrain, hexa_vec3 point);

/** Frees it. What it laid stays in the world. Null is ignored. */
HEXA_API void hexa_endless_terrain_destroy(hexa_endless_terrain *terrain);

#endif

// Looking up a heightfield, at another place in each lane. Here a mask also serves as integers.
#ifndef HEXA_BATCH_LANES_CELLS_H
#define HEXA_BATCH_LANES_CELLS_H

#include "batch/lanes/contacts.h"

#define HX_FARTHEST_CELL 1e8 // from a site, or from the field, so that sums stay within integers

HX_INLINE hx_mask whole_select(hx_mask first, hx_mask a, hx_mask b) {
    return (first & a) | (~first & b);
}

HX_INLINE hx_mask whole_clamp(hx_mask value, int most) {
    return whole_select(value > most, (hx_mask){0} + most, value & (value > 0));
}

HX_INLINE hx_mask whole_floor(hx_real value) {
    value = real_clamp(value, real_of(-HX_FARTHEST_CELL), real_of(HX_FARTHEST_CELL));
    hx_mask cut = __builtin_convertvector(value, hx_mask);
    return cut + (__builtin_convertvector(cut, hx_real) > value);
}

// A sample, or the cell of which it is the lower corner.
typedef struct hx_cell {
    hx_mask column, row;
} hx_cell;

// It may lie beyond the field.
HX_INLINE hx_cell cell_at(const hx_site *site, hx_real x, hx_real y) {
    return (hx_cell){site->column + whole_floor((x - site->x) * real_of(1 / site->field->pitch_x)),
                     site->row + whole_floor((y - site->y) * real_of(1 / site->field->pitch_y))};
}

HX_INLINE hx_cell nearest_cell(const hx_site *site, hx_cell cell) {
    return (hx_cell){whole_clamp(cell.column, site->field->columns - 2),
                     whole_clamp(cell.row, site->field->rows - 2)};
}

HX_INLINE hx_mask is_same_cell(hx_cell a, hx_cell b) {
    return (a.column == b.column) & (a.row == b.row);
}

typedef struct hx_lane_bound {
    hx_real ceiling, gradient;
} hx_lane_bound;

// As hx_field_bound_near().
HX_INLINE hx_lane_bound bound_near(const hx_site *site, hx_vec3 point, double radius) {
    int shift = hx_field_level_for(site->field, 2 * radius);
    const hx_field_level *level = &site->field->levels[shift];
    hx_cell cell =
        nearest_cell(site, cell_at(site, point.x - real_of(radius), point.y - real_of(radius)));
    hx_lane_bound bound;
    real_gather_pairs(&level->bounds->ceiling,
                      2 * ((cell.row >> shift) * level->columns + (cell.column >> shift)),
                      &bound.ceiling, &bound.gradient);
    return bound;
}

// A cell's corners as seen from `origin`, anticlockwise from its own sample.
HX_INLINE void find_corners(const hx_site *site, hx_cell cell, hx_vec3 origin, hx_vec3 corners[4]) {
    const hx_field *field = site->field;
    hx_mask index = cell.row * field->columns + cell.column;
    hx_real heights[4];
    real_gather_pairs(field->heights, index, &heights[0], &heights[1]);
    real_gather_pairs(field->heights + field->columns, index, &heights[3], &heights[2]);
    hx_real x =
        site->x - origin.x +
        __builtin_convertvector(cell.column - site->column, hx_real) * real_of(field->pitch_x);
    hx_real y = site->y - origin.y +
                __builtin_convertvector(cell.row - site->row, hx_real) * real_of(field->pitch_y);
    corners[0] = (hx_vec3){x, y, heights[0] - origin.z};
    corners[1] = (hx_vec3){x + real_of(field->pitch_x), y, heights[1] - origin.z};
    corners[2] = (hx_vec3){corners[1].x, y + real_of(field->pitch_y), heights[2] - origin.z};
    corners[3] = (hx_vec3){x, corners[2].y, heights[3] - origin.z};
}

// Walks, row by row, the cells under each lane's rectangle. `open` is the lanes that have more.
typedef struct hx_cell_walk {
    hx_cell now, first, last;
    hx_mask open;
} hx_cell_walk;

HX_INLINE hx_cell_walk walk_cells(const hx_site *site, hx_vec3 center, hx_real half_x,
                                  hx_real half_y, hx_mask open) {
    hx_cell first = cell_at(site, center.x - half_x, center.y - half_y);
    hx_cell last = cell_at(site, center.x + half_x, center.y + half_y);
    open &= (last.column >= 0) & (last.row >= 0) & (first.column < site->field->columns - 1) &
            (first.row < site->field->rows - 1);
    first = nearest_cell(site, first);
    return (hx_cell_walk){first, first, nearest_cell(site, last), open};
}

HX_INLINE void next_cell(hx_cell_walk *walk) {
    walk->open &= ~is_same_cell(walk->now, walk->last);
    hx_mask wraps = walk->open & (walk->now.column == walk->last.column);
    walk->now.column = whole_select(wraps, walk->first.column, walk->now.column - walk->open);
    walk->now.row -= wraps;
}

#endif

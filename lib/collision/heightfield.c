// A heightfield as a surface. Each cell is two triangles, which meet on the diagonal from its own
// sample. Triangle 2 c + h is half h of cell c, and cells are numbered row by row.
#include "collision/surface.h"

// A sample, a cell or a block of cells.
typedef struct grid_place {
    int column, row;
} grid_place;

// For each half, from the cell's own sample: its corners, the far corner across each edge, and the
// cell that holds that neighbour.
static const grid_place CORNERS[2][3] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
static const grid_place FAR_CORNERS[2][3] = {{{0, -1}, {2, 1}, {0, 1}}, {{1, 0}, {1, 2}, {-1, 0}}};
static const grid_place NEXT_CELLS[2][3] = {{{0, -1}, {1, 0}, {0, 0}}, {{0, 0}, {0, 1}, {-1, 0}}};
static const grid_place RING[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}};

static grid_place moved(grid_place place, grid_place by) {
    return (grid_place){place.column + by.column, place.row + by.row};
}

static bool has_sample(const hx_geometry *field, grid_place at) {
    return at.column >= 0 && at.column < field->form.columns && at.row >= 0 &&
           at.row < field->form.rows;
}

static double sample_x(const hx_geometry *field, int column) {
    return field->bounds.lower.x + column * field->store->levels.pitch_x;
}

static double sample_y(const hx_geometry *field, int row) {
    return field->bounds.lower.y + row * field->store->levels.pitch_y;
}

static inline hexa_vec3 sample_at(const hx_geometry *field, grid_place at) {
    return (hexa_vec3){sample_x(field, at.column), sample_y(field, at.row),
                       field->form.heights[at.row * field->form.columns + at.column]};
}

static inline hx_triangle triangle_at(const hx_geometry *field, grid_place cell, int half) {
    return (hx_triangle){{sample_at(field, cell), sample_at(field, moved(cell, CORNERS[half][1])),
                          sample_at(field, moved(cell, CORNERS[half][2]))}};
}

static int index_of(const hx_geometry *field, grid_place cell, int half) {
    return 2 * (cell.row * (field->form.columns - 1) + cell.column) + half;
}

static grid_place cell_of(const hx_geometry *field, int index) {
    return (grid_place){index / 2 % (field->form.columns - 1),
                        index / 2 / (field->form.columns - 1)};
}

static inline grid_place nearest_cell(const hx_geometry *field, hexa_vec3 point) {
    const hx_height_levels *levels = &field->store->levels;
    double column = (point.x - field->bounds.lower.x) * levels->per_pitch_x;
    double row = (point.y - field->bounds.lower.y) * levels->per_pitch_y;
    return (grid_place){(int)hx_clamp(column, 0, field->form.columns - 2),
                        (int)hx_clamp(row, 0, field->form.rows - 2)};
}

static grid_place block_of(grid_place cell, int level) {
    return (grid_place){cell.column >> level, cell.row >> level};
}

static grid_place last_block(const hx_geometry *field, int level) {
    return block_of((grid_place){field->form.columns - 2, field->form.rows - 2}, level);
}

static inline hx_height_range range_of(const hx_geometry *field, grid_place block, int level) {
    if (level > 0) {
        int across = last_block(field, level).column + 1;
        return field->store->levels.ranges[level][block.row * across + block.column];
    }
    const double *near = &field->form.heights[block.row * field->form.columns + block.column];
    const double *far = near + field->form.columns;
    return (hx_height_range){hx_min(hx_min(near[0], near[1]), hx_min(far[0], far[1])),
                             hx_max(hx_max(near[0], near[1]), hx_max(far[0], far[1]))};
}

// The blocks of a level from `first` to `last`: two at most along each axis.
typedef struct block_span {
    grid_place first, last;
    int level;
} block_span;

static block_span parts_of(const hx_geometry *field, grid_place block, int level) {
    grid_place first = {2 * block.column, 2 * block.row};
    grid_place edge = last_block(field, level - 1);
    return (block_span){
        first, moved(first, (grid_place){first.column < edge.column, first.row < edge.row}),
        level - 1};
}

static inline block_span span_under(const hx_geometry *field, const hx_bounds *bounds) {
    block_span span = {nearest_cell(field, bounds->lower), nearest_cell(field, bounds->upper), 0};
    while (span.last.column > span.first.column + 1 || span.last.row > span.first.row + 1) {
        span = (block_span){block_of(span.first, 1), block_of(span.last, 1), span.level + 1};
    }
    return span;
}

static inline hx_height_range range_of_span(const hx_geometry *field, block_span span) {
    hx_height_range all = {HUGE_VAL, -HUGE_VAL};
    for (int row = span.first.row; row <= span.last.row; row++) {
        for (int column = span.first.column; column <= span.last.column; column++) {
            hx_height_range own = range_of(field, (grid_place){column, row}, span.level);
            all =
                (hx_height_range){hx_min(all.lowest, own.lowest), hx_max(all.highest, own.highest)};
        }
    }
    return all;
}

hexa_status hx_height_levels_build(hx_geometry *field) {
    hx_height_levels *levels = &field->store->levels;
    levels->pitch_x = field->form.size.x / (field->form.columns - 1);
    levels->pitch_y = field->form.size.y / (field->form.rows - 1);
    levels->per_pitch_x = 1 / levels->pitch_x;
    levels->per_pitch_y = 1 / levels->pitch_y;
    int top = span_under(field, &HX_EVERYWHERE).level;
    for (int level = 1; level <= top; level++) {
        grid_place last = last_block(field, level);
        int count = (last.column + 1) * (last.row + 1);
        HX_ALLOCATE(&field->store->arena, levels->ranges[level], count);
        for (int i = 0; i < count; i++) {
            grid_place block = {i % (last.column + 1), i / (last.column + 1)};
            levels->ranges[level][i] = range_of_span(field, parts_of(field, block, level));
        }
    }
    return HEXA_OK;
}

bool hx_bounds_reach_heightfield(const hx_geometry *field, const hx_bounds *bounds) {
    return bounds->lower.z <= range_of_span(field, span_under(field, bounds)).highest;
}

static inline hx_bounds bounds_of(const hx_geometry *field, grid_place block, int level) {
    hx_height_range range = range_of(field, block, level);
    return (hx_bounds){
        {sample_x(field, block.column << level), sample_y(field, block.row << level), range.lowest},
        {sample_x(field, (block.column + 1) << level), sample_y(field, (block.row + 1) << level),
         range.highest}};
}

typedef struct ranked_block {
    grid_place place;
    double rank;
} ranked_block;

// Lists those that the search takes, lowest rank first.
static inline int rank_blocks(const hx_geometry *field, const hx_surface_search *search,
                              block_span span, ranked_block blocks[4]) {
    int count = 0;
    for (int row = span.first.row; row <= span.last.row; row++) {
        for (int column = span.first.column; column <= span.last.column; column++) {
            hx_bounds bounds = bounds_of(field, (grid_place){column, row}, span.level);
            double rank = hx_search_rank(search, &bounds);
            if (!hx_search_takes(search, rank)) {
                continue;
            }
            int at = count++;
            for (; at > 0 && blocks[at - 1].rank > rank; at--) {
                blocks[at] = blocks[at - 1];
            }
            blocks[at] = (ranked_block){{column, row}, rank};
        }
    }
    return count;
}

static void search_span(const hx_geometry *field, hx_surface_search *search, block_span span) {
    ranked_block blocks[4];
    int count = rank_blocks(field, search, span, blocks);
    for (int i = 0; i < count && hx_search_takes(search, blocks[i].rank); i++) {
        if (span.level > 0) {
            search_span(field, search, parts_of(field, blocks[i].place, span.level));
            continue;
        }
        hx_triangle halves[] = {triangle_at(field, blocks[i].place, 0),
                                triangle_at(field, blocks[i].place, 1)};
        int first = index_of(field, blocks[i].place, 0);
        search->visit(search, first, &halves[0]);
        search->visit(search, first + 1, &halves[1]);
    }
}

void hx_search_heightfield(const hx_geometry *field, hx_surface_search *search) {
    search_span(field, search, span_under(field, &search->region));
}

hx_neighbour hx_heightfield_neighbour(const hx_geometry *field, int index, int edge) {
    int half = index % 2;
    grid_place cell = cell_of(field, index);
    grid_place far = moved(cell, FAR_CORNERS[half][edge]);
    return has_sample(field, far)
               ? (hx_neighbour){index_of(field, moved(cell, NEXT_CELLS[half][edge]), 1 - half),
                                sample_at(field, far)}
               : (hx_neighbour){.index = HX_NO_TWIN};
}

bool hx_heightfield_ring_passes(const hx_geometry *field, int index, int corner, hx_ring_test *test,
                                const void *context) {
    grid_place hub = moved(cell_of(field, index), CORNERS[index % 2][corner]);
    for (int i = 0; i < HX_COUNT_OF(RING); i++) {
        grid_place next = moved(hub, RING[i]);
        if (has_sample(field, next) &&
            !test(context, hexa_vec3_sub(sample_at(field, next), sample_at(field, hub)))) {
            return false;
        }
    }
    return true;
}

bool hx_is_buried(const hx_geometry *field, hexa_vec3 point, hx_triangle *over) {
    if (!hx_bounds_contain(&field->bounds, &(hx_bounds){point, point})) {
        return false;
    }
    const hx_height_levels *levels = &field->store->levels;
    grid_place cell = nearest_cell(field, point);
    hexa_vec3 offset = hexa_vec3_sub(point, sample_at(field, cell));
    if (point.z > range_of(field, cell, 0).highest) {
        return false;
    }
    *over = triangle_at(field, cell, offset.y * levels->pitch_x > offset.x * levels->pitch_y);
    return hexa_vec3_dot(hx_triangle_area_vector(*over), offset) <= 0;
}

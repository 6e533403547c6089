#include "batch/field.h"

#include "collision/geometry.h"

static hx_field_bound wider_of(hx_field_bound a, hx_field_bound b) {
    return (hx_field_bound){a.ceiling > b.ceiling ? a.ceiling : b.ceiling,
                            a.gradient > b.gradient ? a.gradient : b.gradient};
}

static hx_field_bound bound_of_triangle(const hx_field *field, float own, float far, double rise_x,
                                        double rise_y) {
    double x = rise_x / field->pitch_x;
    double y = rise_y / field->pitch_y;
    return (hx_field_bound){own > far ? own : far, (float)sqrt(x * x + y * y)};
}

static hx_field_bound bound_of_cell(const hx_field *field, int column, int row) {
    const float *near = field->heights + (ptrdiff_t)row * field->columns + column;
    const float *far = near + field->columns;
    return wider_of(bound_of_triangle(field, near[0], near[1], (double)(near[1] - near[0]),
                                      (double)(far[1] - near[1])),
                    bound_of_triangle(field, far[0], far[1], (double)(far[1] - far[0]),
                                      (double)(far[0] - near[0])));
}

// Of a block and of those `stride` further along x and y, as far as there are any.
static hx_field_bound bound_of_four(const hx_field_level *level, int column, int row, int stride) {
    const hx_field_bound *near = level->bounds + (ptrdiff_t)row * level->columns + column;
    int right = column + stride < level->columns ? stride : 0;
    const hx_field_bound *far =
        near + (row + stride < level->rows ? (ptrdiff_t)stride * level->columns : 0);
    return wider_of(wider_of(near[0], near[right]), wider_of(far[0], far[right]));
}

static void fill_first_level(const hx_field *field, hx_field_level *level) {
    int count = level->columns * level->rows;
    for (int i = 0; i < count; i++) {
        level->bounds[i] = bound_of_cell(field, i % level->columns, i / level->columns);
    }
    for (int i = 0; i < count; i++) { // in place, since each reads only later ones
        level->bounds[i] = bound_of_four(level, i % level->columns, i / level->columns, 1);
    }
}

static hexa_status add_level(hx_field *field, hx_arena *arena) {
    const hx_field_level *finer = &field->levels[field->level_count - 1];
    hx_field_level *level = &field->levels[field->level_count++];
    level->columns = (finer->columns + 1) / 2;
    level->rows = (finer->rows + 1) / 2;
    HX_ALLOCATE(arena, level->bounds, level->columns * level->rows);
    for (int i = 0; i < level->columns * level->rows; i++) {
        level->bounds[i] =
            bound_of_four(finer, 2 * (i % level->columns), 2 * (i / level->columns), 2);
    }
    return HEXA_OK;
}

hexa_status hx_field_build(hx_field *field, const hexa_geometry *form, hx_arena *arena) {
    *field = (hx_field){.columns = form->columns,
                        .rows = form->rows,
                        .lower_x = -form->size.x / 2,
                        .lower_y = -form->size.y / 2,
                        .pitch_x = form->size.x / (form->columns - 1),
                        .pitch_y = form->size.y / (form->rows - 1),
                        .floor = HUGE_VAL,
                        .level_count = 1,
                        .levels = {{.columns = form->columns - 1, .rows = form->rows - 1}}};
    HX_ALLOCATE(arena, field->heights, form->columns * form->rows);
    for (int i = 0; i < form->columns * form->rows; i++) {
        field->heights[i] = (float)form->heights[i];
        field->floor = hx_min(field->floor, form->heights[i] - HX_HEIGHTFIELD_DEPTH);
    }
    hx_field_level *level = field->levels;
    HX_ALLOCATE(arena, level->bounds, level->columns * level->rows);
    fill_first_level(field, level);
    for (; level->columns > 1 || level->rows > 1; level++) {
        HX_TRY(add_level(field, arena));
    }
    return HEXA_OK;
}

double hx_field_height(const hx_field *field, double x, double y) {
    double u = (x - field->lower_x) / field->pitch_x;
    double v = (y - field->lower_y) / field->pitch_y;
    if (!(u >= 0 && v >= 0 && u <= field->columns - 1 && v <= field->rows - 1)) {
        return -HUGE_VAL;
    }
    int column = (int)hx_min(u, field->columns - 2);
    int row = (int)hx_min(v, field->rows - 2);
    const float *near = field->heights + (ptrdiff_t)row * field->columns + column;
    const float *far = near + field->columns;
    u -= column;
    v -= row;
    double corner = (double)(v > u ? far[0] : near[1]);
    return (1 - hx_max(u, v)) * (double)near[0] + fabs(u - v) * corner +
           hx_min(u, v) * (double)far[1];
}

hx_field_bound hx_field_bound_near(const hx_field *field, double x, double y, double radius) {
    int shift = hx_field_level_for(field, 2 * radius);
    int column =
        (int)hx_clamp((x - radius - field->lower_x) / field->pitch_x, 0, field->columns - 2);
    int row = (int)hx_clamp((y - radius - field->lower_y) / field->pitch_y, 0, field->rows - 2);
    const hx_field_level *level = &field->levels[shift];
    return level->bounds[(row >> shift) * level->columns + (column >> shift)];
}

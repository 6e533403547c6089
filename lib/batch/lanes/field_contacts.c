// Balls, rods and boxes against the heightfield, in lanes.
#include "batch/lanes/cells.h"

#define BALL_CONTACTS 3    // as in a corner between two walls
#define SAME_NORMAL 1.7e-3 // rad, as in a world
#define SAME_PLANE 2e-5    // of a ball's radius; a hundredth of that of a cell's side is added
#define MOST_PIECES 32     // of a rod
#define SQUARE 0.01 // the cosine between a normal and a rod's axis, within which it is the side's

hx_site hx_find_site(const hx_copy_group *group) {
    const hx_field *field = group->plan->ground.field;
    hx_site site = {.field = field};
    for (int lane = 0; lane < HX_LANES; lane++) {
        double x = group->sums.x[lane] - field->lower_x;
        double y = group->sums.y[lane] - field->lower_y;
        int column = (int)hx_clamp(x * (1 / field->pitch_x), -HX_FARTHEST_CELL, HX_FARTHEST_CELL);
        int row = (int)hx_clamp(y * (1 / field->pitch_y), -HX_FARTHEST_CELL, HX_FARTHEST_CELL);
        site.column[lane] = column;
        site.row[lane] = row;
        site.x[lane] = (float)(column * field->pitch_x - x);
        site.y[lane] = (float)(row * field->pitch_y - y);
    }
    return site;
}

hx_real hx_ceiling_near(const hx_site *site, const hx_vec3 *point, double radius) {
    return bound_near(site, *point, radius).ceiling;
}

// Half 0 of a cell has its corners 0, 1 and 2, and half 1 has 0, 2 and 3.
HX_INLINE hx_vec3 normal_of(const hx_field *field, const hx_vec3 corners[4], hx_mask second) {
    hx_real x = real_select(second, corners[3].z - corners[2].z, corners[0].z - corners[1].z) *
                real_of(1 / field->pitch_x);
    hx_real y = real_select(second, corners[0].z - corners[3].z, corners[1].z - corners[2].z) *
                real_of(1 / field->pitch_y);
    hx_real scale = 1 / real_sqrt(1 + x * x + y * y);
    return (hx_vec3){x * scale, y * scale, scale};
}

// Whether the origin lies over a cell's half 1.
HX_INLINE hx_mask is_over_second(const hx_field *field, const hx_vec3 corners[4]) {
    return corners[0].y * real_of(field->pitch_x) < corners[0].x * real_of(field->pitch_y);
}

// The origin against the plane of the triangle that is over or under it.
HX_INLINE hx_gap gap_to_facet(const hx_field *field, const hx_vec3 corners[4], hx_real radius) {
    return ball_to_plane(vec_zero(), radius, corners[0],
                         normal_of(field, corners, is_over_second(field, corners)));
}

hx_vec3 hx_normal_under(const hx_site *site, const hx_vec3 *point) {
    hx_vec3 corners[4];
    find_corners(site, nearest_cell(site, cell_at(site, point->x, point->y)), *point, corners);
    return gap_to_facet(site->field, corners, real_of(0)).normal;
}

// The triangles that hold a ball up. An edge whose nearest point lies no higher than another
// support's plane does not, so that inner edges are never felt.
typedef struct ball_supports {
    int used;
    hx_real slack;
    hx_mask held[BALL_CONTACTS], by_edge[BALL_CONTACTS];
    hx_real reaches[BALL_CONTACTS]; // from the centre
    hx_vec3 normals[BALL_CONTACTS];
} ball_supports;

static void add_support(ball_supports *all, hx_vec3 normal, hx_real reach, hx_mask by_edge,
                        hx_mask touches) {
    hx_mask outdone[BALL_CONTACTS];
    for (int i = 0; i < all->used; i++) {
        hx_real cosine = vec_dot(normal, all->normals[i]);
        hx_vec3 turn = vec_sub(normal, all->normals[i]);
        hx_mask same = vec_dot(turn, turn) < real_of(SAME_NORMAL * SAME_NORMAL);
        hx_mask hidden = by_edge & (all->reaches[i] - cosine * reach <= all->slack);
        touches &= ~(all->held[i] & (hidden | (same & (reach >= all->reaches[i]))));
        outdone[i] = same | (all->by_edge[i] & (reach - cosine * all->reaches[i] <= all->slack));
    }
    for (int i = 0; i < all->used; i++) {
        all->held[i] &= ~(touches & outdone[i]);
    }
    for (int i = 0; i < BALL_CONTACTS && mask_any(touches); i++) {
        bool fresh = i == all->used;
        hx_mask here = fresh ? touches : touches & ~all->held[i];
        all->normals[i] = fresh ? normal : vec_select(here, normal, all->normals[i]);
        all->reaches[i] = fresh ? reach : real_select(here, reach, all->reaches[i]);
        all->held[i] = fresh ? here : here | all->held[i];
        all->by_edge[i] = fresh ? by_edge : whole_select(here, by_edge, all->by_edge[i]);
        all->used += fresh;
        touches &= ~here;
    }
}

HX_INLINE void add_cell_supports(ball_supports *all, const hx_field *field,
                                 const hx_vec3 corners[4], hx_real radius, hx_mask open) {
    for (int half = 0; half < 2; half++) {
        hx_vec3 normal = normal_of(field, corners, mask_of(half));
        hx_real over = -vec_dot(normal, corners[0]);
        hx_mask near = open & (over >= 0) & (over <= radius);
        if (mask_any(near)) {
            const hx_vec3 triangle[] = {corners[0], corners[1 + half], corners[2 + half]};
            hx_ball_gap found = ball_to_triangle(vec_zero(), radius, triangle, normal);
            hx_mask by_edge = found.edge != HX_NO_EDGE;
            add_support(all, vec_select(by_edge, found.gap.normal, normal),
                        found.gap.distance + radius, by_edge, near & (found.gap.distance <= 0));
        }
    }
}

// A centre that is under the surface leaves by the triangle over it. Returns where that is so.
HX_INLINE hx_mask meet_buried(hx_link_search *search, const hx_vec3 corners[4], hx_vec3 center,
                              hx_real radius, hx_mask home) {
    const hx_field *field = search->site.field;
    hx_gap gap = gap_to_facet(field, corners, radius);
    hx_mask buried = home & (gap.distance <= -radius) & (center.z >= real_of(field->floor));
    if (mask_any(buried)) {
        gap.point = vec_add(gap.point, center);
        hx_add_touch(search, &gap, buried);
    }
    return buried;
}

// No normal leans further than the steepest triangle's, so a ball touches only this near its
// centre.
HX_INLINE hx_real level_reach(hx_real radius, hx_real gradient) {
    return radius * gradient / real_sqrt(1 + gradient * gradient);
}

void hx_meet_ball(hx_link_search *search, const hx_vec3 *center, double radius, hx_mask open) {
    const hx_site *site = &search->site;
    const hx_field *field = site->field;
    hx_real reach = real_of(0);
    if (radius > 0) {
        hx_lane_bound bound = bound_near(site, *center, radius);
        open &= center->z - real_of(radius) <= bound.ceiling;
        reach = level_reach(real_of(radius), bound.gradient);
    }
    ball_supports all;
    all.used = 0;
    all.slack = real_of(SAME_PLANE * (radius + hx_max(field->pitch_x, field->pitch_y) / 100));
    hx_cell home = cell_at(site, center->x, center->y);
    for (hx_cell_walk walk = walk_cells(site, *center, reach, reach, open); mask_any(walk.open);
         next_cell(&walk)) {
        hx_vec3 corners[4];
        find_corners(site, walk.now, *center, corners);
        open &= ~meet_buried(search, corners, *center, real_of(radius),
                             walk.open & is_same_cell(walk.now, home));
        if (radius > 0) {
            add_cell_supports(&all, field, corners, real_of(radius), walk.open);
        }
    }
    for (int i = 0; i < all.used; i++) {
        hx_gap gap = {all.reaches[i] - real_of(radius), all.normals[i],
                      vec_add_scaled(*center, all.normals[i], real_of(-radius))};
        hx_add_touch(search, &gap, open & all.held[i]);
    }
}

HX_INLINE void keep_deeper(hx_gap *deepest, const hx_gap *gap, hx_mask open) {
    hx_mask deeper = open & (gap->distance < deepest->distance);
    *deepest = (hx_gap){real_select(deeper, gap->distance, deepest->distance),
                        vec_select(deeper, gap->normal, deepest->normal),
                        vec_select(deeper, gap->point, deepest->point)};
}

// A straight piece of a rod, which runs `half` each way from its middle.
typedef struct rod_piece {
    hx_vec3 middle, half;
    double half_length, radius;
} rod_piece;

// Nothing touches the side of a rod that is steeper than all the ground near it.
HX_INLINE hx_mask may_touch_side(const rod_piece *piece, hx_lane_bound bound) {
    hx_vec3 half = piece->half;
    return (piece->middle.z - real_abs(half.z) - real_of(piece->radius) <= bound.ceiling) &
           (half.z * half.z <
            bound.gradient * bound.gradient * (half.x * half.x + half.y * half.y));
}

// An edge that has passed the axis still pushes the rod up.
HX_INLINE void meet_edge(const rod_piece *piece, hx_vec3 from, hx_vec3 to, hx_mask open,
                         hx_gap *deepest) {
    const hx_vec3 ends[] = {vec_sub(vec_zero(), piece->half), piece->half};
    hx_real radius = real_of(piece->radius);
    hx_gap gap = rod_to_edge(ends, radius, from, to, vec_of((hexa_vec3){0, 0, 1}));
    open &= (gap.distance < 0) &
            (real_abs(vec_dot(gap.normal, piece->half)) <= real_of(SQUARE * piece->half_length));
    if (mask_any(open)) {
        hx_gap turned = {-gap.distance - 2 * radius, vec_sub(vec_zero(), gap.normal),
                         vec_add_scaled(gap.point, gap.normal, 2 * radius)};
        keep_deeper(deepest, &gap, open & (gap.normal.z >= 0));
        keep_deeper(deepest, &turned, open & (gap.normal.z < 0));
    }
}

static void meet_piece(hx_link_search *search, const rod_piece *piece, hx_mask open) {
    const hx_site *site = &search->site;
    hx_lane_bound bound = bound_near(site, piece->middle, piece->half_length + piece->radius);
    hx_real reach = level_reach(real_of(piece->radius), bound.gradient);
    hx_real lowest = -real_abs(piece->half.z) - real_of(piece->radius);
    hx_gap deepest = {real_of(0), vec_zero(), vec_zero()};
    for (hx_cell_walk walk =
             walk_cells(site, piece->middle, real_abs(piece->half.x) + reach,
                        real_abs(piece->half.y) + reach, open & may_touch_side(piece, bound));
         mask_any(walk.open); next_cell(&walk)) {
        hx_vec3 corners[4];
        find_corners(site, walk.now, piece->middle, corners);
        for (int far = 1; far < 4; far++) {
            hx_mask high = walk.open & (real_max(corners[0].z, corners[far].z) >= lowest);
            if (mask_any(high)) {
                meet_edge(piece, corners[0], corners[far], high, &deepest);
            }
        }
    }
    deepest.point = vec_add(deepest.point, piece->middle);
    hx_add_touch(search, &deepest, deepest.distance < 0);
}

// It is cut into pieces a few cells long, and each of them gives its deepest point.
void hx_meet_rod(hx_link_search *search, const hx_axes *link, const hx_rod *rod, hx_mask open) {
    const hx_field *field = search->site.field;
    hexa_vec3 half = hexa_vec3_scale(hexa_vec3_sub(rod->ends[1], rod->ends[0]), 0.5);
    rod_piece whole = {axes_apply(link, hexa_vec3_add(rod->ends[0], half)),
                       axes_rotate(link, vec_of(half)), hexa_vec3_length(half), rod->radius};
    hx_lane_bound bound = bound_near(&search->site, whole.middle, whole.half_length + rod->radius);
    open &= may_touch_side(&whole, bound);
    if (!mask_any(open)) {
        return;
    }
    double longest = hx_max(hx_min(field->pitch_x, field->pitch_y), rod->radius);
    int count = (int)hx_min(hx_parts_of(whole.half_length, longest), MOST_PIECES);
    rod_piece piece = {whole.middle, vec_scale(whole.half, real_of(1.0 / count)),
                       whole.half_length / count, rod->radius};
    for (int i = 0; i < count; i++) {
        piece.middle = vec_add_scaled(whole.middle, piece.half, real_of(2 * i + 1 - count));
        hx_mask low = open & may_touch_side(&piece, bound);
        if (mask_any(low)) {
            meet_piece(search, &piece, low);
        }
    }
}

void hx_meet_peaks(hx_link_search *search, const hx_axes *box, hx_mask open) {
    const hx_site *site = &search->site;
    hx_vec3 half = vec_of(search->solid->half);
    hx_vec3 along_x = {real_abs(box->x.x), real_abs(box->y.x), real_abs(box->z.x)};
    hx_vec3 along_y = {real_abs(box->x.y), real_abs(box->y.y), real_abs(box->z.y)};
    hx_gap deepest = {real_of(0), vec_zero(), vec_zero()};
    for (hx_cell_walk walk =
             walk_cells(site, box->origin, vec_dot(along_x, half), vec_dot(along_y, half), open);
         mask_any(walk.open); next_cell(&walk)) {
        hx_vec3 corners[4];
        find_corners(site, walk.now, box->origin, corners);
        hx_vec3 own = axes_unrotate(box, corners[0]);
        hx_mask inside = walk.open & (real_abs(own.x) < half.x) & (real_abs(own.y) < half.y) &
                         (real_abs(own.z) < half.z);
        if (mask_any(inside)) {
            hx_gap gap = ball_to_box(own, real_of(0), half, &own);
            gap.normal = vec_sub(vec_zero(), axes_rotate(box, gap.normal));
            gap.point = vec_add(box->origin, corners[0]);
            keep_deeper(&deepest, &gap, inside & (gap.normal.z > 0));
        }
    }
    hx_add_touch(search, &deepest, deepest.distance < 0);
}

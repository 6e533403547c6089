#include "layout.h"

#include <stdlib.h>

#define WALL_THICKNESS 1.0
#define DROP_SPACING (1.5 * BOXES_SIDE)
#define DROP_TILT 0.25 // rad about each axis, which keeps neighbours apart at that spacing
#define DROP_STEPS 400
#define AISLE_SPACING 1.0
#define SLIDE_SPEED 6.0 // m/s, from which a box slides for 1.2 s
#define PYRAMID_BASE 4
#define PYRAMID_BOXES 10
#define PYRAMID_SPACING 2.0

static box_layout empty_layout(int capacity, double extent) {
    return (box_layout){.boxes = bench_allocate(capacity, sizeof(layout_box)), .extent = extent};
}

static layout_box *add_box(box_layout *layout, double x, double y, double z) {
    layout_box *box = &layout->boxes[layout->count++];
    *box =
        (layout_box){.pose = hexa_pose_at(x, y, z), .size = {BOXES_SIDE, BOXES_SIDE, BOXES_SIDE}};
    return box;
}

// The place of the nth of `count` things in a row about the origin.
static double centered(int n, int count, double spacing) {
    return spacing * (n - (count - 1) / 2.0);
}

static void add_bin(box_layout *layout, double width, double height) {
    for (int side = 0; side < 4; side++) {
        hexa_quat turn = hexa_quat_from_rpy(0, 0, side * HEXA_PI / 2);
        hexa_vec3 at = hexa_quat_rotate(turn, (hexa_vec3){(width + WALL_THICKNESS) / 2, 0, 0});
        layout_box *wall = add_box(layout, at.x, at.y, height / 2);
        wall->pose.rotation = turn;
        wall->size = (hexa_vec3){WALL_THICKNESS, width, height};
        wall->fixed = true;
    }
}

box_layout layout_pile(int count) {
    int side = (int)ceil(cbrt(count) - 1e-9);
    double width = (side + 0.5) * DROP_SPACING;
    box_layout layout = empty_layout(count + 4, width / 2 + WALL_THICKNESS);
    add_bin(&layout, width, width);
    for (int i = 0; i < count; i++) {
        int layer = i / (side * side);
        double shift = (layer % 2 ? 0.25 : -0.25) * DROP_SPACING;
        layout_box *box = add_box(&layout, centered(i % side, side, DROP_SPACING) + shift,
                                  centered(i / side % side, side, DROP_SPACING) + shift,
                                  (layer + 0.5) * DROP_SPACING);
        box->pose.rotation = hexa_quat_from_rpy(
            DROP_TILT * sin(12.9 * i), DROP_TILT * sin(78.2 * i), DROP_TILT * sin(37.7 * i));
    }
    layout.space = ODE_SWEEP_AND_PRUNE;
    boxes_settle_on_ode(&layout, DROP_STEPS);
    return layout;
}

box_layout layout_sleepers(int side, int moving) {
    box_layout layout = empty_layout(side * side + moving, (side + 1) * AISLE_SPACING / 2);
    for (int i = 0; i < side * side; i++) {
        add_box(&layout, centered(i % side, side, AISLE_SPACING),
                centered(i / side, side, AISLE_SPACING), BOXES_SIDE / 2)
            ->asleep = true;
    }
    for (int i = 0; i < moving; i++) {
        int row = i * side / moving;
        double aisle = centered(row, side, AISLE_SPACING) + AISLE_SPACING / 2;
        add_box(&layout, 0.3 * layout.extent * sin(i), aisle, BOXES_SIDE / 2)->velocity.x =
            SLIDE_SPEED;
    }
    return layout;
}

box_layout layout_pyramids(int count) {
    int side = (int)ceil(sqrt(count));
    box_layout layout = empty_layout(count * PYRAMID_BOXES, side * PYRAMID_SPACING / 2);
    for (int i = 0; i < count; i++) {
        double x = centered(i % side, side, PYRAMID_SPACING);
        double y = centered(i / side, side, PYRAMID_SPACING);
        for (int level = 0; level < PYRAMID_BASE; level++) {
            for (int k = 0; k < PYRAMID_BASE - level; k++) {
                add_box(&layout, x + centered(k, PYRAMID_BASE - level, 1.1 * BOXES_SIDE), y,
                        (level + 0.5) * BOXES_SIDE);
            }
        }
    }
    return layout;
}

box_layout layout_wall(int length, int courses) {
    box_layout layout = empty_layout(length * courses, length * BOXES_SIDE);
    for (int course = 0; course < courses; course++) {
        for (int i = 0; i < length - course; i++) {
            add_box(&layout, centered(i, length - course, 1.1 * BOXES_SIDE), 0,
                    (course + 0.5) * BOXES_SIDE);
        }
    }
    return layout;
}

layout_box layout_slab(const box_layout *layout) {
    return (layout_box){.pose = hexa_pose_at(0, 0, -0.5),
                        .size = {2 * layout->extent, 2 * layout->extent, 1},
                        .fixed = true};
}

void boxes_count_awake(box_outcome *outcome, const layout_box *box, hexa_vec3 position) {
    outcome->awake++;
    outcome->height_sum += position.z;
    outcome->travel_sum += hexa_vec3_distance(position, box->pose.position);
}

void boxes_report(const box_outcome *outcome, bench_row *row) {
    bench_add(row, "awake", outcome->awake);
    bench_add(row, "contacts", outcome->contacts);
    bench_add(row, "height_m", outcome->height_sum / fmax(outcome->awake, 1));
    bench_add(row, "moved_m", outcome->travel_sum / fmax(outcome->awake, 1));
}

// Boxes on libhexa.
#include <hexa/hexa.h>
#include <stdlib.h>

#include "layout.h"

typedef struct hexa_boxes {
    const box_layout *layout;
    hexa_world *world;
    hexa_body_id *bodies;
} hexa_boxes;

static void add_shape(hexa_world *world, hexa_body_id body, hexa_geometry geometry) {
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    shape.density = BOXES_DENSITY;
    shape.material.friction = BOXES_FRICTION;
    bench_check(hexa_shape_create(world, body, &shape, NULL));
}

static hexa_body_id add_box(hexa_world *world, const layout_box *box) {
    hexa_body_def def = hexa_body_def_default();
    def.kind = box->fixed ? HEXA_BODY_STATIC : HEXA_BODY_DYNAMIC;
    def.pose = box->pose;
    def.linear_velocity = box->velocity;
    def.asleep = box->asleep;
    def.settings.can_sleep = box->asleep;
    hexa_body_id body;
    bench_check(hexa_body_create(world, &def, &body));
    add_shape(world, body, hexa_geometry_box(box->size.x, box->size.y, box->size.z));
    return body;
}

static void run(void *state, int steps) {
    const hexa_boxes *boxes = state;
    for (int step = 0; step < steps; step++) {
        bench_check(hexa_world_step(boxes->world, layout_step(boxes->layout)));
    }
}

static void *create(const void *setup) {
    hexa_boxes *boxes = bench_allocate(1, sizeof *boxes);
    boxes->layout = setup;
    boxes->bodies = bench_allocate(boxes->layout->count, sizeof *boxes->bodies);
    hexa_world_def def = hexa_world_def_default();
    def.gravity.z = -BOXES_GRAVITY;
    if (!boxes->layout->at_defaults) {
        def.max_substep = BOXES_STEP;
        def.iterations = BOXES_ITERATIONS;
        def.pair_contacts = BOXES_PAIR_CONTACTS;
    }
    bench_check(hexa_world_create(&def, &boxes->world));
    add_shape(boxes->world, HEXA_BODY_WORLD, hexa_geometry_plane());
    for (int i = 0; i < boxes->layout->count; i++) {
        boxes->bodies[i] = add_box(boxes->world, &boxes->layout->boxes[i]);
    }
    run(boxes, BOXES_WARM_UP);
    return boxes;
}

static void report(void *state, bench_row *row) {
    const hexa_boxes *boxes = state;
    hexa_world_stats stats;
    bench_check(hexa_world_get_stats(boxes->world, &stats));
    box_outcome outcome = {.contacts = stats.contacts};
    for (int i = 0; i < boxes->layout->count; i++) {
        hexa_body_state body;
        bench_check(hexa_body_get_state(boxes->world, boxes->bodies[i], &body));
        if (!body.asleep) {
            boxes_count_awake(&outcome, &boxes->layout->boxes[i], body.center);
        }
    }
    boxes_report(&outcome, row);
}

static void destroy(void *state) {
    hexa_boxes *boxes = state;
    hexa_world_destroy(boxes->world);
    free(boxes->bodies);
    free(boxes);
}

const bench_driver boxes_on_hexa = {create, run, report, destroy};

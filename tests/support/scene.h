// Small worlds for tests. Each call fails the test if the library refuses it.
#ifndef HEXA_TESTS_SCENE_H
#define HEXA_TESTS_SCENE_H

#include <hexa/body.h>
#include <hexa/shape.h>
#include <hexa/snapshot.h>
#include <hexa/world.h>

#include "support/support.h"

#define SCENE_STEP 0.005 // s: the default substep
#define SCENE_GRAVITY 9.81
#define VEC(x, y, z) ((hexa_vec3){(x), (y), (z)})
#define VEC_ZERO VEC(0, 0, 0)

// A body and its one shape.
typedef struct scene_item {
    hexa_body_id body;
    hexa_shape_id shape;
} scene_item;

hexa_world *scene_create(hexa_world_def def);

// The default world with another gravity, in which nothing sleeps.
hexa_world *scene_wakeful(hexa_vec3 gravity);

// The default world, with a floor at z = 0.
hexa_world *scene_floored(void);

hexa_shape_def scene_shape_def(hexa_geometry geometry, hexa_pose pose);
hexa_shape_id scene_shape(hexa_world *world, hexa_body_id body, hexa_shape_def def);
hexa_shape_id scene_floor(hexa_world *world);

hexa_body_def scene_body_def(hexa_body_kind kind, hexa_pose pose);
hexa_body_id scene_body(hexa_world *world, hexa_body_def def);

// A body with one shape of the default material.
scene_item scene_add(hexa_world *world, hexa_body_kind kind, hexa_geometry geometry,
                     hexa_pose pose);

// A dynamic cube of this side, and a dynamic ball.
scene_item scene_cube(hexa_world *world, double side, hexa_vec3 center);
scene_item scene_ball(hexa_world *world, double radius, hexa_vec3 center);

void scene_set_surface(hexa_world *world, hexa_shape_id shape, double friction, double bounce);

// Each kind of geometry that a dynamic body can carry, SCENE_SOLID_SIZE high, about its origin.
#define SCENE_SOLIDS 6
#define SCENE_SOLID_SIZE 0.2
hexa_geometry scene_solid(int index);

// One step.
void scene_run(hexa_world *world, double seconds);

hexa_body_state scene_state(const hexa_world *world, hexa_body_id body);
hexa_mass scene_mass(const hexa_world *world, hexa_body_id body);
hexa_world_stats scene_stats(const hexa_world *world);
uint64_t scene_hash(const hexa_world *world);

// How many events of a kind the last step had, and the first of them, which there must be.
int scene_count_events(const hexa_world *world, hexa_event_kind kind);
hexa_event scene_event(const hexa_world *world, hexa_event_kind kind);

typedef struct scene_snapshot {
    unsigned char *bytes; // from malloc()
    size_t size;
} scene_snapshot;

scene_snapshot scene_save(const hexa_world *world);

#endif

#include "support/scene.h"

#include <stdlib.h>

hexa_world *scene_create(hexa_world_def def) {
    hexa_world *world;
    assert_ok(hexa_world_create(&def, &world));
    return world;
}

hexa_world *scene_wakeful(hexa_vec3 gravity) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = gravity;
    def.sleep_time = HEXA_UNLIMITED;
    return scene_create(def);
}

hexa_world *scene_floored(void) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_floor(world);
    return world;
}

hexa_shape_def scene_shape_def(hexa_geometry geometry, hexa_pose pose) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    return def;
}

hexa_shape_id scene_shape(hexa_world *world, hexa_body_id body, hexa_shape_def def) {
    hexa_shape_id shape;
    assert_ok(hexa_shape_create(world, body, &def, &shape));
    return shape;
}

hexa_shape_id scene_floor(hexa_world *world) {
    return scene_shape(world, HEXA_BODY_WORLD,
                       scene_shape_def(hexa_geometry_plane(), hexa_pose_identity()));
}

hexa_body_def scene_body_def(hexa_body_kind kind, hexa_pose pose) {
    hexa_body_def def = hexa_body_def_default();
    def.kind = kind;
    def.pose = pose;
    return def;
}

hexa_body_id scene_body(hexa_world *world, hexa_body_def def) {
    hexa_body_id body;
    assert_ok(hexa_body_create(world, &def, &body));
    return body;
}

scene_item scene_add(hexa_world *world, hexa_body_kind kind, hexa_geometry geometry,
                     hexa_pose pose) {
    hexa_body_id body = scene_body(world, scene_body_def(kind, pose));
    return (scene_item){body,
                        scene_shape(world, body, scene_shape_def(geometry, hexa_pose_identity()))};
}

scene_item scene_cube(hexa_world *world, double side, hexa_vec3 center) {
    return scene_add(world, HEXA_BODY_DYNAMIC, hexa_geometry_box(side, side, side),
                     hexa_pose_make(center, hexa_quat_identity()));
}

scene_item scene_ball(hexa_world *world, double radius, hexa_vec3 center) {
    return scene_add(world, HEXA_BODY_DYNAMIC, hexa_geometry_sphere(radius),
                     hexa_pose_make(center, hexa_quat_identity()));
}

void scene_set_surface(hexa_world *world, hexa_shape_id shape, double friction, double bounce) {
    assert_ok(hexa_shape_set_material(world, shape,
                                      (hexa_material){friction, bounce, HEXA_UNLIMITED, 0}));
}

hexa_geometry scene_solid(int index) {
    static const hexa_vec3 corners[] = {{-0.1, -0.1, -0.1}, {0.1, -0.1, -0.1}, {-0.1, 0.1, -0.1},
                                        {0.1, 0.1, -0.1},   {-0.1, -0.1, 0.1}, {0.1, -0.1, 0.1},
                                        {-0.1, 0.1, 0.1},   {0.1, 0.1, 0.1}};
    static const int triangles[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                    2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const hexa_geometry solids[SCENE_SOLIDS] = {
        hexa_geometry_sphere(0.1),        hexa_geometry_box(0.2, 0.2, 0.2),
        hexa_geometry_capsule(0.05, 0.1), hexa_geometry_cylinder(0.1, 0.2),
        hexa_geometry_hull(corners, 8),   hexa_geometry_mesh(corners, 8, triangles, 12)};
    return solids[index];
}

void scene_run(hexa_world *world, double seconds) {
    assert_ok(hexa_world_step(world, seconds));
}

hexa_body_state scene_state(const hexa_world *world, hexa_body_id body) {
    hexa_body_state state;
    assert_ok(hexa_body_get_state(world, body, &state));
    return state;
}

hexa_mass scene_mass(const hexa_world *world, hexa_body_id body) {
    hexa_mass mass;
    assert_ok(hexa_body_get_mass(world, body, &mass));
    return mass;
}

hexa_world_stats scene_stats(const hexa_world *world) {
    hexa_world_stats stats;
    assert_ok(hexa_world_get_stats(world, &stats));
    return stats;
}

uint64_t scene_hash(const hexa_world *world) {
    uint64_t hash;
    assert_ok(hexa_world_get_hash(world, &hash));
    return hash;
}

static int find_events(const hexa_world *world, hexa_event_kind kind, hexa_event *first) {
    const hexa_event *events;
    int count;
    int found = 0;
    assert_ok(hexa_world_get_events(world, &events, &count));
    for (int i = count - 1; i >= 0; i--) {
        if (events[i].kind == kind) {
            *first = events[i];
            found++;
        }
    }
    return found;
}

int scene_count_events(const hexa_world *world, hexa_event_kind kind) {
    hexa_event first;
    return find_events(world, kind, &first);
}

hexa_event scene_event(const hexa_world *world, hexa_event_kind kind) {
    hexa_event first;
    assert_true(find_events(world, kind, &first) > 0);
    return first;
}

scene_snapshot scene_save(const hexa_world *world) {
    scene_snapshot snapshot;
    assert_ok(hexa_world_get_snapshot_size(world, &snapshot.size));
    snapshot.bytes = malloc(snapshot.size);
    assert_ok(hexa_world_save_snapshot(world, snapshot.bytes, snapshot.size, NULL));
    return snapshot;
}

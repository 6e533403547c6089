#include <hexa/d6.h>
#include <hexa/joint.h>

#include "playground/playground.h"

#define WIDTH 1.6 // m
#define STEPS 8
#define TREAD 0.32 // m
#define PLANKS 16
#define SAG 0.25        // of the bridge's middle, m
#define RAIL_HEIGHT 0.9 // m
#define STONE 0x9AA3AD
#define WOOD 0xB07A45

static hexa_shape_def box_at(hexa_vec3 size, hexa_vec3 center, uint32_t rgb) {
    return example_shape(hexa_geometry_box(size.x, size.y, size.z),
                         hexa_pose_make(center, hexa_quat_identity()), rgb);
}

typedef struct quad_mesh {
    hexa_vec3 vertices[16 * STEPS];
    int triangles[24 * STEPS];
    int quads;
} quad_mesh;

// From a corner, anticlockwise by two sides.
static void add_quad(quad_mesh *mesh, hexa_vec3 corner, hexa_vec3 u, hexa_vec3 v) {
    const hexa_vec3 corners[] = {corner, hexa_vec3_add(corner, u),
                                 hexa_vec3_add(hexa_vec3_add(corner, u), v),
                                 hexa_vec3_add(corner, v)};
    const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        mesh->vertices[4 * mesh->quads + order[i]] = corners[order[i]];
        mesh->triangles[6 * mesh->quads + i] = 4 * mesh->quads + order[i];
    }
    mesh->quads++;
}

// Each step is a riser, a tread and two sides.
static void add_stairs(hexa_world *world, double top_x) {
    quad_mesh mesh = {0};
    hexa_vec3 across = {0, WIDTH, 0};
    hexa_vec3 along = {TREAD, 0, 0};
    hexa_vec3 rise = {0, 0, DECK_HEIGHT / STEPS};
    for (int i = 0; i < STEPS; i++) {
        hexa_vec3 base = {top_x - (STEPS - i) * TREAD, -WIDTH / 2, 0};
        hexa_vec3 height = hexa_vec3_scale(rise, i + 1);
        add_quad(&mesh, hexa_vec3_add_scaled(base, rise, i), rise, across);
        add_quad(&mesh, hexa_vec3_add(base, height), along, across);
        add_quad(&mesh, base, along, height);
        add_quad(&mesh, hexa_vec3_add(base, across), height, along);
    }
    hexa_geometry stairs =
        hexa_geometry_mesh(mesh.vertices, 4 * mesh.quads, mesh.triangles, 2 * mesh.quads);
    example_add_shape(world, HEXA_BODY_WORLD,
                      example_shape(stairs, hexa_pose_identity(), 0xC9B99B));
}

static void add_tower(hexa_world *world, double from_x, double to_x, double post_x) {
    hexa_vec3 size = {to_x - from_x, WIDTH, DECK_HEIGHT};
    example_add_shape(world, HEXA_BODY_WORLD,
                      box_at(size, (hexa_vec3){(from_x + to_x) / 2, 0, DECK_HEIGHT / 2}, STONE));
    for (int side = -1; side <= 1; side += 2) {
        hexa_vec3 center = {post_x, side * WIDTH / 2, DECK_HEIGHT + RAIL_HEIGHT / 2};
        example_add_shape(world, HEXA_BODY_WORLD,
                          box_at((hexa_vec3){0.08, 0.08, RAIL_HEIGHT}, center, WOOD));
    }
}

// Where plank `i` begins, on a parabola.
static hexa_vec3 bridge_point(int i) {
    double share = (double)i / PLANKS;
    return (hexa_vec3){BRIDGE_START + share * (BRIDGE_END - BRIDGE_START), 0,
                       DECK_HEIGHT - 0.03 - 4 * SAG * share * (1 - share)};
}

static void hinge(hexa_world *world, hexa_body_id a, hexa_body_id b, hexa_vec3 anchor) {
    hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_HINGE, a, b, anchor, (hexa_vec3){0, 1, 0});
    def.damping = 20;
    example_require(hexa_joint_create(world, &def, NULL));
}

// From the nearer posts, with a little slack.
static void add_stays(hexa_world *world, hexa_body_id plank, hexa_vec3 center) {
    double post_x = center.x < (BRIDGE_START + BRIDGE_END) / 2 ? BRIDGE_START : BRIDGE_END;
    for (int side = -1; side <= 1; side += 2) {
        hexa_vec3 top = {post_x, side * WIDTH / 2, DECK_HEIGHT + RAIL_HEIGHT};
        hexa_vec3 eye = {center.x, top.y, center.z};
        hexa_d6_def def =
            hexa_d6_def_rope(HEXA_BODY_WORLD, plank, top, eye, 0.02 + hexa_vec3_distance(top, eye));
        example_require(hexa_d6_create(world, &def, NULL));
    }
}

static void add_bridge(hexa_world *world) {
    hexa_body_id last = HEXA_BODY_WORLD;
    for (int i = 0; i < PLANKS; i++) {
        hexa_vec3 span = hexa_vec3_sub(bridge_point(i + 1), bridge_point(i));
        hexa_pose pose = {hexa_vec3_add_scaled(bridge_point(i), span, 0.5),
                          hexa_quat_between((hexa_vec3){1, 0, 0}, span)};
        hexa_body_id plank = example_add_body(world, HEXA_BODY_DYNAMIC, pose);
        hexa_shape_def def = box_at((hexa_vec3){0.85 * hexa_vec3_length(span), WIDTH, 0.05},
                                    (hexa_vec3){0, 0, 0}, WOOD);
        def.density = 600;
        example_add_shape(world, plank, def);
        hinge(world, last, plank, bridge_point(i));
        if (i % 5 == 0 && i % (PLANKS - 1) != 0) {
            add_stays(world, plank, pose.position);
        }
        last = plank;
    }
    hinge(world, last, HEXA_BODY_WORLD, bridge_point(PLANKS));
}

static void add_conveyor(hexa_world *world) {
    hexa_vec3 center = {(BELT_START + BELT_END) / 2, 0, DECK_HEIGHT - 0.1};
    hexa_shape_def belt = box_at((hexa_vec3){BELT_END - BELT_START, WIDTH, 0.2}, center, 0x37474F);
    belt.traction.surface_velocity.x = BELT_SPEED;
    example_add_shape(world, HEXA_BODY_WORLD, belt);
    center = (hexa_vec3){BELT_END - 0.3, 0, DECK_HEIGHT / 2 - 0.1};
    example_add_shape(world, HEXA_BODY_WORLD,
                      box_at((hexa_vec3){0.2, WIDTH - 0.2, DECK_HEIGHT - 0.2}, center, STONE));
}

static void add_crate(hexa_world *world, hexa_vec3 foot) {
    hexa_body_id crate =
        example_add_body(world, HEXA_BODY_DYNAMIC, hexa_pose_at(foot.x, foot.y, foot.z + 0.3));
    hexa_shape_def def = box_at((hexa_vec3){0.6, 0.6, 0.6}, (hexa_vec3){0, 0, 0}, 0xF5A524);
    def.density = 80;
    def.material.friction = 0.3;
    example_add_shape(world, crate, def);
}

void course_build(hexa_world *world) {
    example_add_shape(world, HEXA_BODY_WORLD,
                      example_shape(hexa_geometry_plane(), hexa_pose_identity(), 0xA9C29A));
    add_stairs(world, BRIDGE_START - 1.5);
    add_tower(world, BRIDGE_START - 1.5, BRIDGE_START, BRIDGE_START);
    add_bridge(world);
    add_tower(world, BRIDGE_END, BELT_START, BRIDGE_END);
    add_conveyor(world);
    add_crate(world, (hexa_vec3){BRIDGE_END + 0.9, 0, DECK_HEIGHT});
    add_crate(world, (hexa_vec3){1, 2, 0});
    example_add_shape(world, HEXA_BODY_WORLD,
                      box_at((hexa_vec3){0.01, 8, 3}, (hexa_vec3){TARGET_X + 2, 0, 1.5}, 0x7FA6C9));
}

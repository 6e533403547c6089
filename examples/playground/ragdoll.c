#include <hexa/d6.h>

#include "playground/playground.h"

#define SKIN_COLOR 0xE8B98F

// A capsule, jointed to its parent at `from`. Those off the middle are mirrored.
typedef struct limb {
    int parent;
    hexa_vec3 from, to;
    double radius;
    double swing; // rad
    bool bare;
} limb;

static const limb LIMBS[] = {
    {-1, {0, 0, 1.4}, {0, 0, 1.15}, 0.14, 0, false},         // chest
    {0, {0, 0, 1.05}, {0, 0, 0.95}, 0.12, 0.5, false},       // hips
    {0, {0, 0, 1.62}, {0, 0, 1.68}, 0.1, 0.5, true},         // head
    {0, {0, 0.21, 1.45}, {0, 0.27, 1.18}, 0.05, 1.5, false}, // upper arm
    {3, {0, 0.28, 1.14}, {-0.05, 0.3, 0.88}, 0.04, 1.2, true},
    {1, {0, 0.1, 0.85}, {0, 0.11, 0.52}, 0.07, 1.0, false}, // thigh
    {5, {0, 0.11, 0.46}, {0, 0.12, 0.06}, 0.055, 0.9, false},
};

#define LIMB_COUNT ((int)(sizeof LIMBS / sizeof *LIMBS))

static hexa_vec3 place(hexa_vec3 feet, hexa_vec3 point, double side) {
    return hexa_vec3_add(feet, (hexa_vec3){point.x, side * point.y, point.z});
}

static hexa_body_id add_limb(hexa_world *world, const limb *own, hexa_vec3 from, hexa_vec3 to,
                             uint32_t rgb) {
    hexa_pose pose = {hexa_vec3_scale(hexa_vec3_add(from, to), 0.5),
                      hexa_quat_between((hexa_vec3){0, 0, 1}, hexa_vec3_sub(to, from))};
    hexa_body_id body = example_add_body(world, HEXA_BODY_DYNAMIC, pose);
    hexa_shape_def def =
        example_shape(hexa_geometry_capsule(own->radius, hexa_vec3_distance(from, to)),
                      hexa_pose_identity(), own->bare ? SKIN_COLOR : rgb);
    def.traction.rolling_friction = 0.005;
    example_add_shape(world, body, def);
    return body;
}

static void join(hexa_world *world, hexa_body_id parent, hexa_body_id child, const limb *own,
                 hexa_vec3 from, hexa_vec3 to) {
    hexa_d6_def def =
        hexa_d6_def_character(parent, child, from, hexa_vec3_sub(to, from), 0.4, own->swing);
    example_require(hexa_d6_create(world, &def, NULL));
}

hexa_body_id ragdoll_add(hexa_world *world, hexa_vec3 feet, uint32_t rgb) {
    hexa_body_id bodies[LIMB_COUNT];
    for (int i = 0; i < 2 * LIMB_COUNT; i++) {
        const limb *own = &LIMBS[i % LIMB_COUNT];
        double side = i < LIMB_COUNT ? 1 : -1;
        if (side < 0 && own->from.y == 0) {
            continue;
        }
        hexa_vec3 from = place(feet, own->from, side);
        hexa_vec3 to = place(feet, own->to, side);
        bodies[i % LIMB_COUNT] = add_limb(world, own, from, to, rgb);
        if (own->parent >= 0) {
            join(world, bodies[own->parent], bodies[i % LIMB_COUNT], own, from, to);
        }
    }
    example_require(hexa_body_sleep(world, bodies[0]));
    return bodies[0];
}

#include "solver/chain.h"

#define LINK_WIDTH 0.03 // m
#define BEAD_LENGTH 0.04
#define LOAD_SIDE 0.4
#define LOAD_ARM 0.22 // from its joint to its centre

// The rope of a bead, or else nothing, spans from `top` to `end`.
static void attach(assembly *a, chain_kind kind, hexa_body_id body, hexa_vec3 top, hexa_vec3 end,
                   hexa_vec3 axis) {
    hexa_body_id above = a->body_count > 0 ? a->bodies[a->body_count - 1] : HEXA_BODY_WORLD;
    assembly_keep_body(a, body);
    if (hexa_vec3_distance(top, end) > 0) {
        assembly_tie(a, above, body, top, end, 0);
    } else if (kind == CHAIN_D6) {
        hexa_d6_def def = jig_d6_def(above, body, top, "xxxfff");
        assembly_keep_joint(a, jig_d6(a->world, &def));
    } else {
        assembly_join(a, kind == CHAIN_HINGES ? HEXA_JOINT_HINGE : HEXA_JOINT_BALL, above, body,
                      top, axis);
    }
}

static hexa_body_id add_block(assembly *a, double mass, hexa_vec3 size, hexa_vec3 center,
                              hexa_vec3 along) {
    hexa_pose pose = {center, hexa_quat_between(JIG_Z, along)};
    return scene_body(a->world, jig_box_def(mass, size, pose));
}

static hexa_vec3 lean(hexa_vec3 down, double angle) {
    return hexa_vec3_add_scaled(hexa_vec3_scale(down, cos(angle)), JIG_X, sin(angle));
}

static double link_length(chain_kind kind) {
    return kind == CHAIN_BEADS ? BEAD_LENGTH : CHAIN_PITCH;
}

void chain_hang(assembly *a, chain_def def) {
    hexa_world_def world;
    assert_ok(hexa_world_get_def(a->world, &world));
    hexa_vec3 down = hexa_vec3_normalize(world.gravity);
    hexa_vec3 axis = hexa_vec3_cross(down, JIG_X);
    double length = link_length(def.kind);
    hexa_vec3 top = JIG_ORIGIN;
    for (int i = 0; i < def.links; i++) {
        hexa_vec3 along = lean(down, def.tilt + (i % 2 ? -def.zigzag : def.zigzag));
        hexa_vec3 end = hexa_vec3_add_scaled(top, along, CHAIN_PITCH - length);
        hexa_body_id link = add_block(a, CHAIN_LINK_MASS, VEC(LINK_WIDTH, LINK_WIDTH, length),
                                      hexa_vec3_add_scaled(end, along, length / 2), along);
        attach(a, def.kind, link, top, end, axis);
        top = hexa_vec3_add_scaled(top, along, CHAIN_PITCH);
    }
    hexa_vec3 along = lean(down, def.tilt);
    hexa_body_id load = add_block(a, def.load, VEC(LOAD_SIDE, LOAD_SIDE, LOAD_SIDE),
                                  hexa_vec3_add_scaled(top, along, LOAD_ARM), along);
    attach(a, def.kind, load, top, top, axis);
}

double chain_resting_energy(chain_def def) {
    double mean_depth = ((def.links + 1) * CHAIN_PITCH - link_length(def.kind)) / 2;
    return -JIG_GRAVITY * (def.links * CHAIN_LINK_MASS * mean_depth +
                           def.load * (def.links * CHAIN_PITCH + LOAD_ARM));
}

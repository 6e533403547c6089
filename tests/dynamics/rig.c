#include "dynamics/rig.h"

#include <stdlib.h>

hexa_mass round_mass(double mass, double moment) {
    return (hexa_mass){.mass = mass, .inertia = {moment, moment, moment, 0, 0, 0}};
}

tree_rig *rig_create(const hexa_link_def *links, int link_count) {
    tree_rig *rig = calloc(1, sizeof *rig);
    assert_true(rig);
    rig->link_count = link_count;
    for (int i = 0; i < link_count; i++) {
        rig->links[i] = links[i];
        rig->drives[i] = (hx_drive){.servo = {.max_torque = HEXA_UNLIMITED,
                                              .max_speed = HEXA_UNLIMITED,
                                              .lower = -HEXA_UNLIMITED,
                                              .upper = HEXA_UNLIMITED},
                                    .mode = HEXA_SERVO_TORQUE};
    }
    rig->input = (hx_problem){.pace.step = 0.005,
                              .trees = &rig->tree_input,
                              .tree_count = 1,
                              .bodies = rig->bodies,
                              .contacts = rig->contacts,
                              .iterations = hexa_world_def_default().iterations};
    assert_ok(hx_tree_create(&(hexa_multibody_def){.links = links, .link_count = link_count},
                             &rig->tree));
    assert_ok(hx_placement_create(rig->tree, &rig->placed));
    assert_ok(hx_solver_create(&rig->solver));
    rig->state = calloc(1, hx_tree_state_size(rig->tree));
    assert_true(rig->state);
    rig->state->pose = hexa_pose_identity();
    rig->tree_input = (hx_tree_input){rig->placed, rig->state, rig->drives, rig->loads, NULL};
    hx_tree_place(rig->placed, rig->state);
    return rig;
}

hexa_link_def random_link(uint64_t *seed, int index) {
    hexa_link_def link = {.parent = index > 0 ? hx_random_below(seed, index) : 0};
    link.pose.position = random_vec3(seed, 0.1);
    link.pose.rotation = random_quat(seed);
    link.axis = random_vec3(seed, 1);
    link.mass.mass = hx_random_uniform(seed, 0.1, 0.5);
    link.mass.center = random_vec3(seed, 0.05);
    link.mass.inertia.xx = hx_random_uniform(seed, 5e-4, 1e-3);
    link.mass.inertia.yy = hx_random_uniform(seed, 5e-4, 1e-3);
    link.mass.inertia.zz = hx_random_uniform(seed, 5e-4, 1e-3);
    if (index % 3 != 2) {
        hx_frame skew = hx_frame_from_pose((hexa_pose){.rotation = random_quat(seed)});
        link.mass.inertia = hx_inertia_rotate(&link.mass.inertia, &skew);
    }
    return link;
}

tree_rig *rig_create_random(uint64_t *seed, int link_count, double speed) {
    hexa_link_def links[HEXA_MAX_LINKS];
    for (int i = 0; i < link_count; i++) {
        links[i] = random_link(seed, i);
    }
    tree_rig *rig = rig_create(links, link_count);
    rig->state->pose.position = random_vec3(seed, 1);
    rig->state->pose.rotation = random_quat(seed);
    rig->state->linear = random_vec3(seed, 0.1 * speed);
    rig->state->angular = random_vec3(seed, speed);
    for (int j = 0; j < link_count - 1; j++) {
        rig->state->joints[j].angle = hx_random_uniform(seed, -10, 10);
        rig->state->joints[j].speed = hx_random_uniform(seed, -speed, speed);
    }
    hx_tree_place(rig->placed, rig->state);
    return rig;
}

tree_rig *rig_create_rotor(double inertia) {
    hexa_link_def links[] = {
        {.mass = round_mass(1e5, 1e5 * inertia)},
        {.pose = hexa_pose_identity(), .axis = {0, 1, 0}, .mass = round_mass(1, inertia)}};
    return rig_create(links, 2);
}

void rig_destroy(tree_rig *rig) {
    hx_solver_destroy(rig->solver);
    hx_placement_destroy(rig->placed);
    hx_tree_destroy(rig->tree);
    free(rig->state);
    free(rig);
}

bool rig_solve(tree_rig *rig) {
    rig->input.pace = hx_pace_steady(rig->input.pace.step);
    hx_solve_report report = hx_solve(rig->solver, &rig->input);
    assert_true(!report.out_of_memory);
    return report.converged;
}

void rig_step(tree_rig *rig, int steps) {
    hx_tree_place(rig->placed, rig->state);
    for (int i = 0; i < steps; i++) {
        assert_true(rig_solve(rig));
        hx_tree_place(rig->placed, rig->state);
    }
}

static void add_link(const tree_rig *rig, int link, tree_totals *sum) {
    const hexa_mass *mass = &rig->links[link].mass;
    const hx_frame *frame = &hx_tree_frames(rig->placed)[link];
    hexa_vec3 center;
    hexa_vec3 velocity;
    hexa_vec3 spin;
    hx_tree_link_motion(rig->placed, link, &center, &velocity, &spin);
    hexa_inertia inertia = hx_inertia_rotate(&mass->inertia, frame);
    hexa_vec3 momentum = hexa_vec3_scale(velocity, mass->mass);
    hexa_vec3 own = hx_inertia_apply(&inertia, spin);
    sum->mass += mass->mass;
    sum->kinetic_energy += (hexa_vec3_dot(momentum, velocity) + hexa_vec3_dot(own, spin)) / 2;
    sum->center = hexa_vec3_add_scaled(sum->center, center, mass->mass);
    sum->momentum = hexa_vec3_add(sum->momentum, momentum);
    sum->angular_momentum =
        hexa_vec3_add(sum->angular_momentum, hexa_vec3_add(own, hexa_vec3_cross(center, momentum)));
}

tree_totals rig_totals(const tree_rig *rig) {
    tree_totals sum = {0};
    for (int i = 0; i < rig->link_count; i++) {
        add_link(rig, i, &sum);
    }
    sum.center = hexa_vec3_scale(sum.center, 1 / sum.mass);
    return sum;
}

hexa_vec3 rig_point_velocity(const tree_rig *rig, int link, hexa_vec3 point) {
    hexa_vec3 center;
    hexa_vec3 velocity;
    hexa_vec3 spin;
    hx_tree_link_motion(rig->placed, link, &center, &velocity, &spin);
    return hexa_vec3_add(velocity, hexa_vec3_cross(spin, hexa_vec3_sub(point, center)));
}

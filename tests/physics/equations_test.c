// hexa_dynamics, against closed forms, finite differences and the stepped world.
#include <hexa/hexa.h>

#include "support/support.h"

#define JOINTS 5
#define DOFS (6 + JOINTS)

static const hexa_vec3 GRAVITY = {0, 0, -9.81};

static hexa_multibody_def random_tree(uint64_t *seed, hexa_link_def *links) {
    for (int i = 0; i <= JOINTS; i++) {
        links[i] = hexa_link_def_default();
        links[i].parent = i / 2;
        links[i].pose = hexa_pose_make(random_vec3(seed, 0.4), random_quat(seed));
        links[i].axis = hexa_vec3_normalize(random_vec3(seed, 1));
        links[i].joint = i == 3 ? HEXA_LINK_SLIDER : HEXA_LINK_HINGE;
        links[i].mass = (hexa_mass){
            1 + i, random_vec3(seed, 0.2), {.xx = 0.2, .yy = 0.3, .zz = 0.4, .xy = 0.05}};
        links[i].rotor_inertia = 0.1 * i;
        links[i].angle = random_vec3(seed, 1).x;
    }
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = JOINTS + 1;
    def.pose = hexa_pose_make(random_vec3(seed, 1), random_quat(seed));
    return def;
}

static hexa_vec3 times(const double *jacobian, const double *velocity) {
    double rows[3] = {0};
    for (int i = 0; i < 3 * DOFS; i++) {
        rows[i / DOFS] += jacobian[i] * velocity[i % DOFS];
    }
    return (hexa_vec3){rows[0], rows[1], rows[2]};
}

Test(equations, a_double_pendulum_has_its_textbook_terms) {
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default(),
                             hexa_link_def_default()};
    for (int i = 1; i <= 2; i++) {
        links[i].parent = i - 1;
        links[i].pose = hexa_pose_at(i - 1, 0, 0);
        links[i].mass = (hexa_mass){2, {0.5, 0, 0}, {.xx = 0.25, .yy = 0.25, .zz = 0.25}};
    }
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 3;
    def.fixed_base = true;
    hexa_dynamics *dynamics = NULL;
    double matrix[4];
    double forces[2];
    assert_ok(hexa_dynamics_create(&def, &dynamics));
    assert_ok(hexa_dynamics_set_position(dynamics, def.pose, (const double[]){0.3, 0.7}, 2));
    assert_ok(hexa_dynamics_set_velocity(dynamics, (const double[]){2, 3}, 2));
    assert_ok(hexa_dynamics_get_mass_matrix(dynamics, matrix, 2));
    assert_near(matrix[0], 3.5 + 2 * cos(0.7), 1e-12);
    assert_near(matrix[1], 0.75 + cos(0.7), 1e-12);
    assert_near(matrix[3], 0.75, 1e-12);
    assert_ok(hexa_dynamics_get_forces(dynamics, (hexa_vec3){0, -10, 0}, NULL, forces, 2));
    assert_near(forces[0], -sin(0.7) * (2 * 2 * 3 + 9) + 30 * cos(0.3) + 10 * cos(1), 1e-12);
    assert_near(forces[1], sin(0.7) * 4 + 10 * cos(1), 1e-12);
    assert_fails(hexa_dynamics_get_mass_matrix(dynamics, matrix, 3), HEXA_ERROR_ARGUMENT, "count");
    assert_fails(hexa_dynamics_set_velocity(dynamics, (const double[]){NAN, 0}, 2),
                 HEXA_ERROR_ARGUMENT, "velocity");
    hexa_dynamics_destroy(dynamics);
}

typedef struct glimpse {
    double velocity[DOFS];
    hexa_vec3 point; // on the last link
    hexa_vec3 center;
} glimpse;

static const hexa_vec3 POINT = {0.1, 0.2, 0.3};

static glimpse look(hexa_dynamics *dynamics, const hexa_world *world, hexa_multibody_id tree) {
    glimpse seen;
    hexa_body_id last;
    hexa_pose pose;
    assert_ok(hexa_dynamics_read_state(dynamics, world, tree));
    assert_ok(hexa_dynamics_get_velocity(dynamics, seen.velocity, DOFS));
    assert_ok(hexa_dynamics_get_center_of_mass(dynamics, &seen.center));
    assert_ok(hexa_multibody_get_link(world, tree, JOINTS, &last));
    assert_ok(hexa_body_get_pose(world, last, &pose));
    seen.point = hexa_pose_apply(pose, POINT);
    return seen;
}

Test(equations, they_explain_how_a_tumbling_tree_moves_under_torques) {
    const double step = 1e-6;
    const double torques[JOINTS] = {1, -2, 3, -4, 5};
    for (uint64_t round = 0, seed = 1; round < 5; round++) {
        hexa_link_def links[JOINTS + 1];
        hexa_multibody_def def = random_tree(&seed, links);
        hexa_world_def settings = hexa_world_def_default();
        hexa_world *world = NULL;
        hexa_multibody_id tree;
        hexa_dynamics *dynamics = NULL;
        assert_ok(hexa_world_create(&settings, &world));
        assert_ok(hexa_multibody_create(world, &def, &tree));
        assert_ok(hexa_dynamics_create(&def, &dynamics));
        assert_ok(hexa_multibody_set_velocity(world, tree, random_vec3(&seed, 1),
                                              random_vec3(&seed, 2), torques, JOINTS));
        assert_ok(hexa_multibody_set_commands(world, tree, HEXA_SERVO_TORQUE, torques, JOINTS));
        glimpse before = look(dynamics, world, tree);
        assert_ok(hexa_world_step(world, step));
        glimpse after = look(dynamics, world, tree);
        double jacobian[6 * DOFS];
        assert_ok(hexa_dynamics_get_jacobian(dynamics, JOINTS, POINT, jacobian, DOFS));
        assert_vec3_near(times(jacobian, after.velocity),
                         hexa_vec3_scale(hexa_vec3_sub(after.point, before.point), 1 / step), 1e-3);
        assert_ok(hexa_dynamics_get_center_jacobian(dynamics, jacobian, DOFS));
        assert_vec3_near(times(jacobian, after.velocity),
                         hexa_vec3_scale(hexa_vec3_sub(after.center, before.center), 1 / step),
                         1e-3);
        double acceleration[DOFS];
        double forces[DOFS];
        for (int i = 0; i < DOFS; i++) {
            acceleration[i] = (after.velocity[i] - before.velocity[i]) / step;
        }
        assert_ok(hexa_dynamics_get_forces(dynamics, GRAVITY, acceleration, forces, DOFS));
        for (int i = 0; i < DOFS; i++) {
            assert_near(forces[i], i < 6 ? 0 : torques[i - 6], 0.02);
        }
        hexa_dynamics_destroy(dynamics);
        hexa_world_destroy(world);
    }
}

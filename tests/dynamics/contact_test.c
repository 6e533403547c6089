// Contacts, against Coulomb's law, Hooke's law and the conservation of momentum.
#include "dynamics/loose_body.h"
#include "dynamics/rig.h"

static const hx_side ground = {HX_SIDE_NONE, 0, 0};

static hx_side link_side(int link) {
    return (hx_side){HX_SIDE_LINK, link, 0};
}

// A lone base of 2 kg that touches the ground at its own centre.
static tree_rig *create_puck(double friction) {
    hexa_link_def puck = {.mass = round_mass(2, 0.01)};
    tree_rig *rig = rig_create(&puck, 1);
    rig->input.gravity.z = -RIG_GRAVITY;
    rig->input.contact_count = 1;
    rig->contacts[0] = (hx_contact_input){
        .a = link_side(0), .b = ground, .normal = {0, 0, 1}, .friction = friction};
    return rig;
}

static void slide_puck(tree_rig *rig, int steps) {
    for (int i = 0; i < steps; i++) {
        rig->contacts[0].point = rig->state->pose.position;
        rig_step(rig, 1);
    }
}

Test(tree_contact, friction_is_the_same_in_every_direction) {
    for (int i = 0; i < 16; i++) {
        hexa_vec3 heading = {cos(0.4 * i), sin(0.4 * i), 0};
        tree_rig *rig = create_puck(0.5);
        rig->state->linear = hexa_vec3_scale(heading, 3);
        slide_puck(rig, 100);
        assert_vec3_near(rig->state->linear, hexa_vec3_scale(heading, 3 - 0.25 * RIG_GRAVITY),
                         1e-4);
        slide_puck(rig, 100);
        assert_near(hexa_vec3_length(rig->state->linear), 0, 1e-9);
        rig_destroy(rig);
    }
}

Test(tree_contact, a_slope_holds_up_to_the_angle_of_friction) {
    const double frictions[] = {0, 0.49, 0.51, HEXA_UNLIMITED};
    for (int i = 0; i < HX_COUNT_OF(frictions); i++) {
        tree_rig *rig = create_puck(frictions[i]);
        rig->input.gravity = hexa_vec3_make(3, 4, -10);
        slide_puck(rig, 200);
        assert_near(hexa_vec3_length(rig->state->linear), fmax(5 - 10 * frictions[i], 0), 1e-5);
        rig_destroy(rig);
    }
}

Test(tree_contact, a_moving_surface_carries_what_rests_on_it) {
    tree_rig *rig = create_puck(1);
    rig->contacts[0].surface_velocity = hexa_vec3_make(0.3, -0.2, 0);
    slide_puck(rig, 50);
    assert_vec3_near(rig->state->linear, rig->contacts[0].surface_velocity, 1e-8);
    assert_vec3_near(rig->contacts[0].impulse, hexa_vec3_make(0, 0, 2 * RIG_GRAVITY * 0.005), 1e-8);
    rig_destroy(rig);
}

Test(tree_contact, compliance_gives_way_in_proportion_to_force) {
    tree_rig *rig = create_puck(1);
    rig->contacts[0].compliance = 1e-3;
    rig->contacts[0].target_speed = 0.1;
    slide_puck(rig, 100);
    assert_near(rig->state->linear.z, 0.1 - 1e-3 * 2 * RIG_GRAVITY, 1e-8);
    rig_destroy(rig);
}

static hexa_vec3 side_velocity(const tree_rig *rig, hx_side side, hexa_vec3 point) {
    if (side.kind == HX_SIDE_LINK) {
        return rig_point_velocity(rig, side.index, point);
    }
    const hx_loose_body *body = &rig->bodies[side.index];
    hexa_vec3 turning =
        hexa_vec3_cross(body->angular, hexa_vec3_sub(point, body->spin_factor.origin));
    return side.kind == HX_SIDE_LOOSE ? hexa_vec3_add(body->linear, turning) : (hexa_vec3){0};
}

static hexa_vec3 relative_velocity(const tree_rig *rig, const hx_contact_input *contact) {
    return hexa_vec3_sub(side_velocity(rig, contact->a, contact->point),
                         side_velocity(rig, contact->b, contact->point));
}

// It does not sink or pull, it stays in the cone, and if it slips, friction is full and opposed.
static void assert_coulomb(const tree_rig *rig, const hx_contact_input *contact) {
    hexa_vec3 velocity = relative_velocity(rig, contact);
    double leaving = hexa_vec3_dot(velocity, contact->normal);
    double pressing = hexa_vec3_dot(contact->impulse, contact->normal);
    hexa_vec3 slip = hexa_vec3_add_scaled(velocity, contact->normal, -leaving);
    hexa_vec3 rubbing = hexa_vec3_add_scaled(contact->impulse, contact->normal, -pressing);
    double radius = contact->friction * pressing;
    assert_above(leaving, -1e-4);
    assert_above(pressing, -1e-12);
    assert_near(leaving * pressing, 0, 1e-5);
    assert_below(hexa_vec3_length(rubbing), radius + 1e-12);
    if (hexa_vec3_length(slip) > 1e-3) {
        assert_vec3_near(rubbing, hexa_vec3_scale(hexa_vec3_normalize(slip), -radius),
                         0.01 * radius + 1e-12);
    }
}

static void add_random_bodies(tree_rig *rig, uint64_t *seed) {
    rig->input.body_count = 2;
    for (int i = 0; i < 2; i++) {
        hx_loose_body *body = &rig->bodies[i];
        body->linear_factor = 1 / sqrt(rig->links[i].mass.mass);
        body->spin_factor = hx_spin_factor(&rig->links[i].mass.inertia);
        body->spin_factor.origin =
            hexa_vec3_add(rig->state->pose.position, random_vec3(seed, 0.05));
        body->linear = random_vec3(seed, 1);
        body->angular = random_vec3(seed, 3);
    }
}

// One impact between two sides of a moving tree, in a step too short for anything else to happen.
static tree_rig *create_impact(uint64_t *seed, hx_side a, hx_side b) {
    tree_rig *rig = rig_create_random(seed, 12, 3);
    add_random_bodies(rig, seed);
    rig->input.pace.step = 1e-7;
    rig->input.contact_count = 1;
    hx_contact_input *contact = &rig->contacts[0];
    *contact = (hx_contact_input){.a = a, .b = b, .friction = hx_random_uniform(seed, 0, 0.8)};
    contact->point = hexa_vec3_add(rig->state->pose.position, random_vec3(seed, 0.05));
    contact->normal = hexa_vec3_normalize(random_vec3(seed, 1));
    return rig;
}

static hx_side random_side(uint64_t *seed, hx_side_kind kind, int which) {
    return (hx_side){kind, kind == HX_SIDE_LINK ? hx_random_below(seed, 12) : which, 0};
}

Test(tree_contact, an_impact_between_any_two_sides_obeys_coulomb) {
    uint64_t seed = 7;
    int pressed = 0;
    int runs = sweep_size(400, 4000);
    for (int i = 0; i < runs; i++) {
        hx_side a = random_side(&seed, (hx_side_kind)(i % 3), 0);
        hx_side b = random_side(&seed, (hx_side_kind)(i / 3 % 3), 1);
        if (a.kind == b.kind && a.kind != HX_SIDE_LOOSE) {
            continue;
        }
        tree_rig *rig = create_impact(&seed, a, b);
        rig_step(rig, 1);
        assert_coulomb(rig, &rig->contacts[0]);
        pressed += hexa_vec3_length(rig->contacts[0].impulse) > 0;
        rig_destroy(rig);
    }
    assert_above(pressed, 0.3 * runs);
}

Test(tree_contact, a_tree_that_hits_itself_keeps_its_momentum_and_gains_no_energy) {
    uint64_t seed = 8;
    for (int i = 0; i < sweep_size(200, 2000); i++) {
        int first = hx_random_below(&seed, 12);
        int second = (first + 1 + hx_random_below(&seed, 11)) % 12;
        tree_rig *rig = create_impact(&seed, link_side(first), link_side(second));
        tree_totals before = rig_totals(rig);
        rig_solve(rig);
        hx_tree_place(rig->placed, rig->state);
        tree_totals after = rig_totals(rig);
        assert_above(hexa_vec3_dot(relative_velocity(rig, rig->contacts), rig->contacts[0].normal),
                     -1e-3);
        assert_vec3_near(after.momentum, before.momentum, 1e-5);
        assert_vec3_near(after.angular_momentum, before.angular_momentum, 1e-5);
        assert_below(after.kinetic_energy, before.kinetic_energy + 1e-5);
        rig_destroy(rig);
    }
}

Test(tree_contact, a_loose_body_takes_the_opposite_impulse) {
    uint64_t seed = 9;
    tree_rig *rig = create_impact(&seed, link_side(7), (hx_side){HX_SIDE_LOOSE, 1, 0});
    hx_contact_input *contact = &rig->contacts[0];
    contact->target_speed = 5;
    hx_loose_body before = rig->bodies[1];
    hexa_inertia inverse_inertia = hx_inertia_invert(&rig->links[1].mass.inertia);
    hexa_vec3 momentum = rig_totals(rig).momentum;
    rig_step(rig, 1);
    hexa_vec3 moment =
        hexa_vec3_cross(hexa_vec3_sub(contact->point, before.spin_factor.origin), contact->impulse);
    assert_above(hexa_vec3_length(contact->impulse), 0.01);
    assert_vec3_near(rig_totals(rig).momentum, hexa_vec3_add(momentum, contact->impulse), 1e-4);
    assert_vec3_near(
        rig->bodies[1].linear,
        hexa_vec3_add_scaled(before.linear, contact->impulse, -1 / rig->links[1].mass.mass), 1e-9);
    assert_vec3_near(hexa_vec3_sub(before.angular, rig->bodies[1].angular),
                     hx_inertia_apply(&inverse_inertia, moment), 1e-9);
    rig_destroy(rig);
}

Test(tree_contact, the_ground_carries_a_puck_and_its_load) {
    tree_rig *rig = create_puck(1);
    rig->input.body_count = 1;
    rig->input.contact_count = 2;
    rig->contacts[1] = (hx_contact_input){
        .a = {HX_SIDE_LOOSE, 0, 0}, .b = link_side(0), .normal = {0, 0, 1}, .friction = 1};
    rig->bodies[0] = (hx_loose_body){.linear_factor = 1 / sqrt(5)}; // it cannot turn
    for (int i = 0; i < 20; i++) {
        rig->bodies[0].linear.z -= RIG_GRAVITY * 0.005;
        slide_puck(rig, 1);
    }
    assert_near(rig->contacts[0].impulse.z / 0.005, 7 * RIG_GRAVITY, 0.05);
    assert_near(rig->bodies[0].linear.z, 0, 1e-4);
    rig_destroy(rig);
}

Test(tree_contact, contacts_that_cannot_both_hold_are_reported) {
    tree_rig *rig = create_puck(0);
    rig->input.contact_count = 2;
    rig->contacts[0].target_speed = 1;
    rig->contacts[1] = rig->contacts[0];
    rig->contacts[1].normal.z = -1;
    assert_true(!rig_solve(rig));
    assert_below(hexa_vec3_length(rig->state->linear), 1.01);
    rig_destroy(rig);
}

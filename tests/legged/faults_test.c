// A watch on a robot under physics, whose senses and servos the test can break.
#include "legged/stroll.h"

#define LEGS 6
#define JOINTS 18
#define TICK 0.01

typedef enum switch_fault {
    SOUND,
    STUCK_OPEN,
    STUCK_CLOSED,
    INVERTED
} switch_fault;

typedef struct patient {
    hexa_world *world;
    hexa_multibody_id body;
    hexa_gait *gait;
    hexa_watch *watch;
    double memory[HEXA_WATCH_SIZE / sizeof(double)];
    switch_fault switches[LEGS];
    bool jammed[JOINTS];
    double time;
    double first_negative_margin; // s, or 0
} patient;

static void admit(patient *p, hexa_world *world, bool reacts) {
    *p = (patient){.world = world};
    hexa_model *model = stroll_reference_model();
    hexa_multibody_def body;
    hexa_gait_def gait;
    assert_ok(hexa_model_get_multibody_def(model, &body));
    assert_ok(hexa_multibody_create(world, &body, &p->body));
    assert_ok(hexa_model_get_gait_def(model, &gait));
    assert_ok(hexa_gait_create(&gait, &p->gait));
    hexa_watch_def def = hexa_watch_def_default();
    def.stop_at_edges = def.bypass_faults = def.hold_heading = reacts;
    assert_ok(hexa_watch_init(p->memory, sizeof p->memory, &def, &p->watch));
    assert_ok(hexa_gait_set_velocity(p->gait, (hexa_gait_velocity){0.04, 0, 0}));
    hexa_model_destroy(model);
}

static void discharge(patient *p) {
    hexa_gait_destroy(p->gait);
    hexa_world_destroy(p->world);
}

static hexa_pose pose_of(const patient *p) {
    hexa_body_id base;
    assert_ok(hexa_multibody_get_link(p->world, p->body, 0, &base));
    return scene_state(p->world, base).pose;
}

static bool read_switch(const patient *p, int leg) {
    hexa_body_id foot;
    hexa_vec3 force;
    assert_ok(hexa_multibody_get_link(p->world, p->body, 3 * leg + 3, &foot));
    assert_ok(hexa_body_get_contact_force(p->world, foot, &force));
    bool touches = hexa_vec3_length(force) > 0.1;
    const bool readings[] = {touches, false, true, !touches};
    return readings[p->switches[leg]];
}

static void tick(patient *p) {
    hexa_servo_state servos[JOINTS];
    double angles[JOINTS];
    assert_ok(hexa_multibody_get_servo_states(p->world, p->body, servos, JOINTS));
    hexa_gait_senses senses = {.has_contacts = true,
                               .has_attitude = true,
                               .attitude = pose_of(p).rotation,
                               .angles = angles};
    for (int j = 0; j < JOINTS; j++) {
        angles[j] = servos[j].angle;
        senses.contacts[j / 3] = read_switch(p, j / 3);
    }
    assert_ok(hexa_watch_step(p->watch, p->gait, TICK, &senses));
    assert_ok(hexa_gait_get_angles(p->gait, angles, JOINTS));
    for (int j = 0; j < JOINTS; j++) {
        angles[j] = p->jammed[j] ? servos[j].command : angles[j];
    }
    assert_ok(hexa_multibody_set_commands(p->world, p->body, HEXA_SERVO_POSITION, angles, JOINTS));
    scene_run(p->world, TICK);
}

static void run(patient *p, double seconds) {
    for (long i = lround(seconds / TICK); i > 0; i--) {
        tick(p);
        p->time += TICK;
        hexa_gait_state state;
        assert_ok(hexa_gait_get_state(p->gait, &state));
        if (state.stability_margin < 0 && p->first_negative_margin == 0) {
            p->first_negative_margin = p->time;
        }
    }
}

static hexa_watch_state state_of(const patient *p) {
    hexa_watch_state state;
    assert_ok(hexa_watch_get_state(p->watch, &state));
    return state;
}

// The first of that kind, which there must be.
static hexa_fault find_fault(const patient *p, hexa_fault_kind kind) {
    for (int i = 0; i < state_of(p).fault_count; i++) {
        hexa_fault fault;
        assert_ok(hexa_watch_get_fault(p->watch, i, &fault));
        cr_log_info("%.2f s: %s, leg %d", fault.time, hexa_fault_name(fault.kind), fault.leg);
        if (fault.kind == kind) {
            return fault;
        }
    }
    fail_at(HERE, "no %s was reported", hexa_fault_name(kind));
}

Test(faults, a_sound_robot_has_none) {
    patient p;
    admit(&p, scene_floored(), true);
    run(&p, 15);
    assert_equal(state_of(&p).fault_count, 0);
    assert_near(pose_of(&p).position.x, 0.6, 0.02);
    hexa_fault fault;
    assert_fails(hexa_watch_get_fault(p.watch, 0, &fault), HEXA_ERROR_ARGUMENT, "index");
    discharge(&p);
}

Test(faults, a_broken_switch_is_named_and_the_robot_walks_on) {
    for (int i = 0; i < sweep_size(3, 3 * LEGS); i++) {
        switch_fault broken = (switch_fault)(1 + i % 3);
        int leg = (i + i / 3) % LEGS;
        patient p;
        admit(&p, scene_floored(), true);
        run(&p, 3);
        p.switches[leg] = broken;
        run(&p, 22);
        hexa_fault_kind kind =
            broken == INVERTED ? HEXA_FAULT_INVERTED_SWITCH : HEXA_FAULT_STUCK_SWITCH;
        assert_equal(find_fault(&p, kind).leg, leg);
        double before = pose_of(&p).position.x;
        run(&p, 5);
        assert_above(pose_of(&p).position.x - before, 0.8 * 0.2);
        discharge(&p);
    }
}

Test(faults, a_jammed_leg_is_named) {
    patient p;
    admit(&p, scene_floored(), false);
    run(&p, 3);
    p.jammed[12] = p.jammed[13] = p.jammed[14] = true;
    run(&p, 3);
    assert_equal(find_fault(&p, HEXA_FAULT_JAMMED_LEG).leg, 4);
    discharge(&p);
}

Test(faults, a_wall_blocks_it) {
    hexa_world *world = scene_floored();
    scene_shape(world, HEXA_BODY_WORLD,
                scene_shape_def(hexa_geometry_box(0.2, 4, 2), hexa_pose_at(0.45, 0, 0)));
    patient p;
    admit(&p, world, true);
    run(&p, 30);
    assert_above(find_fault(&p, HEXA_FAULT_BLOCKED).time, 2);
    discharge(&p);
}

Test(faults, a_blow_that_rolls_it_is_tipping) {
    patient p;
    admit(&p, scene_floored(), false);
    run(&p, 3);
    assert_ok(
        hexa_multibody_set_velocity(p.world, p.body, VEC(0, 0, 2), VEC(6, 0, 0), NULL, JOINTS));
    run(&p, 1);
    assert_near(find_fault(&p, HEXA_FAULT_TIPPING).time, 3.1, 0.1);
    discharge(&p);
}

static hexa_world *world_with_gap(double width) {
    hexa_world *world = scene_create(hexa_world_def_default());
    hexa_geometry slab = hexa_geometry_box(2, 2, 1);
    scene_shape(world, HEXA_BODY_WORLD, scene_shape_def(slab, hexa_pose_at(-0.7, 0, -0.5)));
    scene_shape(world, HEXA_BODY_WORLD, scene_shape_def(slab, hexa_pose_at(1.3 + width, 0, -0.5)));
    return world;
}

Test(faults, a_gap_is_reported_and_so_is_any_loss_of_margin) {
    for (int i = 0; i < sweep_size(2, 8); i++) {
        patient p;
        admit(&p, world_with_gap(0.05 + 0.01 * (i >> 1)), i % 2);
        run(&p, 20);
        if (i % 2) {
            assert_below(angle_between(pose_of(&p).rotation, hexa_quat_identity()), 0.1);
        } else {
            find_fault(&p, HEXA_FAULT_NO_GROUND);
        }
        if (p.first_negative_margin > 0) {
            assert_below(find_fault(&p, HEXA_FAULT_TIPPING).time, p.first_negative_margin + 1e-6);
        }
        discharge(&p);
    }
}

Test(faults, it_waits_at_an_edge_until_it_is_sent_another_way) {
    patient p;
    admit(&p, world_with_gap(5), true);
    run(&p, 20);
    assert_true(state_of(&p).halted);
    double at_edge = pose_of(&p).position.x;
    assert_ok(hexa_gait_set_velocity(p.gait, (hexa_gait_velocity){-0.04, 0, 0}));
    run(&p, 5);
    assert_true(!state_of(&p).halted);
    assert_near(at_edge - pose_of(&p).position.x, 0.2, 0.02);
    discharge(&p);
}

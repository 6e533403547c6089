// A pilot, on servos that go at once wherever they are sent.
#include "servo/wiring.h"

#define TICK 0.02

typedef struct robot {
    hexa_gait_def gait;
    hexa_servo_map map;
    decoder far_end;
    hexa_pilot *pilot;
    hexa_pilot_state state;
    hexa_orders orders;
    double angles[WIRING_JOINTS];
    double voltage;
    bool hears_orders, answers;
    int limp_leg;
    double fastest;    // of any joint, rad/s
    int most_switched; // on in one tick
    double memory[HEXA_PILOT_SIZE(6, 3) / sizeof(double)];
} robot;

static hexa_pilot_def describe(robot *own, const char *bus) {
    *own = (robot){.gait = hexa_gait_def_default(),
                   .far_end = decoder_start(bus),
                   .orders = hexa_orders_default(),
                   .hears_orders = true,
                   .answers = true,
                   .limp_leg = -1};
    own->map = wiring_map(bus, &own->gait);
    uint64_t seed = 3;
    for (int j = 0; j < WIRING_JOINTS; j++) {
        own->angles[j] = own->map.servos[j].offset + hx_random_uniform(&seed, -1.2, 1.2);
    }
    hexa_pilot_def def = hexa_pilot_def_default();
    def.gait = &own->gait;
    def.bus = wiring_def(&own->far_end, &own->map);
    return def;
}

static void start(robot *own, hexa_pilot_def def) {
    assert_ok(hexa_pilot_init(own->memory, sizeof own->memory, &def, &own->pilot));
    assert_ok(hexa_pilot_get_state(own->pilot, &own->state));
}

static int count_on(const robot *own) {
    int count = 0;
    for (int c = 0; c < DECODER_CHANNELS; c++) {
        count += own->far_end.on[c];
    }
    return count;
}

static void tick(robot *own) {
    int on_before = count_on(own);
    assert_ok(own->hears_orders ? hexa_pilot_order(own->pilot, &own->orders) : HEXA_OK);
    assert_ok(hexa_pilot_tick(own->pilot, NULL, own->voltage));
    assert_ok(hexa_pilot_get_state(own->pilot, &own->state));
    own->most_switched = (int)fmax(own->most_switched, count_on(own) - on_before);
    for (int j = 0; j < WIRING_JOINTS; j++) {
        double goal = wiring_angle(&own->map.servos[j], own->far_end.goals[j + 1]);
        goal = j / 3 == own->limp_leg ? own->map.servos[j].offset + 0.7 : goal;
        goal = own->far_end.on[j + 1] ? goal : own->angles[j];
        own->fastest = fmax(own->fastest, fabs(goal - own->angles[j]) / TICK);
        own->angles[j] = goal;
    }
    int j = own->far_end.asked - 1;
    if (j >= 0 && own->answers) {
        uint8_t reply[DECODER_LONGEST_REPLY];
        int position = wiring_value(&own->map.servos[j], own->angles[j]);
        assert_ok(
            hexa_bus_receive(own->state.bus, reply, decoder_reply(&own->far_end, position, reply)));
    }
}

static hexa_gait_state run(robot *own, double seconds) {
    for (long i = lround(seconds / TICK); i > 0; i--) {
        tick(own);
    }
    hexa_gait_state state;
    assert_ok(hexa_gait_get_state(own->state.gait, &state));
    return state;
}

static void assert_stands(const robot *own) {
    assert_equal(own->state.stage, HEXA_PILOT_UP);
    for (int j = 0; j < WIRING_JOINTS; j++) {
        assert_near(own->angles[j], own->map.servos[j].offset, 0.08); // its feet roll as it rises
    }
}

Test(pilot, servos_that_tell_where_they_lie_start_slowly_from_there_each_time) {
    for (int b = WIRING_FIRST_MEASURING; b < WIRING_BUSES; b++) {
        robot own;
        start(&own, describe(&own, wiring_buses[b]));
        for (int round = 0; round < 2; round++) {
            own.orders.relax = false;
            run(&own, 10);
            assert_stands(&own);
            own.orders.relax = true;
            run(&own, TICK);
            assert_equal(count_on(&own), 0);
            own.angles[4] += 0.5;
        }
        assert_below(own.fastest, 1.3);
    }
}

Test(pilot, other_servos_are_switched_on_one_at_a_time) {
    for (int b = 0; b < WIRING_BUSES; b++) {
        robot own;
        start(&own, describe(&own, wiring_buses[b]));
        own.answers = false;
        run(&own, 8);
        assert_stands(&own);
        assert_equal(own.most_switched, 1);
    }
}

Test(pilot, it_stands_while_its_orders_or_its_servos_are_silent) {
    robot own;
    start(&own, describe(&own, "sts"));
    own.orders.velocity.vx = 0.05;
    for (int round = 0; round < 2; round++) {
        own.hears_orders = own.answers = true;
        assert_near(run(&own, 8).velocity.vx, 0.05, 1e-9);
        *(round ? &own.answers : &own.hears_orders) = false;
        assert_near(run(&own, 0.9).velocity.vx, 0.05, 1e-9);
        assert_equal(run(&own, 3).activity, HEXA_GAIT_STANDING);
        assert_equal(own.state.timed_out, !round);
        assert_equal(own.state.line_cut, round);
    }
}

Test(pilot, a_low_battery_seats_it_for_good_but_a_dip_does_not) {
    robot own;
    hexa_pilot_def def = describe(&own, "lx");
    def.min_voltage = 6.4;
    start(&own, def);
    own.orders.velocity.vx = 0.05;
    for (int dip = 0; dip < 8; dip++) {
        own.voltage = 6;
        run(&own, 0.3);
        own.voltage = 7;
        run(&own, 0.7);
    }
    assert_true(!own.state.low_voltage);
    own.voltage = 6;
    run(&own, 1);
    own.voltage = 7;
    assert_equal(count_on(&own), WIRING_JOINTS);
    assert_below(run(&own, 10).pose.position.z, -0.04);
    assert_true(own.state.low_voltage);
    assert_equal(count_on(&own), 0);
    assert_below(own.angles[1], own.map.servos[1].offset - 0.3);
}

Test(pilot, it_keeps_a_custom_pattern_and_comes_back_to_it) {
    robot own;
    hexa_pilot_def def = describe(&own, "maestro");
    own.gait.pattern = HEXA_PATTERN_CUSTOM;
    own.gait.table.duty = 0.6;
    start(&own, def);
    own.orders.velocity.vx = 0.02;
    assert_near(run(&own, 8).cycle_time, 0.5 / 0.4, 1e-9);
    own.orders.pattern = HEXA_PATTERN_WAVE;
    assert_near(run(&own, 8).cycle_time, 3, 1e-9);
    own.orders.pattern = HEXA_PATTERN_CUSTOM;
    assert_near(run(&own, 8).cycle_time, 0.5 / 0.4, 1e-9);
}

Test(pilot, a_pose_that_changes_in_every_order_is_followed_as_the_gait_alone_would) {
    robot own;
    start(&own, describe(&own, "pca9685"));
    run(&own, 6);
    for (int i = 1; i <= 300; i++) {
        own.orders.pose.position.z = 0.001 * i;
        tick(&own);
    }
    assert_above(run(&own, 0).pose.position.z, 0.03);
    hexa_gait *alone;
    hexa_gait_state expected;
    assert_ok(hexa_gait_create(&own.gait, &alone));
    assert_ok(hexa_gait_set_pose(alone, own.orders.pose));
    assert_ok(hexa_gait_get_state(alone, &expected));
    assert_near(run(&own, 3).pose_scale, expected.pose_scale, 0.01);
    hexa_gait_destroy(alone);
}

Test(pilot, a_limp_leg_and_clamped_servos_are_reported) {
    robot own;
    start(&own, describe(&own, "dynamixel2"));
    own.orders.velocity.vx = 0.1;
    run(&own, 20);
    hexa_fault fault;
    assert_fails(hexa_watch_get_fault(own.state.watch, 0, &fault), HEXA_ERROR_ARGUMENT, "index");
    assert_equal(own.state.clamped_ticks, 0);
    own.limp_leg = 2;
    own.map.servos[0].max = 2060;
    run(&own, 3);
    assert_ok(hexa_watch_get_fault(own.state.watch, 0, &fault));
    assert_equal(fault.kind, HEXA_FAULT_LIMP_LEG);
    assert_equal(fault.leg, 2);
    assert_above(own.state.clamped_ticks, 10);
}

Test(pilot, bad_input_is_refused_and_the_robot_stays_in_hand) {
    robot own;
    hexa_pilot_def def = describe(&own, "ssc32");
    assert_fails(hexa_pilot_init(own.memory, 4000, &def, &own.pilot), HEXA_ERROR_MEMORY, "size");
    own.map.count = 17;
    assert_fails(hexa_pilot_init(own.memory, sizeof own.memory, &def, &own.pilot),
                 HEXA_ERROR_ARGUMENT, "map.count");
    own.map.count = 18;
    start(&own, def);
    own.orders.velocity.vx = 0.05;
    double before = run(&own, 8).odometry.x;
    assert_fails(hexa_pilot_tick(own.pilot, &(hexa_gait_senses){.has_attitude = true}, 0),
                 HEXA_ERROR_ARGUMENT, "attitude");
    assert_near(run(&own, 0).odometry.x - before, 0.05 * TICK, 1e-6);
    own.orders.velocity.vx = NAN;
    own.orders.relax = true;
    assert_fails(hexa_pilot_order(own.pilot, &own.orders), HEXA_ERROR_ARGUMENT, "vx");
    own.hears_orders = false;
    tick(&own);
    assert_equal(count_on(&own), 0);
}

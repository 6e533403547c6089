// The reflexes, against made-up sensors. ground_test.c has them under physics.
#include "watch.h"

typedef enum fault {
    NO_FAULT,
    STUCK_ON,
    STUCK_OFF,
    GLITCHING, // one reading in 50 is wrong
    CHATTERING // each reading is a coin's toss
} fault;

typedef struct walk_record {
    double distance;          // m, of the 2.4 that were commanded
    double height_error;      // the greatest, m
    double last_height_error; // m
    double tilt;              // the greatest that it took the level ground to have, rad
} walk_record;

static bool misread(fault kind, bool touching, uint64_t *seed) {
    switch (kind) {
    case GLITCHING:
        return touching != (hx_random_below(seed, 50) == 0);
    case CHATTERING:
        return hx_random_below(seed, 2);
    default:
        return kind == STUCK_ON;
    }
}

// A minute on the switches of level ground, of which those in `faulty` fail.
static walk_record walk_with_switches(fault kind, unsigned faulty) {
    uint64_t seed = 1;
    walk_record record = {0};
    watch w = watch_reference(50);
    assert_ok(hexa_gait_set_velocity(w.gait, (hexa_gait_velocity){0.04, 0, 0}));
    while (w.time < 60) {
        hexa_gait_senses senses = {.has_contacts = true};
        for (unsigned i = 0; i < 6; i++) {
            bool touching = watch_foot(&w, (int)i).offset.z < 1e-4;
            senses.contacts[i] = faulty >> i & 1U ? misread(kind, touching, &seed) : touching;
        }
        watch_tick(&w, &senses);
        assert_above(w.state.stability_margin, 0.005);
        record.height_error = hx_max(record.height_error, fabs(w.state.body.position.z - 0.1));
        record.tilt = hx_max(record.tilt, acos(hx_min(w.state.up.z, 1)));
    }
    record.last_height_error = fabs(w.state.body.position.z - 0.1);
    record.distance = w.state.odometry.x;
    hexa_gait_destroy(w.gait);
    return record;
}

static void assert_unaffected(walk_record record) {
    assert_near(record.distance, 2.4, 0.01);
    assert_below(record.height_error, 0.028); // it rises for stubs until the switch is distrusted
    assert_below(record.last_height_error, 1e-3);
    assert_below(record.tilt, 0.01);
}

Test(gait_senses, a_switch_that_sticks_for_a_minute_leaves_it_walking_at_its_height) {
    assert_unaffected(walk_with_switches(NO_FAULT, 0));
    for (fault kind = STUCK_ON; kind <= STUCK_OFF; kind++) {
        assert_unaffected(walk_with_switches(kind, 1U << 0U));
        assert_unaffected(walk_with_switches(kind, 1U << 4U));
        assert_unaffected(walk_with_switches(kind, 0x3F));
    }
}

// A false touch looks like a stub, so the feet lift higher and the body rises by up to 26 mm.
Test(gait_senses, a_switch_that_glitches_costs_no_distance) {
    for (unsigned leg = 0; leg < 6; leg++) {
        walk_record record = walk_with_switches(GLITCHING, 1U << leg);
        assert_near(record.distance, 2.4, 0.01);
        assert_below(record.height_error, 0.028);
        assert_below(record.tilt, 0.35);
    }
}

// That foot seems to stub in every swing, and the others wait for it.
Test(gait_senses, a_switch_that_is_all_noise_slows_it_but_keeps_it_balanced) {
    const double least_distances[] = {0.85, 1, 0.65, 0.65, 1, 0.8};
    for (unsigned leg = 0; leg < 6; leg++) {
        walk_record record = walk_with_switches(CHATTERING, 1U << leg);
        assert_above(record.distance, least_distances[leg]);
        assert_below(record.height_error, 0.03);
    }
}

Test(gait_senses, a_switch_that_sticks_in_mid_walk_costs_a_few_steps) {
    for (int stuck = 0; stuck < 2; stuck++) {
        watch w = watch_reference(50);
        assert_ok(hexa_gait_set_velocity(w.gait, (hexa_gait_velocity){0.04, 0, 0}));
        while (w.time < 65) {
            hexa_gait_senses senses = {.has_contacts = true};
            for (int i = 0; i < 6; i++) {
                senses.contacts[i] =
                    i == 0 && w.time > 5 ? stuck : watch_foot(&w, i).offset.z < 1e-4;
            }
            watch_tick(&w, &senses);
            assert_near(w.state.body.position.z, 0.1, 0.03);
        }
        assert_above(w.state.odometry.x, 0.95 * 0.04 * 65);
        assert_near(w.state.body.position.z, 0.1, 1e-3);
        hexa_gait_destroy(w.gait);
    }
}

static hexa_quat stand_on_slope(watch *w, double slope) {
    hexa_gait_senses senses = {.has_attitude = true};
    for (int tick = 0; tick < 500; tick++) {
        senses.attitude = hexa_quat_mul(hexa_quat_from_rpy(0, -slope, 2), w->state.body.rotation);
        watch_tick(w, &senses);
    }
    return senses.attitude;
}

Test(gait_senses, on_a_slope_the_body_levels_to_its_limit_and_shifts_uphill) {
    for (int degrees = 5; degrees <= 25; degrees += 10) {
        double slope = degrees * HEXA_PI / 180;
        watch w = watch_reference(100);
        hexa_vec3 rpy = hexa_quat_to_rpy(stand_on_slope(&w, slope));
        assert_near(-rpy.y, hx_max(slope - w.def.reflexes.max_leveling, 0), 1e-3);
        assert_near(w.state.body.position.x, w.def.reflexes.uphill_shift * 0.1 * tan(slope), 1e-4);
        assert_vec3_near(w.state.up, hexa_vec3_make(sin(slope), 0, cos(slope)), 1e-3);
        watch_finish(&w);
    }
}

Test(gait_senses, it_can_follow_the_ground_instead_or_ignore_its_senses) {
    watch w = watch_reference(100);
    hexa_reflexes reflexes = w.def.reflexes;
    reflexes.enabled = false;
    assert_ok(hexa_gait_set_reflexes(w.gait, reflexes));
    stand_on_slope(&w, 0.2);
    assert_near(w.greatest_turn, 0, 0);
    reflexes.enabled = true;
    reflexes.max_leveling = 0;
    assert_ok(hexa_gait_set_reflexes(w.gait, reflexes));
    assert_near(hexa_quat_to_rpy(stand_on_slope(&w, 0.2)).y, -0.2, 1e-3);
    assert_above(w.state.body.position.x, 0.01);
    watch_finish(&w);
}

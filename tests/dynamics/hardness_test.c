// Robots thrash, fall and flip in a world. With --verbose each sweep logs how
// often the solver met its cap.
#include <hexa/hexa.h>

#include "base/frame.h"
#include "support/files.h"
#include "support/support.h"

#define GRAVITY 9.81
#define SECONDS 3
#define BURIED 0.001      // m under the ground
#define RETARGET_TIME 0.1 // s

typedef enum ordeal {
    THRASH, // it starts standing
    FALL,   // from up to 2 m, any way up
    FLIP,   // thrown with a spin of up to 15 rad/s about each axis
    LIMP,   // the same with its servos off, so that they hide no gain
    ORDEALS
} ordeal;

typedef struct subject {
    hexa_world *world;
    hexa_multibody_def def;
    hexa_multibody_id robot;
    int joint_count;
} subject;

typedef struct findings {
    int64_t solves, unconverged;
    double gain;           // the most energy beyond a run's first and its servos' work, as a share
    double fastest;        // joint, rad/s
    double lowest;         // link's centre of mass, in the latest step, m
    double deepest;        // that one has been under the ground, m
    double depth_sum;      // of each run's deepest, m
    double thrash_sum;     // the same in the runs that start standing, m
    double longest_buried; // for which one has stayed under the ground, s
} findings;

static subject spawn(const hexa_model *model, double step, int run, uint64_t *seed) {
    subject made;
    hexa_world_def world = hexa_world_def_default();
    world.max_substep = step;
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    assert_ok(hexa_world_create(&world, &made.world));
    assert_ok(hexa_shape_create(made.world, HEXA_BODY_WORLD, &ground, NULL));
    assert_ok(hexa_model_get_multibody_def(model, &made.def));
    made.def.self_collision = run / ORDEALS % 2 == 1;
    made.def.can_sleep = false;
    made.joint_count = made.def.link_count - 1;
    if (run % ORDEALS != THRASH) {
        made.def.pose = (hexa_pose){{0, 0, hx_random_uniform(seed, 0.4, 2)}, random_quat(seed)};
    }
    assert_ok(hexa_multibody_create(made.world, &made.def, &made.robot));
    if (run % ORDEALS >= FLIP) {
        hexa_vec3 linear = random_vec3(seed, 2);
        assert_ok(hexa_multibody_set_velocity(made.world, made.robot, linear, random_vec3(seed, 15),
                                              NULL, made.joint_count));
    }
    return made;
}

static void command(const subject *it, ordeal kind, uint64_t *seed) {
    double commands[HEXA_MAX_LINKS] = {0};
    for (int j = 0; j < it->joint_count && kind != LIMP; j++) {
        commands[j] = it->def.links[j + 1].angle + hx_random_uniform(seed, -1, 1);
    }
    assert_ok(hexa_multibody_set_commands(it->world, it->robot,
                                          kind == LIMP ? HEXA_SERVO_TORQUE : HEXA_SERVO_POSITION,
                                          commands, it->joint_count));
}

// Returns the robot's energy, less all that its servos have put in.
static double observe(const subject *it, findings *found) {
    double energy = 0;
    found->lowest = HUGE_VAL;
    for (int i = 0; i <= it->joint_count; i++) {
        const hexa_mass *mass = &it->def.links[i].mass;
        hexa_body_id link;
        hexa_body_state now;
        assert_ok(hexa_multibody_get_link(it->world, it->robot, i, &link));
        assert_ok(hexa_body_get_state(it->world, link, &now));
        hexa_vec3 spin = hexa_quat_unrotate(now.pose.rotation, now.angular_velocity);
        energy += mass->mass * hexa_vec3_dot(now.linear_velocity, now.linear_velocity) / 2 +
                  hexa_vec3_dot(spin, hx_inertia_apply(&mass->inertia, spin)) / 2 +
                  mass->mass * GRAVITY * now.center.z;
        found->lowest = hx_min(found->lowest, now.center.z);
    }
    hexa_servo_state joints[HEXA_MAX_LINKS];
    assert_ok(hexa_multibody_get_servo_states(it->world, it->robot, joints, it->joint_count));
    for (int j = 0; j < it->joint_count; j++) {
        energy -= joints[j].work;
        found->fastest = hx_max(found->fastest, fabs(joints[j].speed));
    }
    return energy;
}

static void endure(const hexa_model *model, double step, int run, findings *found) {
    uint64_t seed = (uint64_t)run;
    subject it = spawn(model, step, run, &seed);
    double first = observe(&it, found);
    double buried = 0;
    double deepest = 0;
    for (int i = 0; i < (int)round(SECONDS / step); i++) {
        if (i % (int)round(RETARGET_TIME / step) == 0) {
            command(&it, run % ORDEALS, &seed);
        }
        assert_ok(hexa_world_step(it.world, step));
        found->gain = hx_max(found->gain, observe(&it, found) / first - 1);
        buried = found->lowest < -BURIED ? buried + step : 0;
        found->longest_buried = hx_max(found->longest_buried, buried);
        deepest = hx_max(deepest, -found->lowest);
    }
    found->deepest = hx_max(found->deepest, deepest);
    found->depth_sum += deepest;
    found->thrash_sum += run % ORDEALS == THRASH ? deepest : 0;
    hexa_world_stats stats;
    assert_ok(hexa_world_get_stats(it.world, &stats));
    found->solves += stats.reduced_solves;
    found->unconverged += stats.unconverged;
    hexa_world_destroy(it.world);
}

// A link can enter the ground for one step, at up to 9 m/s after the hardest fall. It must come out
// again at once, and most runs sink far less.
static void assert_stays_above_ground(const findings *found, double step, int runs) {
    double thrash = found->thrash_sum * ORDEALS / runs;
    cr_log_info("Under the ground: %.4f m on average, %.4f at most, %.4f on average from standing; "
                "for %.3f s",
                found->depth_sum / runs, found->deepest, thrash, found->longest_buried);
    assert_below(found->depth_sum / runs, 1.5 * step);
    assert_below(found->deepest, (runs < 100 ? 7 : 10) * step);
    assert_below(thrash, 0.5 * step);
    assert_below(found->longest_buried, 10 * step);
}

// Velocities lie half a step from poses, and a deep contact is a loaded spring. So even a run that
// loses energy may show a little more than it began with.
static void sweep(hexa_model *model, double step, int runs, double most_gain) {
    findings found = {0};
    for (int run = 0; run < runs; run++) {
        endure(model, step, run, &found);
    }
    hexa_model_destroy(model);
    double capped = (double)found.unconverged / (double)found.solves;
    cr_log_info("%g s: %.2f%% of solves capped; gain %.2f%%; fastest %.0f rad/s", step,
                100 * capped, 100 * found.gain, found.fastest);
    assert_stays_above_ground(&found, step, runs);
    assert_below(found.gain, most_gain);
    assert_below(found.fastest * step, 1);
    assert_below(capped, runs < 100 ? 0.03 : 0.01); // one tangled robot weighs on a small sample
}

static hexa_model *reference_robot(double leg_mass_scale) {
    hexa_model_def def = hexa_model_def_default();
    for (int i = 0; i < def.segment_count; i++) {
        def.segments[i].mass *= leg_mass_scale;
    }
    hexa_model *model;
    assert_ok(hexa_model_create(&def, &model));
    return model;
}

Test(hardness, nothing_blows_up_or_gains_energy_at_5_ms) {
    sweep(reference_robot(1), 0.005, sweep_size(16, 1000), 0.01);
}

Test(hardness, nothing_blows_up_or_gains_energy_at_10_ms) {
    sweep(reference_robot(1), 0.01, sweep_size(32, 1000), 0.01);
}

// A saturated servo flings a light link far past its target, which sets an active set cycling.
Test(hardness, nor_with_legs_that_weigh_almost_nothing) {
    sweep(reference_robot(0.1), 0.01, sweep_size(32, 200), 0.05);
}

Test(hardness, nor_with_real_robots) {
    const char *const files[] = {
        "corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf",
        "corpus/robots/spiderbot6/SpiderBot_6Legs/urdf/SpiderBot_6Legs.urdf"};
    for (int i = 0; i < HX_COUNT_OF(files); i++) {
        hexa_urdf_def def = hexa_urdf_def_default();
        hexa_model *model;
        assert_ok(hexa_urdf_load(shared_path(files[i]), &def, &model));
        sweep(model, 0.01, sweep_size(16, 200), 0.05);
    }
}

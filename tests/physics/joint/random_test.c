// Seeded runs of random joint calls, good and bad.
#include <hexa/snapshot.h>
#include <stdlib.h>

#include "physics/joint/jig.h"

#define BODIES 5
#define JOINTS 6

typedef struct play {
    hexa_world *world;
    uint64_t seed;
    int wildness; // one number in this many is hostile; 0 for none
    hexa_body_id bodies[BODIES];
    hexa_joint_id joints[JOINTS]; // some null, some stale
} play;

static int below(play *p, int count) {
    return hx_random_below(&p->seed, count);
}

static double number(play *p, double lower, double upper) {
    static const double hostile[] = {NAN, INFINITY, -INFINITY, -1, 0, 1e-300, 1e300, 1e4, 1e15};
    if (p->wildness > 0 && below(p, p->wildness) == 0) {
        return hostile[below(p, HX_COUNT_OF(hostile))];
    }
    return hx_random_uniform(&p->seed, lower, upper);
}

// Half of the time, `otherwise`.
static double maybe(play *p, double upper, double otherwise) {
    return below(p, 2) ? number(p, 0, upper) : otherwise;
}

static hexa_vec3 point(play *p) {
    double x = number(p, -1, 1);
    double y = number(p, -1, 1);
    return (hexa_vec3){x, y, number(p, 0.5, 1.5)};
}

static void shuffle_stop(play *p, hexa_joint_stop *stop) {
    stop->spring = maybe(p, 1e3, 0);
    stop->bounce = maybe(p, 1, 0);
}

static void shuffle_drive(play *p, hexa_d6_drive *drive) {
    drive->spring = maybe(p, 100, 0);
    drive->damper = maybe(p, 10, 0);
    drive->max_force = maybe(p, 50, HEXA_UNLIMITED);
    drive->max_rate = maybe(p, 2, HEXA_UNLIMITED);
    drive->per_mass = below(p, 2);
}

static void shuffle_d6(play *p, hexa_d6_def *def) {
    for (int i = 0; i < HEXA_D6_AXES; i++) {
        hexa_d6_axis_def *axis = &def->axes[i];
        axis->motion = (hexa_d6_motion)below(p, 3);
        axis->upper = number(p, 0.1, 1);
        axis->lower = -axis->upper;
        axis->damping = maybe(p, 1, 0);
        axis->friction = maybe(p, 1, 0);
        shuffle_drive(p, &axis->drive);
    }
    def->distance.enabled = below(p, 2);
    def->distance.upper = number(p, 0.1, 1);
    def->slerp.spring = below(p, 4) == 0 ? number(p, 0, 50) : 0;
    def->slerp.max_force = maybe(p, 20, HEXA_UNLIMITED);
    shuffle_stop(p, below(p, 2) ? &def->linear_stop : &def->swing_stop);
}

static void shuffle_plain(play *p, hexa_joint_def *def) {
    def->damping = maybe(p, 1, 0);
    def->friction = maybe(p, 1, 0);
    if (def->kind == HEXA_JOINT_HINGE || def->kind == HEXA_JOINT_SLIDER) {
        def->upper = maybe(p, 1, HEXA_UNLIMITED);
        def->lower = -maybe(p, 1, HEXA_UNLIMITED);
        shuffle_stop(p, &def->stop);
    }
}

static hexa_joint_base random_base(play *p) {
    hexa_joint_base base = hexa_d6_def_default().base;
    int b = below(p, BODIES);
    base.body_a = b == 0 ? HEXA_BODY_WORLD : p->bodies[below(p, b + (p->wildness > 0))];
    base.body_b = p->bodies[b];
    base.frame_a.anchor = point(p);
    base.frame_a.axis = point(p);
    base.world_frames = true;
    base.collide = below(p, 2);
    base.break_force = maybe(p, 300, 1e4);
    base.compliance = number(p, 1e-8, 1e-6);
    base.group = (uint32_t)below(p, 4);
    return base;
}

static hexa_status create(play *p, hexa_joint_id *joint) {
    if (below(p, 2)) {
        hexa_d6_def def = hexa_d6_def_default();
        def.base = random_base(p);
        shuffle_d6(p, &def);
        return hexa_d6_create(p->world, &def, joint);
    }
    hexa_joint_def def = hexa_joint_def_default();
    def.kind = (hexa_joint_kind)below(p, HEXA_JOINT_D6);
    def.base = random_base(p);
    shuffle_plain(p, &def);
    return hexa_joint_create(p->world, &def, joint);
}

static hexa_status redefine(play *p, hexa_joint_id joint) {
    hexa_d6_def d6;
    hexa_joint_def plain;
    if (hexa_d6_get_def(p->world, joint, &d6) == HEXA_OK) {
        shuffle_d6(p, &d6);
        d6.base.auto_frame_b = true;
        return hexa_d6_set_def(p->world, joint, &d6);
    }
    hexa_status status = hexa_joint_get_def(p->world, joint, &plain);
    if (status != HEXA_OK) {
        return status;
    }
    shuffle_plain(p, &plain);
    plain.base.frame_a.axis = point(p);
    plain.base.auto_frame_b = true;
    return hexa_joint_set_def(p->world, joint, &plain);
}

// A call that creates and destroys nothing.
static hexa_status command(play *p, hexa_joint_id joint) {
    hexa_d6_axis axis = (hexa_d6_axis)below(p, HEXA_D6_AXES + (p->wildness > 0));
    double value = number(p, -1, 1);
    hexa_d6_drive drive;
    switch (below(p, 8)) {
    case 0:
        return hexa_joint_set_motor(p->world, joint, value, number(p, 0, 20));
    case 1:
        return hexa_joint_set_force(p->world, joint, value);
    case 2:
        return hexa_joint_set_brake(p->world, joint, number(p, 0, 5));
    case 3:
        return hexa_d6_set_target(p->world, joint, axis, value, number(p, -1, 1));
    case 4:
        return hexa_d6_set_winch(p->world, joint, value);
    case 5:
        shuffle_drive(p, &drive);
        return hexa_d6_set_drive(p->world, joint, axis, drive);
    case 6:
        return hexa_d6_set_target_pose(p->world, joint, (hexa_pose){point(p), {value, 1, 0, 1}});
    default:
        return redefine(p, joint);
    }
}

static hexa_status any_call(play *p) {
    hexa_joint_id *joint = &p->joints[below(p, JOINTS)];
    int choice = below(p, 16);
    if (choice == 0) {
        return hexa_joint_destroy(p->world, *joint);
    }
    if (choice == 1) {
        return hexa_joint_destroy_group(p->world, (uint32_t)below(p, 8));
    }
    return choice < 8 && !hexa_joint_exists(p->world, *joint) ? create(p, joint)
                                                              : command(p, *joint);
}

static play begin(uint64_t seed, int wildness) {
    play p = {.world = jig_floored(), .seed = seed, .wildness = wildness};
    for (int i = 0; i < BODIES; i++) {
        p.bodies[i] = jig_solid(p.world, hexa_geometry_box(0.3, 0.4, 0.5), 1 + i,
                                hexa_pose_at(0.5 * i - 1, 0, 0.6));
    }
    return p;
}

typedef struct saved {
    void *bytes;
    size_t size;
} saved;

static saved save(const hexa_world *world) {
    saved s;
    assert_ok(hexa_world_get_snapshot_size(world, &s.size));
    s.bytes = malloc(s.size);
    assert_ok(hexa_world_save_snapshot(world, s.bytes, s.size, NULL));
    return s;
}

// A twin makes only the calls that succeeded, and must keep in step bit for bit. Wild settings may
// blow a world up, which both must then report.
Test(joint_random, a_refused_call_changes_nothing) {
    int refused = 0;
    int accepted = 0;
    for (int trial = 0; trial < sweep_size(15, 600); trial++) {
        play p = begin((uint64_t)trial, 150);
        play twin = begin((uint64_t)trial, 150);
        hexa_status status = HEXA_OK;
        for (int call = 0; call < 150 && status == HEXA_OK; call++) {
            twin.seed = p.seed;
            if (any_call(&p) == HEXA_OK) {
                assert_ok(any_call(&twin));
                accepted++;
            } else {
                assert_true(hexa_error_last()->field[0] != '\0');
                refused++;
            }
            status = hexa_world_step(p.world, JIG_STEP);
            assert_true(status == HEXA_OK || status == HEXA_ERROR_DIVERGED);
            assert_equal(hexa_world_step(twin.world, JIG_STEP), status);
            assert_true(scene_hash(p.world) == scene_hash(twin.world));
        }
        hexa_world_destroy(p.world);
        hexa_world_destroy(twin.world);
    }
    assert_above(accepted, refused / 10.0);
    assert_above(refused, accepted / 10.0);
}

static uint64_t command_and_run(play *p, uint64_t seed) {
    p->seed = seed;
    for (int call = 0; call < 40; call++) {
        (void)command(p, p->joints[below(p, JOINTS)]); // many are for another kind of joint
        jig_run(p->world, 2 * JIG_STEP);
    }
    return scene_hash(p->world);
}

static play begin_jointed(uint64_t seed) {
    play p = begin(seed, 0);
    for (int i = 0; i < JOINTS; i++) {
        while (create(&p, &p.joints[i]) != HEXA_OK) {
        }
    }
    return p;
}

// Between saving and restoring, joints are retargeted, redefined, wound and broken.
Test(joint_random, a_snapshot_goes_on_bit_for_bit_here_and_in_a_twin) {
    for (int trial = 0; trial < sweep_size(8, 200); trial++) {
        play p = begin_jointed((uint64_t)trial);
        play twin = begin_jointed((uint64_t)trial);
        command_and_run(&p, 1);
        saved s = save(p.world);
        uint64_t expected = command_and_run(&p, 2);
        assert_true(command_and_run(&p, 3) != expected);
        assert_ok(hexa_world_restore_snapshot(p.world, s.bytes, s.size));
        assert_ok(hexa_world_restore_snapshot(twin.world, s.bytes, s.size));
        assert_true(command_and_run(&p, 2) == expected);
        assert_true(command_and_run(&twin, 2) == expected);
        for (int i = 0; i < JOINTS; i++) {
            hexa_joint_state state = jig_state(p.world, p.joints[i]);
            assert_near(jig_state(twin.world, twin.joints[i]).position, state.position, 0);
        }
        free(s.bytes);
        hexa_world_destroy(p.world);
        hexa_world_destroy(twin.world);
    }
}

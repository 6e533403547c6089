// All 729 settings of the six axes, tumbling. The errors are measured here from the two frames
// alone, without the library's angles.
#include "physics/joint/jig.h"

#define SETTINGS 729
#define KICK 5.0 // rad/s
#define DISTANCE 0.3

static const double LOWER[HEXA_D6_AXES] = {-0.2, -0.1, -0.3, -0.5, -0.5, -0.9};
static const double UPPER[HEXA_D6_AXES] = {0.1, 0.3, 0.2, 0.8, 0.5, 0.9};

typedef enum partner {
    PARTNER_FREE,
    PARTNER_WORLD,
    PARTNER_KINEMATIC,
    PARTNERS
} partner;

typedef struct errors {
    double linear_lock, angular_lock, linear_limit, angular_limit;
} errors;

static bool is(const hexa_d6_def *def, int axis, hexa_d6_motion motion) {
    return def->axes[axis].motion == motion;
}

static void measure_axis(const hexa_d6_def *def, int axis, double value, double *lock,
                         double *limit) {
    if (is(def, axis, HEXA_D6_LOCKED)) {
        *lock = fmax(*lock, fabs(value));
    } else if (is(def, axis, HEXA_D6_LIMITED)) {
        *limit = fmax(*limit, fmax(LOWER[axis] - value, value - UPPER[axis]));
    }
}

static void measure_offset(const hexa_d6_def *def, hexa_vec3 offset, errors *worst) {
    const double parts[] = {offset.x, offset.y, offset.z};
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (def->distance.enabled && is(def, axis, HEXA_D6_LIMITED)) {
            squared += parts[axis] * parts[axis];
        } else {
            measure_axis(def, axis, parts[axis], &worst->linear_lock, &worst->linear_limit);
        }
    }
    worst->linear_limit = fmax(worst->linear_limit, sqrt(squared) - DISTANCE);
}

static void measure_twist(const hexa_d6_def *def, hexa_quat q, errors *worst) {
    hexa_vec3 y = hexa_quat_rotate(q, JIG_Y);
    hexa_vec3 z = hexa_quat_rotate(q, JIG_Z);
    double twist = hexa_angle_wrap(2 * atan2(q.x, q.w));
    if (is(def, HEXA_D6_SWING_Y, HEXA_D6_LOCKED)) {
        twist = atan2(y.z, z.z);
    } else if (is(def, HEXA_D6_SWING_Z, HEXA_D6_LOCKED)) {
        twist = atan2(-z.y, y.y);
    } else if (is(def, HEXA_D6_TWIST, HEXA_D6_LOCKED)) {
        twist = 2 * asin(q.x); // the turn to the nearest rotation with no twist
    } else if (is(def, HEXA_D6_SWING_Y, HEXA_D6_FREE) || is(def, HEXA_D6_SWING_Z, HEXA_D6_FREE)) {
        return; // the 81 settings whose twist limit cannot hold near half a turn of swing
    }
    measure_axis(def, HEXA_D6_TWIST, twist, &worst->angular_lock, &worst->angular_limit);
}

static void measure_swing(const hexa_d6_def *def, hexa_vec3 x, errors *worst) {
    bool y_locked = is(def, HEXA_D6_SWING_Y, HEXA_D6_LOCKED);
    bool z_locked = is(def, HEXA_D6_SWING_Z, HEXA_D6_LOCKED);
    if (is(def, HEXA_D6_SWING_Y, HEXA_D6_LIMITED) && is(def, HEXA_D6_SWING_Z, HEXA_D6_LIMITED)) {
        hexa_vec3 swing = hexa_quat_to_vector(hexa_quat_between(JIG_X, x));
        double share = hypot(swing.y / UPPER[HEXA_D6_SWING_Y], swing.z / UPPER[HEXA_D6_SWING_Z]);
        worst->angular_limit =
            fmax(worst->angular_limit, hexa_vec3_length(swing) * (1 - 1 / share));
        return;
    }
    double about_y = z_locked ? atan2(-x.z, x.x) : asin(-x.z);
    double about_z = y_locked ? atan2(x.y, x.x) : asin(x.y);
    measure_axis(def, HEXA_D6_SWING_Y, about_y, &worst->angular_lock, &worst->angular_limit);
    measure_axis(def, HEXA_D6_SWING_Z, about_z, &worst->angular_lock, &worst->angular_limit);
}

static hexa_vec3 random_within(uint64_t *seed, double radius) {
    hexa_vec3 v;
    do {
        v = random_vec3(seed, radius);
    } while (hexa_vec3_length(v) > radius);
    return v;
}

static hexa_body_id add_tumbler(hexa_world *world, uint64_t *seed, hexa_body_kind kind) {
    hexa_pose pose = {random_within(seed, 0.5), random_quat(seed)};
    hexa_body_def def =
        jig_box_def(hx_random_uniform(seed, 1, 2), (hexa_vec3){0.5, 0.4, 0.3}, pose);
    def.kind = kind;
    def.linear_velocity = random_within(seed, 1);
    def.angular_velocity = random_within(seed, kind == HEXA_BODY_DYNAMIC ? KICK : 1);
    return scene_body(world, def);
}

static hexa_d6_def make_def(hexa_world *world, uint64_t *seed, int setting, partner other) {
    hexa_body_kind kind = other == PARTNER_FREE ? HEXA_BODY_DYNAMIC : HEXA_BODY_KINEMATIC;
    hexa_body_id bodies[2];
    bodies[0] = add_tumbler(world, seed, HEXA_BODY_DYNAMIC);
    bodies[1] = other == PARTNER_WORLD ? HEXA_BODY_WORLD : add_tumbler(world, seed, kind);
    int first = hx_random_below(seed, 2);
    hexa_d6_def def = hexa_d6_def_fixed(bodies[first], bodies[1 - first], JIG_ORIGIN);
    def.base.frame_a = hexa_joint_frame_from_pose(hexa_pose_make(JIG_ORIGIN, random_quat(seed)));
    for (int axis = 0; axis < HEXA_D6_AXES; axis++, setting /= 3) {
        def.axes[axis].motion = (hexa_d6_motion)(setting % 3);
        def.axes[axis].lower = LOWER[axis];
        def.axes[axis].upper = UPPER[axis];
    }
    def.distance.enabled = hx_random_below(seed, 2) == 1;
    def.distance.upper = DISTANCE;
    return def;
}

// Gravity is on only where it cannot pull the body away without end.
static errors tumble(uint64_t *seed, int setting, partner other, int steps) {
    bool tethered = setting % 3 != HEXA_D6_FREE && setting / 3 % 3 != HEXA_D6_FREE &&
                    setting / 9 % 3 != HEXA_D6_FREE;
    hexa_world *world = jig_world(tethered && other != PARTNER_FREE ? JIG_GRAVITY : 0);
    hexa_d6_def def = make_def(world, seed, setting, other);
    hexa_joint_id joint = jig_d6(world, &def);
    errors worst = {0};
    for (int step = 0; step < steps; step++) {
        jig_run(world, JIG_STEP);
        hexa_pose pose = jig_state(world, joint).pose;
        measure_offset(&def, pose.position, &worst);
        measure_twist(&def, pose.rotation, &worst);
        measure_swing(&def, hexa_quat_rotate(pose.rotation, JIG_X), &worst);
    }
    hexa_world_stats stats;
    assert_ok(hexa_world_get_stats(world, &stats));
    assert_equal(stats.solver_warnings, 0);
    hexa_world_destroy(world);
    return worst;
}

// A quick run gives each setting one partner, by turns; a slow run gives it all three, for longer.
static void sweep(int first_seed) {
    uint64_t seed = (uint64_t)first_seed;
    errors worst = {0};
    for (int setting = 0; setting < SETTINGS; setting++) {
        int first = hx_random_below(&seed, PARTNERS);
        for (int i = 0; i < sweep_size(1, PARTNERS); i++) {
            partner other = (partner)((first + i) % PARTNERS);
            errors e = tumble(&seed, setting, other, sweep_size(200, 600));
            if (e.linear_lock > 0.004 || e.angular_lock > 0.002 || e.linear_limit > 0.006 ||
                e.angular_limit > 0.003) {
                fail_at(HERE,
                        "seed %d, setting %d, partner %d: locks %g m, %g rad; limits %g m, %g rad",
                        first_seed, setting, other, e.linear_lock, e.angular_lock, e.linear_limit,
                        e.angular_limit);
            }
            worst = (errors){fmax(worst.linear_lock, e.linear_lock),
                             fmax(worst.angular_lock, e.angular_lock),
                             fmax(worst.linear_limit, e.linear_limit),
                             fmax(worst.angular_limit, e.angular_limit)};
        }
    }
    cr_log_info("seed %d: locks %.3g m, %.3g rad; limits %.3g m, %.3g rad", first_seed,
                worst.linear_lock, worst.angular_lock, worst.linear_limit, worst.angular_limit);
}

Test(d6_sweep, every_setting_holds_its_locks_and_limits) {
    for (int i = 0; i < sweep_size(1, 8); i++) {
        sweep(5 + i);
    }
}

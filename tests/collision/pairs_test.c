// Every pair of kinds, in seeded poses, against the slow reference.
#include <hexa/query.h>

#include "collision/reference.h"

#define EXACT 1e-6   // m
#define SHALLOW 1e-4 // m

// A moving shape and a still one, in a world of their own.
typedef struct trial {
    sample a, b;
    hexa_vec3 direction; // toward b, more or less
    hexa_world *world;
    scene_item mover, other;
    int number;
} trial;

static bool is_ground(hexa_geometry_kind kind) {
    return kind == HEXA_GEOMETRY_PLANE || kind == HEXA_GEOMETRY_HEIGHTFIELD;
}

static bool is_solid(const sample *of) {
    return of->triangle_count == 0 && of->geometry.kind != HEXA_GEOMETRY_PLANE;
}

#define expect_near(t, value, expected, within)                                                    \
    ((fabs((double)(value) - (expected)) <= (within))                                              \
         ? (void)0                                                                                 \
         : fail_at(HERE, "kinds %d and %d, pose %d: %s is %.9g, not %.9g", (t)->a.geometry.kind,   \
                   (t)->b.geometry.kind, (t)->number, #value, (double)(value),                     \
                   (double)(expected)))

// `a` starts clear of b, and above it if that is ground.
static void begin(trial *t, int pair, int number) {
    uint64_t seed = 1000003U * (uint64_t)pair + (uint64_t)number;
    sample_draw((hexa_geometry_kind)(pair / SAMPLE_KINDS), &seed, &t->a);
    sample_draw((hexa_geometry_kind)(pair % SAMPLE_KINDS), &seed, &t->b);
    hexa_vec3 way = random_vec3(&seed, 1);
    way.z = is_ground(t->b.geometry.kind) ? -2 : way.z;
    way = hexa_vec3_normalize(way);
    hexa_vec3 start = hexa_vec3_add_scaled(random_vec3(&seed, 0.3), way, -3);
    t->a.pose.position = hexa_pose_apply(t->b.pose, start);
    t->direction = hexa_quat_rotate(t->b.pose.rotation, way);
    t->number = number;
    t->world = scene_wakeful(VEC_ZERO);
    t->other = scene_add(t->world, HEXA_BODY_STATIC, t->b.geometry, t->b.pose);
    t->mover = scene_add(t->world, HEXA_BODY_DYNAMIC, t->a.geometry, t->a.pose);
}

static void advance(trial *t, double distance) {
    t->a.pose.position = hexa_vec3_add_scaled(t->a.pose.position, t->direction, distance);
    assert_ok(hexa_body_set_pose(t->world, t->mover.body, t->a.pose));
    assert_ok(hexa_body_set_velocity(t->world, t->mover.body, VEC_ZERO, VEC_ZERO));
}

static hexa_separation separation_of(const trial *t) {
    hexa_separation found;
    assert_ok(hexa_shape_get_separation(t->world, t->mover.shape, t->other.shape, &found));
    return found;
}

// Of a step that is too short to move anything. The first is the deepest.
static int find_contacts(const trial *t, hexa_contact *deepest) {
    int count;
    scene_run(t->world, HEXA_MIN_STEP);
    assert_ok(hexa_world_get_contacts(t->world, deepest, 1, &count));
    return count;
}

static hexa_query_def all_but_mover(const trial *t) {
    hexa_query_def query = hexa_query_def_default();
    query.ignore = t->mover.body;
    return query;
}

static void check_touch(const trial *t, bool touches) {
    hexa_query_def query = all_but_mover(t);
    hexa_contact contact;
    int count = touches;
    if (is_solid(&t->a)) {
        assert_ok(
            hexa_world_find_overlaps(t->world, &t->a.geometry, t->a.pose, &query, NULL, 0, &count));
    }
    expect_near(t, count, touches, 0);
    expect_near(t, separation_of(t).distance <= 0, touches, 0);
    expect_near(t, find_contacts(t, &contact) > 0, touches, 0);
}

// A speck at a point that is said to lie on a sample must touch it.
static void check_lies_on(const trial *t, hexa_vec3 point, const sample *on) {
    sample speck = {.geometry = hexa_geometry_sphere(0),
                    .pose = hexa_pose_make(point, hexa_quat_identity())};
    expect_near(t, reference_distance(&speck, on).distance, 0, EXACT);
}

static void check_distance(const trial *t) {
    reference_gap expected = reference_distance(&t->a, &t->b);
    hexa_separation found = separation_of(t);
    expect_near(t, found.distance, expected.distance, EXACT);
    expect_near(t, hexa_vec3_distance(found.point_a, found.point_b), expected.distance, EXACT);
    check_lies_on(t, found.point_a, &t->a);
    check_lies_on(t, found.point_b, &t->b);
    if (is_solid(&t->a)) {
        hexa_query_def query = all_but_mover(t);
        hexa_nearest nearest;
        assert_ok(hexa_world_find_nearest(t->world, &t->a.geometry, t->a.pose, HEXA_UNLIMITED,
                                          &query, &nearest));
        expect_near(t, nearest.separation.distance, expected.distance, EXACT);
    }
}

static void check_cast(const trial *t, reference_gap expected) {
    hexa_query_def query = all_but_mover(t);
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_shape(t->world, &t->a.geometry, t->a.pose, t->direction,
                                    HEXA_UNLIMITED, &query, &hit));
    expect_near(t, hit.found, expected.distance < HUGE_VAL, 0);
    if (hit.found) {
        expect_near(t, hit.distance, expected.distance, EXACT);
        expect_near(t, hexa_vec3_distance(hit.normal, expected.normal), 0, 2e-3);
        check_lies_on(t, hit.point, &t->b);
    }
}

// Within a depth of a corner or an inner edge, an overlap has more than one short way out. There
// the reference disagrees with its own cast, and only the touch is checked. Returns whether it
// agrees.
static bool check_shallow(trial *t, reference_gap met) {
    double closing = -hexa_vec3_dot(met.normal, t->direction);
    advance(t, met.distance - SHALLOW);
    check_touch(t, false);
    advance(t, 2 * SHALLOW);
    reference_gap expected = reference_depth(&t->a, &t->b, met.normal);
    hexa_separation found = separation_of(t);
    hexa_contact contact;
    expect_near(t, find_contacts(t, &contact) > 0, true, 0);
    if (fabs(expected.distance / (SHALLOW * closing) + 1) > 0.02 ||
        hexa_vec3_distance(expected.normal, met.normal) > 0.01) {
        return false;
    }
    expect_near(t, found.distance, expected.distance, EXACT);
    expect_near(t, hexa_vec3_distance(found.normal, expected.normal), 0, 0.01);
    expect_near(t, contact.depth, -expected.distance, EXACT);
    expect_near(t, hexa_vec3_distance(contact.normal, expected.normal), 0, 0.01);
    return true;
}

// However deep two solids lie, the normal is a way out of that length, and no other tried is
// shorter.
static void check_deep(const trial *t, uint64_t *seed) {
    hexa_separation found = separation_of(t);
    expect_near(t, reference_along(&t->a, &t->b, found.normal), found.distance, EXACT);
    for (int i = 0; i < 40; i++) {
        hexa_vec3 other =
            hexa_vec3_normalize(hexa_vec3_add(found.normal, random_vec3(seed, i % 2 ? 0.05 : 5)));
        expect_near(t, fmax(reference_along(&t->a, &t->b, other), found.distance), found.distance,
                    1e-3);
    }
}

static void check_anywhere(trial *t, uint64_t *seed) {
    advance(t, hx_random_uniform(seed, -0.3, 0.3));
    bool touches = reference_distance(&t->a, &t->b).distance == 0;
    if (touches || t->b.geometry.kind != HEXA_GEOMETRY_HEIGHTFIELD ||
        separation_of(t).distance > 0) {
        check_touch(t, touches); // but for one that is wholly buried, which the ground holds
    }
    advance(t, 0);
    if (!touches && separation_of(t).distance > 0) {
        check_distance(t);
    } else if (is_solid(&t->a) && is_solid(&t->b)) {
        check_deep(t, seed);
    }
}

static void check_pair(int pair) {
    int poses = sweep_size(60, 2000);
    int compared = 0;
    uint64_t seed = (uint64_t)pair;
    for (int number = 0; number < poses; number++) {
        trial t;
        begin(&t, pair, number);
        reference_gap met = reference_cast(&t.a, &t.b, t.direction);
        if (is_solid(&t.a)) {
            check_cast(&t, met);
        }
        if (met.distance < HUGE_VAL) {
            compared += check_shallow(&t, met);
            check_anywhere(&t, &seed);
        }
        hexa_world_destroy(t.world);
    }
    assert_above(compared, 0.7 * poses);
}

static void check_against_all(hexa_geometry_kind kind) {
    for (int other = 0; other < SAMPLE_KINDS; other++) {
        check_pair((int)kind * SAMPLE_KINDS + other);
    }
}

Test(pairs, a_sphere_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_SPHERE);
}

Test(pairs, a_box_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_BOX);
}

Test(pairs, a_capsule_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_CAPSULE);
}

Test(pairs, a_cylinder_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_CYLINDER);
}

Test(pairs, a_hull_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_HULL);
}

Test(pairs, a_mesh_meets_every_kind_as_the_reference_does) {
    check_against_all(HEXA_GEOMETRY_MESH);
}

// Mass properties against ODE's, and convex hulls against their definition.
#include <ode/ode.h>

#include "base/frame.h"
#include "collision/geometry.h"
#include "support/scene.h"

static void assert_same_mass(hexa_mass mass, const dMass *expected) {
    dMass centred = *expected;
    dMassTranslate(&centred, -expected->c[0], -expected->c[1], -expected->c[2]);
    const dReal *i = centred.I;
    assert_near(mass.mass, expected->mass, 1e-9);
    assert_vec3_near(mass.center, VEC(expected->c[0], expected->c[1], expected->c[2]), 1e-9);
    assert_vec3_near(VEC(mass.inertia.xx, mass.inertia.yy, mass.inertia.zz), VEC(i[0], i[5], i[10]),
                     1e-9);
    assert_vec3_near(VEC(mass.inertia.xy, mass.inertia.xz, mass.inertia.yz), VEC(i[1], i[2], i[6]),
                     1e-9);
}

static hexa_mass mass_of(hexa_geometry geometry) {
    hexa_mass mass;
    assert_ok(hexa_mass_from_geometry(&geometry, 700, &mass));
    return mass;
}

Test(mass, solids_agree_with_ode) {
    dMass expected;
    dMassSetSphere(&expected, 700, 0.3);
    assert_same_mass(mass_of(hexa_geometry_sphere(0.3)), &expected);
    dMassSetBox(&expected, 700, 0.1, 0.2, 0.3);
    assert_same_mass(mass_of(hexa_geometry_box(0.1, 0.2, 0.3)), &expected);
    dMassSetCapsule(&expected, 700, 3, 0.1, 0.5);
    assert_same_mass(mass_of(hexa_geometry_capsule(0.1, 0.5)), &expected);
    dMassSetCylinder(&expected, 700, 3, 0.1, 0.5);
    assert_same_mass(mass_of(hexa_geometry_cylinder(0.1, 0.5)), &expected);
}

Test(mass, a_moved_box_weighs_the_same_as_a_mesh_and_as_a_sum) {
    uint64_t seed = 1;
    hexa_pose pose = {random_vec3(&seed, 1), random_quat(&seed)};
    hexa_quat q = pose.rotation;
    dMass expected;
    dMatrix3 rotation;
    dRfromQ(rotation, (dQuaternion){q.w, q.x, q.y, q.z});
    dMassSetBox(&expected, 700, 0.4, 0.2, 0.6);
    dMassRotate(&expected, rotation);
    dMassTranslate(&expected, pose.position.x, pose.position.y, pose.position.z);

    hexa_geometry mesh = scene_solid(5);
    hexa_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = hexa_pose_apply(
            pose, VEC(2 * mesh.vertices[i].x, mesh.vertices[i].y, 3 * mesh.vertices[i].z));
    }
    mesh.vertices = corners;
    assert_same_mass(mass_of(mesh), &expected);
    assert_same_mass(mass_of(hexa_geometry_hull(corners, 8)), &expected);
    hexa_mass half = mass_of(hexa_geometry_box(0.2, 0.2, 0.6));
    hexa_mass whole = hexa_mass_add(hexa_mass_transform(half, hexa_pose_at(0.1, 0, 0)),
                                    hexa_mass_transform(half, hexa_pose_at(-0.1, 0, 0)));
    assert_same_mass(hexa_mass_transform(whole, pose), &expected);
}

Test(mass, what_holds_no_volume_is_refused) {
    hexa_mass mass;
    hexa_geometry open = scene_solid(5);
    hexa_geometry flat = hexa_geometry_hull(open.vertices, 4);
    hexa_geometry plane = hexa_geometry_plane();
    open.triangle_count--;
    assert_fails(hexa_mass_from_geometry(&open, 1, &mass), HEXA_ERROR_ARGUMENT, "closed");
    assert_fails(hexa_mass_from_geometry(&flat, 1, &mass), HEXA_ERROR_ARGUMENT, "one plane");
    assert_fails(hexa_mass_from_geometry(&plane, 1, &mass), HEXA_ERROR_ARGUMENT, "no mass");
}

static void check_hull(const hexa_vec3 *points, int count) {
    hexa_geometry cloud = hexa_geometry_hull(points, count);
    hx_geometry hull;
    assert_ok(hx_geometry_copy(&cloud, &hull));
    assert_equal(hull.form.triangle_count, 2 * hull.form.vertex_count - 4);
    for (int face = 0; face < hull.form.triangle_count; face++) {
        hx_triangle triangle = hx_mesh_triangle(&hull.form, face);
        for (int i = 0; i < count; i++) {
            assert_below(hexa_vec3_dot(hx_triangle_area_vector(triangle),
                                       hexa_vec3_sub(points[i], triangle.corners[0])),
                         1e-4);
        }
    }
    hx_geometry_free(&hull);
}

Test(mass, a_hull_is_closed_and_holds_every_point) {
    uint64_t seed = 6;
    hexa_vec3 points[120];
    for (int trial = 0; trial < sweep_size(30, 3000); trial++) {
        hexa_quat turn = trial % 2 ? random_quat(&seed) : hexa_quat_identity();
        for (int i = 0; i < HX_COUNT_OF(points); i++) {
            hexa_vec3 p = random_vec3(&seed, 2);
            const hexa_vec3 forms[] = {
                p, hexa_vec3_normalize(p), {round(p.x), round(p.y), round(p.z)}};
            points[i] = hexa_quat_rotate(turn, forms[trial % 3]);
        }
        check_hull(points, HX_COUNT_OF(points));
    }
}

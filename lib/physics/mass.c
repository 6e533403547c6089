#include "physics/mass.h"

#include "base/check.h"
#include "base/frame.h"
#include "base/maths.h"
#include "collision/geometry.h"

static hexa_inertia inertia_add(hexa_inertia a, hexa_inertia b) {
    return (hexa_inertia){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz,
                          a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

// Of a point mass at `p`, about the origin.
static hexa_inertia point_inertia(double mass, hexa_vec3 p) {
    return (hexa_inertia){mass * (p.y * p.y + p.z * p.z),
                          mass * (p.x * p.x + p.z * p.z),
                          mass * (p.x * p.x + p.y * p.y),
                          -mass * p.x * p.y,
                          -mass * p.x * p.z,
                          -mass * p.y * p.z};
}

hexa_inertia hx_inertia_about(hexa_mass mass, hexa_vec3 point) {
    return inertia_add(mass.inertia, point_inertia(mass.mass, hexa_vec3_sub(mass.center, point)));
}

// The solids below have a density of 1.

static hexa_mass solid_sphere(double radius) {
    double mass = 4 * HEXA_PI / 3 * radius * radius * radius;
    double moment = 0.4 * mass * radius * radius;
    return (hexa_mass){.mass = mass, .inertia = {.xx = moment, .yy = moment, .zz = moment}};
}

static hexa_mass solid_box(hexa_vec3 size) {
    double mass = size.x * size.y * size.z;
    hexa_inertia corner = point_inertia(mass / 12, size);
    return (hexa_mass){.mass = mass,
                       .inertia = {.xx = corner.xx, .yy = corner.yy, .zz = corner.zz}};
}

static hexa_mass solid_cylinder(double radius, double length) {
    double mass = HEXA_PI * radius * radius * length;
    double across = mass * (3 * radius * radius + length * length) / 12;
    return (hexa_mass){.mass = mass,
                       .inertia = {.xx = across, .yy = across, .zz = mass * radius * radius / 2}};
}

// A cylinder and two half spheres, each with its centre of mass 3/8 of a radius from its flat.
static hexa_mass solid_capsule(double radius, double length) {
    hexa_mass caps = solid_sphere(radius);
    double spread = caps.mass * length * (length / 4 + 3 * radius / 8);
    caps.inertia.xx += spread;
    caps.inertia.yy += spread;
    return hexa_mass_add(solid_cylinder(radius, length), caps);
}

// A tetrahedron has the second moments of 1/20 of its mass at each corner and 4/5 at its centroid.
hexa_mass hx_mass_of_tetrahedra(const hexa_geometry *mesh, hexa_vec3 apex, bool unsigned_parts) {
    hexa_mass sum = {0};
    for (int i = 0; i < mesh->triangle_count; i++) {
        hx_triangle t = hx_mesh_triangle(mesh, i);
        hexa_vec3 a = hexa_vec3_sub(t.corners[0], apex);
        hexa_vec3 b = hexa_vec3_sub(t.corners[1], apex);
        hexa_vec3 c = hexa_vec3_sub(t.corners[2], apex);
        hexa_vec3 centroid = hexa_vec3_scale(hexa_vec3_add(a, hexa_vec3_add(b, c)), 0.25);
        double volume = hexa_vec3_dot(a, hexa_vec3_cross(b, c)) / 6;
        volume = unsigned_parts ? fabs(volume) : volume;
        sum.mass += volume;
        sum.center = hexa_vec3_add_scaled(sum.center, centroid, volume);
        sum.inertia = inertia_add(sum.inertia, point_inertia(0.8 * volume, centroid));
        sum.inertia = inertia_add(sum.inertia, point_inertia(volume / 20, a));
        sum.inertia = inertia_add(sum.inertia, point_inertia(volume / 20, b));
        sum.inertia = inertia_add(sum.inertia, point_inertia(volume / 20, c));
    }
    hexa_vec3 center = hexa_vec3_scale(sum.center, sum.mass != 0 ? 1 / sum.mass : 0);
    return (hexa_mass){sum.mass, hexa_vec3_add(apex, center),
                       inertia_add(sum.inertia, point_inertia(-sum.mass, center))};
}

static hexa_status solid_mesh(const hexa_geometry *mesh, hexa_mass *solid) {
    hexa_vec3 leak = {0};
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        hexa_vec3 outward = hx_triangle_area_vector(hx_mesh_triangle(mesh, i));
        leak = hexa_vec3_add(leak, outward);
        area += hexa_vec3_length(outward);
    }
    *solid = hx_mass_of_tetrahedra(mesh, mesh->vertices[mesh->triangles[0]], false);
    return hx_check(hexa_vec3_length(leak) <= 1e-6 * area && solid->mass > 1e-9 * area * sqrt(area),
                    "geometry.triangles",
                    "must be closed, face outward and hold a volume, to have a mass", solid->mass);
}

static hexa_status solid_hull(const hexa_geometry *points, hexa_mass *solid) {
    hx_geometry hull;
    HX_TRY(hx_geometry_copy(points, &hull));
    hexa_status status = solid_mesh(&hull.form, solid);
    hx_geometry_free(&hull);
    return status;
}

static hexa_status solid_of(const hexa_geometry *geometry, hexa_mass *solid) {
    switch (geometry->kind) {
    case HEXA_GEOMETRY_SPHERE:
        *solid = solid_sphere(geometry->radius);
        return HEXA_OK;
    case HEXA_GEOMETRY_BOX:
        *solid = solid_box(geometry->size);
        return HEXA_OK;
    case HEXA_GEOMETRY_CAPSULE:
        *solid = solid_capsule(geometry->radius, geometry->length);
        return HEXA_OK;
    case HEXA_GEOMETRY_CYLINDER:
        *solid = solid_cylinder(geometry->radius, geometry->length);
        return HEXA_OK;
    case HEXA_GEOMETRY_HULL:
        return solid_hull(geometry, solid);
    case HEXA_GEOMETRY_MESH:
        return solid_mesh(geometry, solid);
    default:
        return hx_fail(HEXA_ERROR_ARGUMENT, "geometry",
                       "is a plane or a heightfield, which has no mass");
    }
}

hexa_status hexa_mass_from_geometry(const hexa_geometry *geometry, double density,
                                    hexa_mass *mass) {
    HX_REQUIRE(geometry);
    HX_REQUIRE(mass);
    HX_TRY(hx_check_geometry(geometry));
    HX_TRY(hx_check_non_negative("density", density));
    hexa_mass solid;
    HX_TRY(solid_of(geometry, &solid));
    *mass = hexa_mass_scale(solid, density);
    return HEXA_OK;
}

hexa_mass hexa_mass_transform(hexa_mass mass, hexa_pose pose) {
    hx_frame frame = hx_frame_from_pose(hx_pose_normalize(pose));
    return (hexa_mass){mass.mass, hx_frame_apply(&frame, mass.center),
                       hx_inertia_rotate(&mass.inertia, &frame)};
}

hexa_mass hexa_mass_add(hexa_mass a, hexa_mass b) {
    double mass = a.mass + b.mass;
    hexa_vec3 center = hexa_vec3_add_scaled(a.center, hexa_vec3_sub(b.center, a.center),
                                            mass != 0 ? b.mass / mass : 0);
    return (hexa_mass){mass, center,
                       inertia_add(hx_inertia_about(a, center), hx_inertia_about(b, center))};
}

hexa_mass hexa_mass_scale(hexa_mass mass, double factor) {
    hexa_inertia i = mass.inertia;
    return (hexa_mass){
        mass.mass * factor,
        mass.center,
        {i.xx * factor, i.yy * factor, i.zz * factor, i.xy * factor, i.xz * factor, i.yz * factor}};
}

static hexa_inertia turn_inertia(const hexa_inertia *inertia, hexa_quat turn) {
    hx_frame frame = hx_frame_from_pose(hexa_pose_make((hexa_vec3){0, 0, 0}, turn));
    return hx_inertia_rotate(inertia, &frame);
}

// Jacobi's method: each turn about one axis clears the product of the other two.
hexa_vec3 hx_principal_moments(const hexa_inertia *inertia, hexa_quat *axes) {
    const int turns = 24;
    hexa_inertia i = *inertia;
    *axes = hexa_quat_identity();
    for (int turn = 0; turn < turns; turn++) {
        int axis = turn % 3;
        double product = (const double[]){i.yz, i.xz, i.xy}[axis];
        double difference = (const double[]){i.yy - i.zz, i.zz - i.xx, i.xx - i.yy}[axis];
        if (fabs(product) > 1e-15 * fabs(i.xx + i.yy + i.zz)) {
            hexa_quat step = hexa_quat_from_axis_angle((hexa_vec3){axis == 0, axis == 1, axis == 2},
                                                       hx_atan(2 * product / difference) / 2);
            *axes = hexa_quat_normalize(hexa_quat_mul(*axes, step));
            i = turn_inertia(inertia, hexa_quat_invert(*axes));
        }
    }
    return (hexa_vec3){i.xx, i.yy, i.zz};
}

hexa_inertia hx_inertia_from_principal(hexa_vec3 moments, hexa_quat axes) {
    return turn_inertia(&(hexa_inertia){.xx = moments.x, .yy = moments.y, .zz = moments.z}, axes);
}

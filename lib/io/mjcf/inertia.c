// Masses as MuJoCo's compiler finds them.
#include <hexa/world.h>
#include <string.h>

#include "base/check.h"
#include "collision/geometry.h"
#include "io/mjcf/read.h"
#include "io/text.h"
#include "physics/mass.h"

#define MOST_TRIANGLES 40000000 // that one model may have weighed

static hexa_vec3 surface_center(const hexa_geometry *mesh) {
    hexa_vec3 sum = {0, 0, 0};
    double total = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        hx_triangle t = hx_mesh_triangle(mesh, i);
        double area = hexa_vec3_length(hx_triangle_area_vector(t));
        sum = hexa_vec3_add_scaled(
            sum, hexa_vec3_add(t.corners[0], hexa_vec3_add(t.corners[1], t.corners[2])), area / 3);
        total += area;
    }
    return hexa_vec3_scale(sum, total > 0 ? 1 / total : 0);
}

// MuJoCo's "legacy" rule counts every tetrahedron as solid: once about the centre of the surface,
// to find the centre of mass, and again about that.
static hexa_mass weigh_triangles(const hexa_geometry *mesh, bool legacy) {
    hexa_mass first = hx_mass_of_tetrahedra(mesh, surface_center(mesh), legacy);
    hexa_mass second = hx_mass_of_tetrahedra(mesh, first.center, legacy);
    hexa_mass about_center = {second.mass, first.center, hx_inertia_about(second, first.center)};
    return hexa_mass_scale(about_center, second.mass < 0 ? -1 : 1);
}

static hexa_status weigh_hull(const hx_draft_shape *shape, hx_arena *scratch, hexa_mass *solid) {
    hexa_geometry points;
    HX_TRY(hx_scale_mesh(scratch, &shape->geometry, shape->scale, &points));
    hx_geometry hull;
    points.kind = HEXA_GEOMETRY_HULL;
    HX_TRY(hx_geometry_copy(&points, &hull));
    *solid = weigh_triangles(&hull.form, false);
    hx_geometry_free(&hull);
    return HEXA_OK;
}

static hexa_status weigh_parts(hx_mjcf *mjcf, const hx_draft_shape *shape, bool legacy,
                               hx_arena *scratch, hexa_mass *solid) {
    for (int i = 0; i < shape->surface.count; i++) {
        const hexa_geometry *part = &shape->surface.parts[i].geometry;
        mjcf->weighed_triangles += part->triangle_count;
        if (mjcf->weighed_triangles > MOST_TRIANGLES) {
            return hx_fail(HEXA_ERROR_LIMIT, "meshes",
                           "that give masses pass the limit in triangles");
        }
        hexa_geometry scaled;
        HX_TRY(hx_scale_mesh(scratch, part, shape->scale, &scaled));
        *solid = hexa_mass_add(*solid, weigh_triangles(&scaled, legacy));
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_weigh_mesh(hx_mjcf *mjcf, hx_mjcf_asset *mesh, hexa_mass *solid) {
    const hx_xml *element = mesh->layer.element;
    bool exact = strcmp(hx_mjcf_text(mjcf->compiler, "exactmeshinertia", ""), "true") == 0;
    const char *rule = exact ? "exact" : "legacy";
    HX_TRY(hx_mjcf_word(&mesh->layer, "inertia", "legacy exact convex shell", &rule));
    if (mesh->solid.mass == 0) {
        hx_arena scratch = {0};
        bool convex = strcmp(rule, "convex") == 0 &&
                      mesh->shape.geometry.vertex_count <= HEXA_MAX_HULL_POINTS;
        hexa_status status =
            convex ? weigh_hull(&mesh->shape, &scratch, &mesh->solid)
                   : weigh_parts(mjcf, &mesh->shape, rule[0] != 'e', &scratch, &mesh->solid);
        hx_arena_free(&scratch);
        HX_TRY(hx_at_label(status, hx_xml_label(element, "")));
        if (!convex && hx_is_among(rule, "convex shell")) {
            HX_TRY(
                hx_mjcf_note(mjcf, HEXA_NOTE_INERTIA, element, "mesh weighed by the legacy rule"));
        }
    }
    *solid = mesh->solid;
    return HEXA_OK;
}

hexa_status hx_mjcf_read_inertial(const hx_mjcf *mjcf, const hx_xml *inertial, hexa_mass *mass) {
    double i[6] = {0};
    const char *text;
    hexa_pose pose;
    HX_TRY(hx_xml_required(inertial, "mass", &text));
    HX_TRY(hx_xml_non_negative(inertial, "mass", &mass->mass));
    HX_TRY(hx_xml_numbers(inertial, "diaginertia", i, 3));
    HX_TRY(hx_xml_numbers(inertial, "fullinertia", i, 6));
    HX_TRY(hx_mjcf_pose(mjcf, &(hx_mjcf_layer){inertial, NULL}, &pose));
    *mass = hexa_mass_transform(
        (hexa_mass){.mass = mass->mass, .inertia = {i[0], i[1], i[2], i[3], i[4], i[5]}}, pose);
    return HEXA_OK;
}

hexa_status hx_mjcf_bound_mass(const hx_mjcf *mjcf, hexa_mass *mass) {
    double least_mass = 0;
    double least = 0;
    bool balances = strcmp(hx_mjcf_text(mjcf->compiler, "balanceinertia", ""), "true") == 0;
    HX_TRY(hx_mjcf_amount(mjcf->compiler, "boundmass", &least_mass));
    HX_TRY(hx_mjcf_amount(mjcf->compiler, "boundinertia", &least));
    mass->mass = hx_max(mass->mass, least_mass);
    if (least > 0 || balances) {
        hexa_quat axes;
        hexa_vec3 m = hx_principal_moments(&mass->inertia, &axes);
        m = (hexa_vec3){hx_max(m.x, least), hx_max(m.y, least), hx_max(m.z, least)};
        double mean = (m.x + m.y + m.z) / 3;
        bool impossible = 2 * hx_max(m.x, hx_max(m.y, m.z)) > 3 * mean;
        mass->inertia = hx_inertia_from_principal(
            balances && impossible ? (hexa_vec3){mean, mean, mean} : m, axes);
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_scale_masses(hx_mjcf *mjcf) {
    hx_draft *draft = mjcf->draft;
    double wanted = 0;
    double total = 0;
    HX_TRY(hx_mjcf_numbers(mjcf->compiler, "settotalmass", &wanted, 1));
    for (int i = 0; i < draft->link_count; i++) {
        total += draft->links[i].mass.mass;
    }
    for (int i = 0; wanted > 0 && total > 0 && i < draft->link_count; i++) {
        draft->links[i].mass = hexa_mass_scale(draft->links[i].mass, wanted / total);
    }
    return HEXA_OK;
}

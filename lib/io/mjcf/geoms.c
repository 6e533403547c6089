// A body's geoms, each of which may collide, be seen and weigh.
#include <hexa/world.h>
#include <string.h>

#include "base/scalar.h"
#include "io/mjcf/read.h"
#include "io/text.h"
#include "model/extent.h"

#define HIDDEN_GROUP 3 // from which MuJoCo's viewer hides geoms at the start
#define MAX_FRICTION 1000

typedef struct link_filler {
    hx_draft_link *link;
    bool weighs; // its mass comes from its geoms
} link_filler;

typedef struct geom_reader {
    hx_mjcf_layer layer;
    const char *type;
    hx_mjcf_asset *mesh; // or null
    hx_draft_shape shape;
    double mass; // negative if its density counts
    double density;
    bool collides, shows, weighs;
} geom_reader;

hexa_status hx_mjcf_list_pairs(hx_mjcf *mjcf) {
    HX_ALLOCATE(&mjcf->draft->arena, mjcf->paired_geoms, HEXA_MAX_URDF_PARTS);
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "contact", at));) {
        for (int side = 0; side < 2 && mjcf->paired_count < HEXA_MAX_URDF_PARTS; side++) {
            const char *name = hx_xml_attribute(at, side ? "geom2" : "geom1");
            mjcf->paired_geoms[mjcf->paired_count] = name;
            mjcf->paired_count += name != NULL;
        }
    }
    return HEXA_OK;
}

static bool is_paired(const hx_mjcf *mjcf, const char *name) {
    for (int i = 0; name && i < mjcf->paired_count; i++) {
        if (strcmp(mjcf->paired_geoms[i], name) == 0) {
            return true;
        }
    }
    return false;
}

// Its own rgba comes before its material's, unless that is MuJoCo's default grey.
static hexa_status read_color(hx_mjcf *mjcf, geom_reader *geom) {
    double rgba[4] = {0.5, 0.5, 0.5, 1};
    HX_TRY(hx_mjcf_numbers(&geom->layer, "rgba", rgba, 4));
    bool grey = rgba[0] == 0.5 && rgba[1] == 0.5 && rgba[2] == 0.5 && rgba[3] == 1;
    if (grey && *hx_mjcf_text(&geom->layer, "material", "")) {
        hx_mjcf_asset *material = NULL;
        HX_TRY(hx_mjcf_find_asset(mjcf, &geom->layer, "material", &material));
        rgba[0] = rgba[1] = rgba[2] = 1;
        HX_TRY(hx_mjcf_numbers(&material->layer, "rgba", rgba, 4));
    }
    geom->shape.color = (hexa_color){hx_clamp(rgba[0], 0, 1), hx_clamp(rgba[1], 0, 1),
                                     hx_clamp(rgba[2], 0, 1), hx_clamp(rgba[3], 0, 1)};
    return HEXA_OK;
}

static hexa_status read_roles(hx_mjcf *mjcf, const link_filler *filler, geom_reader *geom) {
    const hx_mjcf_layer *layer = &geom->layer;
    double masks[2] = {1, 1};
    double group = 0;
    double weighing_groups[2] = {0, 5};
    HX_TRY(hx_mjcf_numbers(layer, "contype", &masks[0], 1));
    HX_TRY(hx_mjcf_numbers(layer, "conaffinity", &masks[1], 1));
    HX_TRY(hx_mjcf_numbers(layer, "group", &group, 1));
    HX_TRY(hx_mjcf_numbers(mjcf->compiler, "inertiagrouprange", weighing_groups, 2));
    HX_TRY(hx_mjcf_amount(layer, "mass", &geom->mass));
    HX_TRY(hx_mjcf_amount(layer, "density", &geom->density));
    geom->collides =
        masks[0] != 0 || masks[1] != 0 || is_paired(mjcf, hx_xml_attribute(layer->element, "name"));
    geom->shows = group < HIDDEN_GROUP && geom->shape.color.a > 0;
    geom->weighs = filler->weighs && group >= weighing_groups[0] && group <= weighing_groups[1] &&
                   (geom->mass < 0 ? geom->density : geom->mass) > 0;
    return HEXA_OK;
}

static hexa_status read_friction(geom_reader *geom) {
    double friction[3] = {1, 0, 0};
    HX_TRY(hx_mjcf_numbers(&geom->layer, "friction", friction, 3));
    geom->shape.has_friction = true;
    geom->shape.friction = hx_clamp(friction[0], 0, MAX_FRICTION);
    return HEXA_OK;
}

// Sizes are half lengths. With `fromto` the first is the half width.
static hexa_status read_primitive(hx_mjcf *mjcf, geom_reader *geom) {
    hx_draft_shape *shape = &geom->shape;
    const hx_xml *span = hx_mjcf_holder(&geom->layer, "fromto");
    bool rod = hx_is_among(geom->type, "capsule cylinder");
    int needed = strcmp(geom->type, "sphere") == 0 ? 1 : 3 - rod;
    double size[3] = {0};
    HX_TRY(hx_mjcf_numbers(&geom->layer, "size", size, 3));
    if (span && needed > 1) {
        size[1] = size[0];
        HX_TRY(hx_mjcf_span(span, &shape->pose, &size[needed - 1]));
        size[needed - 1] /= 2;
    }
    for (int i = 0; i < needed; i++) {
        if (!(size[i] > 0)) {
            return hx_xml_fail(geom->layer.element, "size of", geom->type,
                               "must have a positive number for each of its dimensions");
        }
    }
    if (strcmp(geom->type, "ellipsoid") == 0) {
        return hx_mjcf_ellipsoid(mjcf, (hexa_vec3){size[0], size[1], size[2]}, shape);
    }
    shape->geometry = needed == 1 ? hexa_geometry_sphere(size[0])
                      : !rod      ? hexa_geometry_box(2 * size[0], 2 * size[1], 2 * size[2])
                      : geom->type[1] == 'a' ? hexa_geometry_capsule(size[0], 2 * size[1])
                                             : hexa_geometry_cylinder(size[0], 2 * size[1]);
    return HEXA_OK;
}

static hexa_status read_form(hx_mjcf *mjcf, geom_reader *geom) {
    hx_draft_shape *shape = &geom->shape;
    if (!geom->mesh) {
        return read_primitive(mjcf, geom);
    }
    HX_TRY(hx_mjcf_read_mesh(mjcf, geom->mesh));
    shape->geometry = geom->mesh->shape.geometry;
    shape->surface = geom->mesh->shape.surface;
    shape->scale = geom->mesh->shape.scale;
    shape->pose = hexa_pose_mul(shape->pose, geom->mesh->shape.pose);
    return hx_is_among(geom->type, "mesh sdf")
               ? HEXA_OK
               : hx_mjcf_note(mjcf, HEXA_NOTE_SHAPES, geom->layer.element,
                              "primitive that MuJoCo fits to a mesh taken as the mesh");
}

static hexa_mass solid_ellipsoid(hexa_vec3 r) {
    double mass = 4 * HEXA_PI / 3 * r.x * r.y * r.z;
    return (hexa_mass){.mass = mass,
                       .inertia = {.xx = mass * (r.y * r.y + r.z * r.z) / 5,
                                   .yy = mass * (r.x * r.x + r.z * r.z) / 5,
                                   .zz = mass * (r.x * r.x + r.y * r.y) / 5}};
}

static hexa_status weigh(hx_mjcf *mjcf, const geom_reader *geom, hexa_mass *sum) {
    const hx_draft_shape *shape = &geom->shape;
    const hx_xml *element = geom->layer.element;
    hexa_mass solid = solid_ellipsoid(shape->scale);
    if (geom->mesh) {
        HX_TRY(hx_mjcf_weigh_mesh(mjcf, geom->mesh, &solid));
    } else if (shape->geometry.kind != HEXA_GEOMETRY_MESH) {
        hexa_geometry form = hx_geometry_at_least(shape->geometry, HEXA_MIN_SIZE);
        HX_TRY(hx_at_label(hexa_mass_from_geometry(&form, 1, &solid), hx_xml_label(element, "")));
    }
    if (solid.mass > 1e-30) {
        solid = hexa_mass_scale(solid, geom->mass < 0 ? geom->density : geom->mass / solid.mass);
    } else {
        solid = (hexa_mass){.mass = hx_max(geom->mass, 0)};
    }
    *sum = hexa_mass_add(*sum, hexa_mass_transform(solid, shape->pose));
    return strcmp(hx_mjcf_text(&geom->layer, "shellinertia", ""), "true") == 0
               ? hx_mjcf_note(mjcf, HEXA_NOTE_INERTIA, element, "shell weighed as a solid")
               : HEXA_OK;
}

static hexa_status add_to_link(hx_mjcf *mjcf, geom_reader *geom, hx_draft_link *link) {
    bool empty = geom->mesh && geom->shape.geometry.vertex_count == 0;
    HX_TRY(geom->weighs ? weigh(mjcf, geom, &link->mass) : HEXA_OK);
    HX_TRY(hx_reading_count_points(mjcf->reading, geom->layer.element,
                                   geom->shape.geometry.vertex_count));
    if (geom->shows && !empty) {
        link->visuals[link->visual_count++] = geom->shape;
    }
    if (geom->collides && !empty) {
        geom->shape.color = (hexa_color){0, 0, 0, 0};
        link->shapes[link->shape_count++] = geom->shape;
    }
    return HEXA_OK;
}

static hexa_status read_attributes(hx_mjcf *mjcf, const link_filler *filler, geom_reader *geom) {
    HX_TRY(hx_mjcf_word(&geom->layer, "type",
                        "sphere capsule ellipsoid cylinder box mesh sdf plane hfield",
                        &geom->type));
    HX_TRY(hx_mjcf_pose(mjcf, &geom->layer, &geom->shape.pose));
    HX_TRY(read_color(mjcf, geom));
    HX_TRY(read_friction(geom));
    HX_TRY(read_roles(mjcf, filler, geom));
    bool meshed = hx_is_among(geom->type, "mesh sdf") || hx_mjcf_holder(&geom->layer, "mesh");
    return meshed ? hx_mjcf_find_asset(mjcf, &geom->layer, "mesh", &geom->mesh) : HEXA_OK;
}

// A mesh that is only seen may be missing.
static hexa_status read_geom(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                             void *context) {
    const link_filler *filler = context;
    hx_draft_link *link = filler->link;
    geom_reader geom = {
        .type = "sphere", .shape = {.scale = {1, 1, 1}}, .mass = -1, .density = 1000};
    HX_TRY(hx_xml_check_count(element, "shapes", ++mjcf->shape_count));
    HX_TRY(hx_mjcf_layers(mjcf, element, HX_MJCF_GEOM, place.class, &geom.layer));
    HX_TRY(read_attributes(mjcf, filler, &geom));
    if (hx_is_among(geom.type, "plane hfield")) {
        return hx_mjcf_note(mjcf, HEXA_NOTE_SHAPES, element, "plane or heightfield left out");
    }
    if (geom.shows && link->color.a == 0) {
        link->color = geom.shape.color;
        link->color.a = 1;
    }
    bool needed = geom.collides || geom.weighs;
    if (!needed && !geom.shows) {
        return HEXA_OK;
    }
    hexa_status status = read_form(mjcf, &geom);
    if (status != HEXA_OK) {
        return needed ? status : hx_reading_skip_visual(mjcf->reading, element, status, link);
    }
    geom.shape.pose = hexa_pose_mul(place.frame, geom.shape.pose);
    return add_to_link(mjcf, &geom, link);
}

static hexa_status count_geom(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                              void *count) {
    (void)mjcf, (void)element, (void)place;
    ++*(int *)count;
    return HEXA_OK;
}

hexa_status hx_mjcf_fill_link(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place inside,
                              hx_draft_link *link) {
    const hx_xml *inertial = hx_xml_child(body, "inertial");
    const char *from_geoms = "auto";
    int count = 0;
    HX_TRY(hx_mjcf_word(mjcf->compiler, "inertiafromgeom", "true false auto", &from_geoms));
    HX_TRY(hx_mjcf_visit(mjcf, body, inside, "geom", count_geom, &count));
    HX_ALLOCATE(&mjcf->draft->arena, link->shapes, count);
    HX_ALLOCATE(&mjcf->draft->arena, link->visuals, count);
    link_filler filler = {link, from_geoms[0] == 't' || (from_geoms[0] == 'a' && !inertial)};
    HX_TRY(hx_mjcf_visit(mjcf, body, inside, "geom", read_geom, &filler));
    if (inertial && link->mass.mass == 0) {
        HX_TRY(hx_mjcf_read_inertial(mjcf, inertial, &link->mass));
    }
    return hx_mjcf_bound_mass(mjcf, &link->mass);
}

// A URDF file's links: masses, shapes and colours.
#include <string.h>

#include "base/scalar.h"
#include "io/mesh/mesh.h"
#include "io/urdf/read.h"

enum {
    MAX_MATERIALS = 1024
};

typedef struct named_color {
    const char *name;
    hexa_color color;
} named_color;

typedef struct link_reader {
    hx_reading *reading;
    named_color *materials;
    int material_count;
    int shape_count;
    bool is_saved; // by libhexa, which writes a visual for each collision shape, in its colour
} link_reader;

static hexa_status read_mass(const hx_xml *inertial, hexa_mass *mass) {
    const hx_xml *tensor = hx_xml_child(inertial, "inertia");
    hexa_pose pose;
    HX_TRY(hx_urdf_origin(inertial, &pose));
    HX_TRY(hx_xml_non_negative(hx_xml_child(inertial, "mass"), "value", &mass->mass));
    HX_TRY(hx_xml_numbers(tensor, "ixx", &mass->inertia.xx, 1));
    HX_TRY(hx_xml_numbers(tensor, "iyy", &mass->inertia.yy, 1));
    HX_TRY(hx_xml_numbers(tensor, "izz", &mass->inertia.zz, 1));
    HX_TRY(hx_xml_numbers(tensor, "ixy", &mass->inertia.xy, 1));
    HX_TRY(hx_xml_numbers(tensor, "ixz", &mass->inertia.xz, 1));
    HX_TRY(hx_xml_numbers(tensor, "iyz", &mass->inertia.yz, 1));
    *mass = hexa_mass_transform(*mass, pose);
    return HEXA_OK;
}

static hexa_status read_size(const hx_xml *form, const char *attribute, double *value) {
    const char *text;
    HX_TRY(hx_xml_required(form, attribute, &text));
    return hx_xml_non_negative(form, attribute, value);
}

static hexa_status read_box(const hx_xml *form, hexa_geometry *box) {
    const char *text;
    *box = hexa_geometry_box(0, 0, 0);
    HX_TRY(hx_xml_required(form, "size", &text));
    HX_TRY(hx_xml_vec3(form, "size", &box->size));
    bool negative = box->size.x < 0 || box->size.y < 0 || box->size.z < 0;
    return negative ? hx_xml_fail(form, "size", text, "must not be negative") : HEXA_OK;
}

// URDF 1.0 has no capsule, so a saved one is the cylinder that holds it, with a mark.
static hexa_status read_rod(const hx_xml *form, hexa_geometry *rod) {
    double radius = 0;
    double length = 0;
    HX_TRY(read_size(form, "radius", &radius));
    HX_TRY(read_size(form, "length", &length));
    if (hx_xml_attribute(form, "hexa_capsule")) {
        *rod = hexa_geometry_capsule(radius, hx_max(length - 2 * radius, 0));
    } else if (strcmp(form->name, "cylinder") == 0) {
        *rod = hexa_geometry_cylinder(radius, length);
    } else {
        *rod = hexa_geometry_capsule(radius, length);
    }
    return HEXA_OK;
}

static hexa_status read_mesh(link_reader *reader, const hx_xml *form, hx_draft_shape *shape) {
    const char *name;
    HX_TRY(hx_xml_required(form, "filename", &name));
    HX_TRY(hx_xml_vec3(form, "scale", &shape->scale));
    return hx_mesh_read(reader->reading, form, name, shape);
}

static hexa_status read_shape(link_reader *reader, const hx_xml *owner, hx_draft_shape *shape) {
    const hx_xml *geometry = hx_xml_child(owner, "geometry");
    const hx_xml *form = geometry ? geometry->first_child : NULL;
    *shape = (hx_draft_shape){.geometry = hexa_geometry_sphere(0), .scale = {1, 1, 1}};
    HX_TRY(hx_urdf_origin(owner, &shape->pose));
    if (!form) {
        return HEXA_OK;
    }
    if (strcmp(form->name, "box") == 0) {
        return read_box(form, &shape->geometry);
    }
    if (strcmp(form->name, "sphere") == 0) {
        return read_size(form, "radius", &shape->geometry.radius);
    }
    if (strcmp(form->name, "cylinder") == 0 || strcmp(form->name, "capsule") == 0) {
        return read_rod(form, &shape->geometry);
    }
    if (strcmp(form->name, "mesh") == 0) {
        return read_mesh(reader, form, shape);
    }
    return hx_xml_fail(form, "geometry", form->name,
                       "is not a box, sphere, cylinder, capsule or mesh");
}

// Exporters write a shape of no size, or a mesh of no triangles, for a link that is only a frame.
static bool is_empty(const hexa_geometry *form) {
    return form->vertex_count == 0 && form->radius == 0 && hexa_vec3_length(form->size) == 0;
}

// Transparent if the material gives none. Exporters write an alpha of 0 for a solid too.
static hexa_color own_color(const hx_xml *material) {
    const hx_xml *color = hx_xml_child(material, "color");
    double rgba[4] = {0, 0, 0, 1};
    if (!hx_xml_attribute(color, "rgba") ||
        hx_xml_number_list(color, "rgba", rgba, 3, 4) != HEXA_OK) {
        return (hexa_color){0, 0, 0, 0};
    }
    return (hexa_color){hx_clamp(rgba[0], 0, 1), hx_clamp(rgba[1], 0, 1), hx_clamp(rgba[2], 0, 1),
                        rgba[3] > 0 ? hx_min(rgba[3], 1) : 1};
}

// As in urdfdom, the first colour that a name is given is its colour everywhere: the robot's own
// materials come first, and then the links' in order.
static hexa_color share_color(link_reader *reader, const hx_xml *material) {
    const char *name = hx_xml_attribute(material, "name");
    hexa_color own = own_color(material);
    if (!name || !*name) {
        return own;
    }
    for (int i = 0; i < reader->material_count; i++) {
        if (strcmp(reader->materials[i].name, name) == 0) {
            return reader->materials[i].color;
        }
    }
    if (own.a > 0 && reader->material_count < MAX_MATERIALS) {
        reader->materials[reader->material_count++] = (named_color){name, own};
    }
    return own;
}

static hexa_status read_collisions(link_reader *reader, const hx_xml *element,
                                   hx_draft_link *link) {
    HX_ALLOCATE(&reader->reading->draft->arena, link->shapes, hx_xml_count(element, "collision"));
    for (const hx_xml *at = hx_xml_child(element, "collision"); at; at = hx_xml_next(at)) {
        hx_draft_shape *shape = &link->shapes[link->shape_count];
        HX_TRY(hx_xml_check_count(at, "shapes", ++reader->shape_count));
        HX_TRY(read_shape(reader, at, shape));
        HX_TRY(hx_reading_count_points(reader->reading, at, shape->geometry.vertex_count));
        link->shape_count += !is_empty(&shape->geometry);
    }
    return HEXA_OK;
}

// A <visual> is only a help, so one that cannot be read is passed over.
static hexa_status read_visual(link_reader *reader, const hx_xml *element, hexa_color color,
                               hx_draft_link *link) {
    hx_reading *reading = reader->reading;
    hx_draft_shape *shape = &link->visuals[link->visual_count];
    hexa_status status = hx_xml_check_count(element, "shapes", ++reader->shape_count);
    status = status == HEXA_OK ? read_shape(reader, element, shape) : status;
    if (status == HEXA_OK && link->shape_count == 0) {
        status = hx_reading_count_points(reading, element, shape->geometry.vertex_count);
    }
    if (status == HEXA_OK) {
        shape->color = color;
        link->visual_count += !is_empty(&shape->geometry);
    }
    return status == HEXA_OK ? HEXA_OK : hx_reading_skip_visual(reading, element, status, link);
}

static hexa_status read_visuals(link_reader *reader, const hx_xml *element, hx_draft_link *link) {
    const hx_xml *first = hx_xml_child(element, "visual");
    HX_ALLOCATE(&reader->reading->draft->arena, link->visuals, hx_xml_count(element, "visual"));
    bool mirrors_shapes = reader->is_saved && hx_xml_count(element, "visual") == link->shape_count;
    int index = 0;
    for (const hx_xml *at = first; at; at = hx_xml_next(at)) {
        hexa_color color = share_color(reader, hx_xml_child(at, "material"));
        if (at == first) {
            link->color = (hexa_color){color.r, color.g, color.b, color.a > 0};
        }
        if (mirrors_shapes) {
            link->shapes[index++].color = color;
        }
        if (reader->reading->def->visuals || link->shape_count == 0) {
            HX_TRY(read_visual(reader, at, color, link));
        }
    }
    return HEXA_OK;
}

static hexa_status read_link(link_reader *reader, const hx_xml *element, hx_draft_link *link) {
    link->label = hx_xml_label(element, "");
    HX_TRY(hx_xml_required(element, "name", &link->label.name));
    HX_TRY(read_mass(hx_xml_child(element, "inertial"), &link->mass));
    return read_collisions(reader, element, link);
}

// Visuals come last, so that they use up no limit that the collision shapes need.
hexa_status hx_urdf_read_links(hx_reading *reading, const hx_xml *robot) {
    hx_draft *draft = reading->draft;
    link_reader reader = {.reading = reading, .is_saved = hx_xml_child(robot, "hexa") != NULL};
    int count = hx_xml_count(robot, "link");
    HX_TRY(hx_xml_check_count(robot, "links", count));
    HX_ALLOCATE(&draft->arena, draft->links, count);
    HX_ALLOCATE(&draft->arena, reader.materials, MAX_MATERIALS);
    for (const hx_xml *at = hx_xml_child(robot, "material"); at; at = hx_xml_next(at)) {
        share_color(&reader, at);
    }
    for (const hx_xml *at = hx_xml_child(robot, "link"); at; at = hx_xml_next(at)) {
        HX_TRY(read_link(&reader, at, &draft->links[draft->link_count++]));
    }
    hx_draft_link *link = draft->links;
    for (const hx_xml *at = hx_xml_child(robot, "link"); at; at = hx_xml_next(at)) {
        HX_TRY(read_visuals(&reader, at, link++));
    }
    return HEXA_OK;
}

// A URDF file's links: masses, shapes and colours.
#include <string.h>

#include "base/scalar.h"
#include "io/urdf/read.h"

typedef struct link_reader {
    const hx_xml *robot;
    hx_mesh_store *meshes;
    int shape_count;
    int point_count;
} link_reader;

static hexa_status read_mass(const hx_xml *inertial, hexa_mass *mass) {
    const hx_xml *tensor = hx_xml_child(inertial, "inertia");
    hexa_pose pose;
    HX_TRY(hx_urdf_origin(inertial, &pose));
    HX_TRY(hx_urdf_amount(hx_xml_child(inertial, "mass"), "value", &mass->mass));
    HX_TRY(hx_urdf_numbers(tensor, "ixx", &mass->inertia.xx, 1));
    HX_TRY(hx_urdf_numbers(tensor, "iyy", &mass->inertia.yy, 1));
    HX_TRY(hx_urdf_numbers(tensor, "izz", &mass->inertia.zz, 1));
    HX_TRY(hx_urdf_numbers(tensor, "ixy", &mass->inertia.xy, 1));
    HX_TRY(hx_urdf_numbers(tensor, "ixz", &mass->inertia.xz, 1));
    HX_TRY(hx_urdf_numbers(tensor, "iyz", &mass->inertia.yz, 1));
    *mass = hexa_mass_transform(*mass, pose);
    return HEXA_OK;
}

static hexa_status read_size(const hx_xml *form, const char *attribute, double *value) {
    const char *text;
    HX_TRY(hx_urdf_text(form, attribute, &text));
    return hx_urdf_amount(form, attribute, value);
}

static hexa_status read_box(const hx_xml *form, hexa_geometry *box) {
    const char *text;
    *box = hexa_geometry_box(0, 0, 0);
    HX_TRY(hx_urdf_text(form, "size", &text));
    HX_TRY(hx_urdf_vec3(form, "size", &box->size));
    bool negative = box->size.x < 0 || box->size.y < 0 || box->size.z < 0;
    return negative ? hx_xml_fail(form, "size", text, "must not be negative") : HEXA_OK;
}

// URDF has no capsule, so a saved one is the cylinder that holds it, with a mark.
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

// A fault inside a mesh of text has that file's own line; any other has the line that names it.
static hexa_status read_mesh(link_reader *reader, const hx_xml *form, hx_draft_shape *shape) {
    const char *name;
    HX_TRY(hx_urdf_text(form, "filename", &name));
    HX_TRY(hx_urdf_vec3(form, "scale", &shape->scale));
    hexa_status status = hx_mesh_store_get(reader->meshes, name, &shape->geometry);
    if (status == HEXA_ERROR_IO && strstr(name, "${")) {
        return hx_urdf_fail_xacro(form);
    }
    if (status != HEXA_OK && hexa_error_last()->line == 0) {
        return hx_in_file(hx_with_name(status, name), form->file, form->line);
    }
    return status;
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

// A small file can name one dense mesh thousands of times, and a shape is fitted to each.
static hexa_status count_points(link_reader *reader, const hx_xml *owner, int points) {
    int total = reader->point_count + points;
    if (total > HEXA_MAX_MESH_POINTS) {
        return hx_in_file(
            hx_fail_value(HEXA_ERROR_LIMIT, "meshes", "together pass the limit in points", total),
            owner->file, owner->line);
    }
    reader->point_count = total;
    return HEXA_OK;
}

// A <visual> is only a help, so one that cannot be read is passed over.
static hexa_status read_shapes(link_reader *reader, const hx_xml *link, const char *kind,
                               hx_draft_shape **shapes, int *count) {
    bool needed = strcmp(kind, "collision") == 0;
    HX_ALLOCATE(reader->meshes->arena, *shapes, hx_xml_count(link, kind));
    for (const hx_xml *owner = hx_xml_child(link, kind); owner; owner = hx_xml_next(owner)) {
        HX_TRY(hx_urdf_check_count(owner, "shapes", ++reader->shape_count));
        hx_draft_shape *shape = &(*shapes)[*count];
        hexa_status status = read_shape(reader, owner, shape);
        status =
            status == HEXA_OK ? count_points(reader, owner, shape->geometry.vertex_count) : status;
        HX_TRY(needed || status == HEXA_ERROR_MEMORY ? status : HEXA_OK);
        *count += status == HEXA_OK && !is_empty(&shape->geometry);
    }
    return HEXA_OK;
}

static const hx_xml *find_color(const hx_xml *robot, const hx_xml *material) {
    enum {
        MAX_MATERIALS = 256
    };
    const char *name = hx_xml_attribute(material, "name");
    const hx_xml *color = hx_xml_child(material, "color");
    const hx_xml *shared = name ? hx_xml_child(robot, "material") : NULL;
    for (int i = 0; !color && shared && i < MAX_MATERIALS; i++, shared = hx_xml_next(shared)) {
        const char *other = hx_xml_attribute(shared, "name");
        color = other && strcmp(other, name) == 0 ? hx_xml_child(shared, "color") : NULL;
    }
    return color;
}

static hexa_color read_color(const hx_xml *robot, const hx_xml *link) {
    const hx_xml *color = find_color(robot, hx_xml_child(hx_xml_child(link, "visual"), "material"));
    double rgba[4];
    if (!hx_xml_attribute(color, "rgba") || hx_urdf_numbers(color, "rgba", rgba, 4) != HEXA_OK) {
        return (hexa_color){0, 0, 0, 0};
    }
    return (hexa_color){hx_clamp(rgba[0], 0, 1), hx_clamp(rgba[1], 0, 1), hx_clamp(rgba[2], 0, 1),
                        1};
}

static hexa_status read_link(link_reader *reader, const hx_xml *element, hx_draft_link *link) {
    link->line = element->line;
    link->color = read_color(reader->robot, element);
    HX_TRY(hx_urdf_text(element, "name", &link->name));
    HX_TRY(read_mass(hx_xml_child(element, "inertial"), &link->mass));
    HX_TRY(read_shapes(reader, element, "collision", &link->shapes, &link->shape_count));
    return link->shape_count > 0
               ? HEXA_OK
               : read_shapes(reader, element, "visual", &link->visuals, &link->visual_count);
}

hexa_status hx_urdf_read_links(const hx_xml *robot, hx_mesh_store *meshes, hx_draft *draft) {
    link_reader reader = {.robot = robot, .meshes = meshes};
    int count = hx_xml_count(robot, "link");
    HX_TRY(hx_urdf_check_count(robot, "links", count));
    HX_ALLOCATE(meshes->arena, draft->links, count);
    for (const hx_xml *link = hx_xml_child(robot, "link"); link; link = hx_xml_next(link)) {
        HX_TRY(read_link(&reader, link, &draft->links[draft->link_count++]));
    }
    return HEXA_OK;
}

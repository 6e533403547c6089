// Assets: meshes from files or from numbers, and materials.
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "collision/geometry.h"
#include "io/mesh/mesh.h"
#include "io/mjcf/read.h"
#include "io/path.h"
#include "io/text.h"

enum {
    BALL_RINGS = 12,
    BALL_SECTORS = 24
};

static const char *last_part(const char *path) {
    for (const char *slash; (slash = strpbrk(path, "/\\"));) {
        path = slash + 1;
    }
    return path;
}

// A mesh with no name takes its file's, less the folder and the ending.
static hexa_status name_asset(hx_mjcf *mjcf, const hx_xml *element, const char **name) {
    *name = hx_xml_attribute(element, "name");
    if (*name) {
        return HEXA_OK;
    }
    const char *file;
    HX_TRY(hx_xml_required(element, hx_xml_is(element, "mesh") ? "file" : "name", &file));
    file = last_part(file);
    const char *dot = strrchr(file, '.');
    size_t length = dot ? (size_t)(dot - file) : strlen(file);
    char *stem;
    HX_ALLOCATE(&mjcf->draft->arena, stem, length + 1);
    *name = memcpy(stem, file, length + 1);
    stem[length] = '\0';
    return HEXA_OK;
}

hexa_status hx_mjcf_list_assets(hx_mjcf *mjcf) {
    int count = 0;
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "asset", at));) {
        HX_TRY(hx_xml_check_count(at, "assets", ++count));
    }
    HX_ALLOCATE(&mjcf->draft->arena, mjcf->assets, count);
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "asset", at));) {
        if (hx_is_among(at->name, "mesh material")) {
            hx_mjcf_asset *asset = &mjcf->assets[mjcf->asset_count++];
            HX_TRY(name_asset(mjcf, at, &asset->name));
            HX_TRY(hx_mjcf_layers(mjcf, at, hx_xml_is(at, "mesh") ? HX_MJCF_MESH : HX_MJCF_MATERIAL,
                                  mjcf->main_class, &asset->layer));
        }
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_find_asset(hx_mjcf *mjcf, const hx_mjcf_layer *geom, const char *kind,
                               hx_mjcf_asset **asset) {
    const char *name = hx_mjcf_text(geom, kind, "");
    for (int i = 0; i < mjcf->asset_count; i++) {
        *asset = &mjcf->assets[i];
        if (strcmp((*asset)->name, name) == 0 && hx_xml_is((*asset)->layer.element, kind)) {
            return HEXA_OK;
        }
    }
    return hx_xml_fail(geom->element, kind, name, "is not among the assets");
}

static hexa_status give_surface(hx_mjcf *mjcf, hexa_geometry mesh, hx_draft_shape *shape) {
    hx_mesh_part *part;
    HX_ALLOCATE(&mjcf->draft->arena, part, 1);
    HX_TRY(hx_scale_mesh(&mjcf->draft->arena, &mesh, (hexa_vec3){1, 1, 1}, &part->geometry));
    shape->geometry = hexa_geometry_mesh(part->geometry.vertices, mesh.vertex_count, NULL, 0);
    shape->surface = (hx_mesh_surface){part, 1};
    return HEXA_OK;
}

static hexa_status give_hull(hx_mjcf *mjcf, hexa_geometry points, hx_draft_shape *shape) {
    hx_geometry hull;
    HX_TRY(hx_check_geometry(&points));
    HX_TRY(hx_geometry_copy(&points, &hull));
    hexa_status status = give_surface(mjcf, hull.form, shape);
    hx_geometry_free(&hull);
    return status;
}

static hexa_status read_triples(hx_mjcf *mjcf, const hx_xml *element, const char *attribute,
                                hexa_vec3 **triples, int *count) {
    const char *text = hx_xml_attribute(element, attribute);
    int most = text ? (int)strlen(text) / 2 + 1 : 0;
    double *numbers;
    HX_ALLOCATE(&mjcf->draft->arena, numbers, most);
    int found = text ? hx_scan_numbers(text, numbers, most) : 0;
    if (found < 0 || found % 3 != 0) {
        return hx_xml_fail(element, "attribute", attribute, "must be numbers in threes");
    }
    *count = found / 3;
    HX_ALLOCATE(&mjcf->draft->arena, *triples, *count);
    memcpy(*triples, numbers, (size_t)found * sizeof *numbers);
    return HEXA_OK;
}

static hexa_status read_numbered_mesh(hx_mjcf *mjcf, const hx_xml *element, hx_draft_shape *shape) {
    hexa_vec3 *vertices = NULL;
    hexa_vec3 *faces = NULL;
    int vertex_count = 0;
    int face_count = 0;
    HX_TRY(read_triples(mjcf, element, "vertex", &vertices, &vertex_count));
    HX_TRY(read_triples(mjcf, element, "face", &faces, &face_count));
    if (face_count == 0) {
        return give_hull(mjcf, hexa_geometry_hull(vertices, vertex_count), shape);
    }
    int *corners;
    HX_ALLOCATE(&mjcf->draft->arena, corners, 3 * face_count);
    for (int i = 0; i < 3 * face_count; i++) {
        hexa_vec3 face = faces[i / 3];
        corners[i] =
            (int)hx_clamp((const double[]){face.x, face.y, face.z}[i % 3], -1, vertex_count);
    }
    hexa_geometry mesh = hexa_geometry_mesh(vertices, vertex_count, corners, face_count);
    HX_TRY(hx_check_geometry(&mesh));
    return give_surface(mjcf, mesh, shape);
}

// A mesh is in the compiler's folder, as seen from the first file or from the one that names it.
static hexa_status read_mesh_file(hx_mjcf *mjcf, const hx_xml *element, const char *file,
                                  hx_draft_shape *shape) {
    const hx_mjcf_layer *compiler = mjcf->compiler;
    const char *folder = hx_mjcf_text(compiler, "meshdir", hx_mjcf_text(compiler, "assetdir", ""));
    file = strcmp(hx_mjcf_text(compiler, "strippath", ""), "true") == 0 ? last_part(file) : file;
    folder = hx_path_is_absolute(file) ? "" : folder;
    size_t size = strlen(folder) + strlen(file) + 2;
    char *name;
    HX_ALLOCATE(&mjcf->draft->arena, name, size);
    (void)snprintf(name, size, "%s%s%s", folder, *folder ? "/" : "", file);
    hexa_status status = hx_mesh_read(mjcf->reading, element, name, shape);
    if (status != HEXA_ERROR_IO || element->file == mjcf->root->file) {
        return status;
    }
    const char *beside;
    HX_TRY(hx_reading_resolve(mjcf->reading, element->file, name, &beside));
    return hx_mesh_read(mjcf->reading, element, beside, shape);
}

// MuJoCo moves the vertices by -refpos, turns them back by refquat, and then scales them.
static hexa_status place_mesh(hx_mjcf *mjcf, hx_mjcf_asset *mesh) {
    const hx_xml *element = mesh->layer.element;
    hx_draft_shape *shape = &mesh->shape;
    hexa_pose reference = hexa_pose_identity();
    shape->scale = (hexa_vec3){1, 1, 1};
    HX_TRY(hx_xml_vec3(hx_mjcf_holder(&mesh->layer, "scale"), "scale", &shape->scale));
    HX_TRY(hx_xml_vec3(element, "refpos", &reference.position));
    HX_TRY(hx_mjcf_quat(element, "refquat", &reference.rotation));
    shape->pose = hexa_pose_invert(reference);
    shape->pose.position = hx_vec3_times(shape->pose.position, shape->scale);
    bool even = shape->scale.x == shape->scale.y && shape->scale.y == shape->scale.z;
    return even || fabs(reference.rotation.w) == 1
               ? HEXA_OK
               : hx_mjcf_note(mjcf, HEXA_NOTE_SHAPES, element,
                              "mesh scaled before its refquat, not after");
}

hexa_status hx_mjcf_read_mesh(hx_mjcf *mjcf, hx_mjcf_asset *mesh) {
    if (mesh->is_read) {
        return HEXA_OK;
    }
    const hx_xml *element = mesh->layer.element;
    const char *file = hx_xml_attribute(element, "file");
    if (!file && !hx_xml_attribute(element, "vertex")) {
        return hx_xml_fail(element, "mesh", mesh->name, "has neither a file nor vertices");
    }
    hexa_status status = file ? read_mesh_file(mjcf, element, file, &mesh->shape)
                              : read_numbered_mesh(mjcf, element, &mesh->shape);
    HX_TRY(file ? status : hx_at_label(status, hx_xml_label(element, "")));
    HX_TRY(place_mesh(mjcf, mesh));
    mesh->is_read = true;
    return HEXA_OK;
}

static hexa_status make_unit_ball(hx_mjcf *mjcf) {
    hexa_vec3 points[2 + (BALL_RINGS - 1) * BALL_SECTORS] = {{0, 0, 1}, {0, 0, -1}};
    int count = 2;
    for (int ring = 1; ring < BALL_RINGS; ring++) {
        for (int sector = 0; sector < BALL_SECTORS; sector++) {
            double down = HEXA_PI * ring / BALL_RINGS;
            double around = 2 * HEXA_PI * sector / BALL_SECTORS;
            points[count++] = (hexa_vec3){hx_sin(down) * hx_cos(around),
                                          hx_sin(down) * hx_sin(around), hx_cos(down)};
        }
    }
    return give_hull(mjcf, hexa_geometry_hull(points, count), &mjcf->unit_ball);
}

hexa_status hx_mjcf_ellipsoid(hx_mjcf *mjcf, hexa_vec3 radii, hx_draft_shape *shape) {
    HX_TRY(mjcf->unit_ball.surface.count > 0 ? HEXA_OK : make_unit_ball(mjcf));
    shape->geometry = mjcf->unit_ball.geometry;
    shape->surface = mjcf->unit_ball.surface;
    shape->scale = radii;
    return HEXA_OK;
}

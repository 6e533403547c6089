// Loading a URDF file: its XML becomes a draft, and the draft a model.
#include <string.h>

#include "base/check.h"
#include "io/file.h"
#include "io/text.h"
#include "io/urdf/read.h"
#include "legged/mend/mend.h"

// The next element in the order of the file.
static const hx_xml *following(const hx_xml *element, bool enter) {
    if (enter && element->first_child) {
        return element->first_child;
    }
    while (element && !element->next) {
        element = element->parent;
    }
    return element ? element->next : NULL;
}

// Definitions that nothing uses do no harm; any other xacro element would add to the robot.
static hexa_status check_expanded(const hx_xml *element) {
    while (element) {
        const char *name = element->name;
        bool defines = strcmp(name, "xacro:property") == 0 || strcmp(name, "xacro:arg") == 0 ||
                       strcmp(name, "xacro:macro") == 0;
        bool makes_all = defines && !hx_xml_child(element->parent, "link");
        if (makes_all || (!defines && hx_text_starts_with(name, "xacro:"))) {
            return hx_urdf_fail_xacro(element);
        }
        element = following(element, !defines);
    }
    return HEXA_OK;
}

static hexa_status read_saved_feet(const hx_xml *saved, hx_arena *arena, hexa_urdf_def *def) {
    int count = hx_xml_count(saved, "foot");
    if (count != 6 && count != 8) {
        return hx_xml_fail(saved, "element", "hexa", "needs six or eight <foot> elements");
    }
    hexa_foot_override *foot;
    HX_ALLOCATE(arena, foot, count);
    def->feet = foot;
    def->foot_count = count;
    for (const hx_xml *at = hx_xml_child(saved, "foot"); at; at = hx_xml_next(at), foot++) {
        foot->placed = true;
        HX_TRY(hx_urdf_text(at, "link", &foot->link));
        HX_TRY(hx_urdf_vec3(at, "xyz", &foot->center));
        HX_TRY(hx_urdf_amount(at, "radius", &foot->radius));
    }
    return hx_in_file(hx_check_urdf_def(def), saved->file, saved->line);
}

// What hexa_urdf_save() adds, for URDF has no words for it. The caller's overrides come first.
static hexa_status read_saved(const hx_xml *saved, hx_arena *arena, hx_draft *draft,
                              hexa_urdf_def *def) {
    double version = 0;
    HX_TRY(hx_urdf_amount(saved, "version", &version));
    if (version != 1) {
        return hx_xml_fail(saved, "version", hx_xml_attribute(saved, "version"),
                           "is not one that this libhexa reads");
    }
    draft->was_saved = true;
    HX_TRY(hx_urdf_amount(saved, "contact_stiffness", &draft->contact_stiffness));
    HX_TRY(hx_urdf_amount(saved, "contact_damping", &draft->contact_damping));
    HX_TRY(hx_urdf_amount(saved, "stance_reach", &draft->stance_reach));
    HX_TRY(hx_urdf_amount(saved, "stance_height", &draft->stance_height));
    def->forward = def->forward == HEXA_FORWARD_AUTO ? HEXA_FORWARD_X : def->forward;
    if (def->friction == hexa_urdf_def_default().friction) {
        HX_TRY(hx_urdf_amount(saved, "friction", &def->friction));
    }
    return def->foot_count > 0 ? HEXA_OK : read_saved_feet(saved, arena, def);
}

static hexa_status read_robot(const hx_xml *robot, hx_mesh_store *meshes, hexa_model **model) {
    if (strcmp(robot->name, "robot") != 0) {
        return hx_xml_fail(robot, "the root element", robot->name, "must be <robot> in URDF");
    }
    HX_TRY(check_expanded(robot));
    const char *name = hx_xml_attribute(robot, "name");
    hx_draft draft = {
        .file = robot->file, .line = robot->line, .name = name && *name ? name : "robot"};
    hexa_urdf_def def = *meshes->def;
    const hx_xml *saved = hx_xml_child(robot, "hexa");
    HX_TRY(saved ? read_saved(saved, meshes->arena, &draft, &def) : HEXA_OK);
    HX_TRY(hx_urdf_read_joints(robot, meshes->arena, &draft));
    HX_TRY(hx_urdf_read_links(robot, meshes, &draft));
    return hx_model_from_draft(&draft, &def, model);
}

static hexa_status load(const void *bytes, size_t size, const char *name, const char *folder,
                        const hexa_urdf_def *def, hexa_model **model) {
    const hexa_urdf_def fallback = hexa_urdf_def_default();
    def = def ? def : &fallback;
    HX_TRY(hx_check_urdf_def(def));
    HX_REQUIRE(model);
    hx_arena arena = {0};
    hx_mesh_store meshes = {.def = def, .folder = folder, .arena = &arena};
    const hx_xml *root = NULL;
    hexa_status status = hx_xml_parse(bytes, size, name, &arena, &root);
    status = status == HEXA_OK ? read_robot(root, &meshes, model) : status;
    hx_arena_free(&arena);
    return status;
}

hexa_status hexa_urdf_parse(const void *bytes, size_t size, const char *name,
                            const hexa_urdf_def *def, hexa_model **model) {
    HX_REQUIRE(bytes);
    return load(bytes, size, name, NULL, def, model);
}

hexa_status hexa_urdf_load(const char *path, const hexa_urdf_def *def, hexa_model **model) {
    HX_REQUIRE(path);
    hx_buffer bytes = {0};
    hx_buffer folder = {0};
    HX_TRY(hx_file_read(path, HEXA_MAX_URDF_BYTES, &bytes));
    const char *slash = strrchr(path, '/');
    hx_buffer_append(&folder, slash ? path : ".", slash ? (size_t)(slash - path) + 1 : 1);
    hexa_status status = hx_buffer_status(&folder);
    if (status == HEXA_OK) {
        status = load(bytes.data, bytes.size, path, folder.data, def, model);
    }
    hx_buffer_free(&folder);
    hx_buffer_free(&bytes);
    return status;
}

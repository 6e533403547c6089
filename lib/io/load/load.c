// The public calls that load a robot's description.
#include "io/load/load.h"

#include <hexa/xacro.h>

#include "base/check.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/robot/read.h"
#include "io/xml/write.h"
#include "legged/mend/mend.h"
#include "model/mend.h"

// What one call wants of a file. Set one of the last three.
typedef struct load_request {
    hexa_load_def def;
    bool takes_dimensions;
    hexa_mechanism **mechanism;
    hexa_model **model;
    hx_buffer *expanded;
} load_request;

static hexa_status hand_over(hexa_model *model, hexa_mechanism **mechanism) {
    *mechanism = hx_allocate(1, sizeof **mechanism);
    if (!*mechanism) {
        hexa_model_destroy(model);
        return hx_fail_memory();
    }
    **mechanism = model->mechanism;
    hx_free(model);
    return HEXA_OK;
}

static hexa_status load_dimensions(const hx_source *source, const load_request *request) {
    const hexa_load_def *def = &request->def;
    if (def->mass_count > 0 || def->servo_count > 0 || def->foot_count > 0 || def->stance_given ||
        def->forward != HEXA_FORWARD_AUTO || def->inertia != HEXA_INERTIA_MEND) {
        return hx_in_file(hx_fail(HEXA_ERROR_ARGUMENT, "a robot file",
                                  "takes no override but of its mass: edit the file"),
                          source->name, 0);
    }
    hexa_model *model = NULL;
    HX_TRY(hx_robot_file_parse(source->bytes, source->size, source->name,
                               def->mass_given ? def->mass : 0, &model));
    if (request->model) {
        *request->model = model;
        return HEXA_OK;
    }
    model->mechanism.fixed_base = def->base == HEXA_BASE_FIXED;
    return hand_over(model, request->mechanism);
}

// A mechanism keeps the draft.
static hexa_status load_xml(const hx_source *source, const load_request *request,
                            hx_draft **draft) {
    if (request->expanded) {
        return hx_read_expanded(source, &request->def, *draft, request->expanded);
    }
    HX_TRY(hx_read_draft(source, &request->def, *draft));
    if (request->model) {
        return hx_model_from_draft(*draft, &request->def, request->model);
    }
    HX_TRY(hx_mechanism_from_draft(*draft, &request->def, request->mechanism));
    *draft = NULL;
    return HEXA_OK;
}

static hexa_status load(const hx_source *source, const load_request *request) {
    HX_TRY(hx_check_load_def(&request->def));
    HX_TRY(hx_check_file_size(source->name, source->size, HEXA_MAX_URDF_BYTES));
    bool dimensions = false;
    HX_TRY(hx_tell_format(source, &dimensions));
    if (dimensions && request->takes_dimensions) {
        return load_dimensions(source, request);
    }
    hx_draft *draft = hx_allocate(1, sizeof *draft);
    hexa_status status = draft ? load_xml(source, request, &draft) : hx_fail_memory();
    hx_draft_destroy(draft);
    return status;
}

static hexa_status load_path(const char *path, const load_request *request) {
    HX_REQUIRE(path);
    hx_buffer bytes = {0};
    HX_TRY(hx_file_read(path, HEXA_MAX_URDF_BYTES, &bytes));
    hexa_status status = load(&(hx_source){bytes.data, bytes.size, path, true}, request);
    hx_buffer_free(&bytes);
    return status;
}

static hexa_status load_bytes(const void *bytes, size_t size, const char *name,
                              const load_request *request) {
    HX_REQUIRE(bytes);
    return load(&(hx_source){bytes, size, name, false}, request);
}

static load_request request_any(const hexa_load_def *def, hexa_mechanism **mechanism,
                                hexa_model **model) {
    return (load_request){def ? *def : hexa_load_def_default(), true, mechanism, model, NULL};
}

static load_request request_urdf(const hexa_urdf_def *def, hexa_model **model) {
    return (load_request){.def = def ? *def : hexa_urdf_def_default(), .model = model};
}

hexa_status hexa_mechanism_load(const char *path, const hexa_load_def *def,
                                hexa_mechanism **mechanism) {
    HX_REQUIRE(mechanism);
    load_request request = request_any(def, mechanism, NULL);
    return load_path(path, &request);
}

hexa_status hexa_mechanism_parse(const void *bytes, size_t size, const char *name,
                                 const hexa_load_def *def, hexa_mechanism **mechanism) {
    HX_REQUIRE(mechanism);
    load_request request = request_any(def, mechanism, NULL);
    return load_bytes(bytes, size, name, &request);
}

hexa_status hexa_model_import(const char *path, const hexa_load_def *def, hexa_model **model) {
    HX_REQUIRE(model);
    load_request request = request_any(def, NULL, model);
    return load_path(path, &request);
}

hexa_status hexa_urdf_load(const char *path, const hexa_urdf_def *def, hexa_model **model) {
    HX_REQUIRE(model);
    load_request request = request_urdf(def, model);
    return load_path(path, &request);
}

hexa_status hexa_urdf_parse(const void *bytes, size_t size, const char *name,
                            const hexa_urdf_def *def, hexa_model **model) {
    HX_REQUIRE(model);
    load_request request = request_urdf(def, model);
    return load_bytes(bytes, size, name, &request);
}

// It appends nothing unless it succeeds.
static hexa_status expand(const char *path, const hexa_load_def *def, hx_buffer *text) {
    load_request request = {.def = def ? *def : hexa_load_def_default(), .expanded = text};
    return load_path(path, &request);
}

hexa_status hexa_xacro_save(const char *path, const hexa_load_def *def, const char *out_path) {
    HX_REQUIRE(out_path);
    hx_buffer text = {0};
    HX_TRY(expand(path, def, &text));
    return hx_xml_save(&text, out_path);
}

hexa_status hexa_xacro_format(const char *path, const hexa_load_def *def, char *text,
                              size_t capacity, size_t *length) {
    hx_buffer whole = {0};
    HX_TRY(expand(path, def, &whole));
    return hx_xml_copy_out(&whole, text, capacity, length);
}

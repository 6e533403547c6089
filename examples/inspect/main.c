// Lists and shows any mechanism, such as an arm or a quadruped, with keys to move its joints.
#include "common/load_options.h"
#include "common/robot_notes.h"
#include "common/robot_options.h"
#include "common/robot_trace.h"
#include "inspect/listing.h"
#include "inspect/stand.h"

static bool fixed_base;
static bool json;
static const char *expanded_path;
static const char *mjcf_path;

static const example_option own_options[] = {
    {"--fixed-base", NULL, "Bolt the base to the world.", .flag = &fixed_base},
    {"--expand", "FILE", "Write a xacro file's URDF, and stop. It needs no meshes.",
     .output = &expanded_path},
    {"--save-mjcf", "FILE", "Write the mechanism for MuJoCo.", .output = &mjcf_path},
    {0},
};

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)time;
    return stand_step(context, seconds, input);
}

static hexa_status draw_all(void *context, const hexa_draw *draw) {
    const test_stand *stand = context;
    return hexa_world_draw(stand->world, draw);
}

static hexa_vec3 focus(void *context) {
    const test_stand *stand = context;
    hexa_pose moved = hexa_pose_mul(stand->pose, hexa_pose_invert(stand->def.pose));
    return hexa_pose_apply(moved, stand->info.center);
}

static void status(void *context, char *text, size_t size) {
    stand_describe(context, text, size);
}

static void trace(void *context, double *row) {
    const test_stand *stand = context;
    multibody_trace_row(stand->world, stand->multibody, stand->pose, stand->yaw, row);
}

static void summarize(void *context, cJSON *summary) {
    const test_stand *stand = context;
    cJSON_AddStringToObject(summary, "robot", stand->info.name);
    cJSON_AddNumberToObject(summary, "joints", stand->info.joint_count);
    cJSON_AddNumberToObject(summary, "mass_kg", stand->info.mass);
    cJSON_AddBoolToObject(summary, "fixed_base", stand->def.fixed_base);
    cJSON_AddNumberToObject(summary, "keyframes", stand->info.keyframe_count);
    if (json) {
        cJSON_AddItemToObject(summary, "links", listing_to_json(stand->mechanism));
        cJSON_AddItemToObject(summary, "report", robot_notes_group(stand->mechanism));
    }
}

static bool has_shapes(const hexa_multibody_def *def) {
    int count = 0;
    for (int link = 0; link < def->link_count; link++) {
        count += def->links[link].shape_count;
    }
    return count > 0 || def->appearance;
}

static int inspect(const example_options *options, const hexa_mechanism *mechanism) {
    test_stand stand;
    stand_build(&stand, mechanism, fixed_base);
    if (mjcf_path) {
        example_require(hexa_mjcf_save(mechanism, mjcf_path));
    }
    example_load_report(mechanism);
    if (!json) {
        listing_print(mechanism);
    }
    example_scene scene = {.context = &stand,
                           .step_seconds = 0.01,
                           .seconds = 2,
                           .leaves_files = true,
                           .step = step,
                           .draw = draw_all,
                           .layers =
                               has_shapes(&stand.def) ? 0U : HEXA_DRAW_JOINTS | HEXA_DRAW_MASSES,
                           .view = {.radius = 1.2 * stand.info.radius},
                           .focus = focus,
                           .keys = stand_keys,
                           .status = status,
                           .trace_columns = robot_trace_columns(stand.info.joint_count),
                           .trace = trace,
                           .summarize = summarize};
    int exit_status = example_run(options, &scene);
    hexa_world_destroy(stand.world);
    return exit_status;
}

static int inspect_reference_robot(const example_options *options) {
    if (expanded_path || example_has_load_overrides()) {
        example_refuse("--expand, --mass and the other overrides need --model");
    }
    hexa_model *model = example_reference_robot();
    int exit_status = inspect(options, example_mechanism_of(model));
    hexa_model_destroy(model);
    return exit_status;
}

static int expand(const example_options *options, const hexa_load_def *def) {
    if (mjcf_path || options->trace || options->png || options->record) {
        example_refuse("--expand writes no other file: ask for those in another run");
    }
    example_require(hexa_xacro_save(example_model_path(), def, expanded_path));
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "example", options->name);
    cJSON_AddStringToObject(summary, "expanded", expanded_path);
    example_print_summary(summary, options->json);
    return EXAMPLE_DONE;
}

int main(int argc, char **argv) {
    example_options options = example_parse(
        argc, argv, "inspect", "Lists a mechanism, and holds its pose under physics.",
        example_join_options((const example_option *[]){example_load_options, own_options, NULL}));
    json = options.json;
    if (!example_model_path()) {
        return inspect_reference_robot(&options);
    }
    hexa_load_def def = example_load_def();
    if (expanded_path) {
        return expand(&options, &def);
    }
    def.base = fixed_base ? HEXA_BASE_FIXED : HEXA_BASE_AUTO;
    hexa_mechanism *mechanism = NULL;
    example_require(hexa_mechanism_load(example_model_path(), &def, &mechanism));
    int exit_status = inspect(&options, mechanism);
    hexa_mechanism_destroy(mechanism);
    return exit_status;
}

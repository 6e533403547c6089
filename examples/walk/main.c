// A robot walks under physics: the reference robot, or your own from URDF or dimensions.
#include <string.h>

#include "common/robot_options.h"
#include "walk/walk.h"

#define MAX_OPTIONS 64

static const char *solver_name = "auto";
static const char *policy_path;
const char *walk_emit_path;

static const example_option *gather_options(void) {
    static example_option table[MAX_OPTIONS + 1] = {
        {"--solver", "auto|ode", "Reduced coordinates (the default), or plain ODE hinges.",
         .text = &solver_name},
        {"--policy", "FILE", "Walk by a policy, as from `train`, in place of the gait.",
         .input = &policy_path},
        {"--emit-c", "FILE", "Write the gait and its servo map, or the policy, as C for firmware.",
         .output = &walk_emit_path}};
    int count = 3;
    for (const walk_feature *const *feature = walk_features; *feature; feature++) {
        const example_option *option = (*feature)->options;
        for (; option && option->name && count < MAX_OPTIONS; option++) {
            table[count++] = *option;
        }
    }
    return example_with_robot_options(table, NULL);
}

static hexa_solver choose_solver(void) {
    bool ode = strcmp(solver_name, "ode") == 0;
    if (!ode && strcmp(solver_name, "auto") != 0) {
        example_refuse("--solver needs auto or ode, not '%s'", solver_name);
    }
    return ode ? HEXA_SOLVER_ODE : HEXA_SOLVER_AUTO;
}

static void take_policy(walk_state *walk) {
    walk_drop_gait_features();
    if (example_was_given("--tick-rate")) {
        example_refuse("--tick-rate is for the gait: a policy has its own period");
    }
    example_require(hexa_policy_load(policy_path, &walk->policy));
    if (hexa_policy_check_robot(walk->policy, walk->model) != HEXA_OK) {
        example_refuse("%s: %s", policy_path, hexa_error_message());
    }
    example_require(walk_emit_path
                        ? hexa_policy_save_c(walk->policy, "robot_policy", walk_emit_path)
                        : HEXA_OK);
    walk->robot_def.policy = walk->policy;
}

static void configure(walk_state *walk) {
    walk->robot_def = hexa_robot_def_default();
    walk->robot_def.solver = choose_solver();
    walk->robot_def.model = walk->model = example_robot_load();
    walk->robot_def.gait = &walk->gait_def;
    example_robot_equip(&walk->robot_def);
    example_require(hexa_model_get_info(walk->model, &walk->info));
    example_require(hexa_model_get_gait_def_for_actuator(walk->model, walk->robot_def.actuator,
                                                         &walk->gait_def));
    hexa_world_def world = hexa_world_def_default();
    example_require(hexa_world_create(&world, &walk->world));
    if (policy_path) {
        take_policy(walk);
    }
    walk_bind_scene(walk);
    for (const walk_feature *const *feature = walk_features; *feature; feature++) {
        if ((*feature)->configure) {
            (*feature)->configure(walk);
        }
    }
}

static void build(walk_state *walk) {
    example_require(hexa_robot_create(walk->world, &walk->robot_def, &walk->robot));
    example_require(hexa_robot_get_multibody(walk->world, walk->robot, &walk->multibody));
    example_require(hexa_robot_get_gait(walk->world, walk->robot, &walk->gait));
    example_require(hexa_robot_get_state(walk->world, walk->robot, &walk->state));
    walk->yaw = hexa_quat_to_rpy(walk->state.pose.rotation).z;
    for (const walk_feature *const *feature = walk_features; *feature; feature++) {
        if ((*feature)->build) {
            (*feature)->build(walk);
        }
    }
}

static void destroy(walk_state *walk) {
    for (const walk_feature *const *feature = walk_features; *feature; feature++) {
        if ((*feature)->destroy) {
            (*feature)->destroy();
        }
    }
    hexa_world_destroy(walk->world);
    hexa_policy_destroy(walk->policy);
    hexa_model_destroy(walk->model);
}

int main(int argc, char **argv) {
    example_options options =
        example_parse(argc, argv, "walk",
                      "A legged robot walks, by the friction of its feet alone.", gather_options());
    static walk_state walk;
    walk.options = &options;
    configure(&walk);
    build(&walk);
    example_robot_report(walk.model);
    int status = example_run(&options, &walk.scene);
    destroy(&walk);
    return status;
}

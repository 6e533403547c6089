// Scenes of robots: in worlds, in batches, and under search and training.
#include "determinism/scenes.h"

#define COPIES 5 // so that each width of lanes groups them another way
#define MOST_JOINTS 18

static hexa_model *import(const char *path) {
    hexa_load_def def = hexa_load_def_default();
    hexa_model *model;
    require(hexa_model_import(path, &def, &model));
    return model;
}

static hexa_model *hexapod(void) {
    return import("examples/robots/reference.robot");
}

static hexa_terrain *make_rough_ground(hexa_shape_def *shape) {
    hexa_terrain_def noise = hexa_terrain_def_default();
    noise.kind = HEXA_TERRAIN_NOISE;
    noise.amount = 0.02;
    noise.start = 0;
    hexa_terrain_grid_def def = hexa_terrain_grid_def_default();
    def.kinds = &noise;
    def.kind_count = def.level_count = 1;
    hexa_terrain *terrain;
    require(hexa_terrain_create(&def, &terrain));
    require(hexa_terrain_get_shape(terrain, shape));
    return terrain;
}

static void hash_walk(uint64_t *hash, hexa_model *model, const hexa_actuator *actuator) {
    hexa_shape_def ground;
    hexa_terrain *terrain = make_rough_ground(&ground);
    hexa_world *world = make_world(&ground);
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    def.actuator = actuator;
    def.actuator_seed = 3;
    def.pose = hexa_pose_at(0, 0, 0.03);
    hexa_robot_id robot;
    hexa_robot_state state;
    require(hexa_robot_create(world, &def, &robot));
    require(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){0.1, 0.02, 0.2}));
    hash_run(hash, world, 30);
    require(hexa_robot_get_state(world, robot, &state));
    expect(state.pose.position.x > 0.03, "a robot did not walk");
    hexa_world_destroy(world);
    hexa_terrain_destroy(terrain);
    hexa_model_destroy(model);
}

// One from each format of file walks over rough ground.
uint64_t robots_scene(void) {
    uint64_t hash = 0;
    hexa_actuator servo;
    require(hexa_actuator_from_name("ax12a", &servo));
    hash_walk(&hash, hexapod(), &servo);
    hash_walk(&hash, import("examples/robots/simple.urdf"), NULL);
    hash_walk(&hash, import("examples/robots/quadruped.xml"), NULL);
    return hash;
}

// An arm from a xacro file is thrown about by random commands.
uint64_t arm_scene(void) {
    hexa_load_def load = hexa_load_def_default();
    hexa_mechanism *mechanism;
    hexa_multibody_def def;
    hexa_multibody_id arm;
    hexa_world *world = make_world(NULL);
    require(hexa_mechanism_load("examples/robots/arm.urdf.xacro", &load, &mechanism));
    require(hexa_mechanism_get_multibody_def(mechanism, &def));
    def.self_collision = true;
    require(hexa_multibody_create(world, &def, &arm));
    uint64_t hash = 0;
    uint64_t seed = 4;
    for (int i = 0; i < 20; i++) {
        double angle = hx_random_uniform(&seed, -2, 2);
        require(hexa_multibody_set_command(world, arm, i % 4, HEXA_SERVO_POSITION, angle));
        hash_run(&hash, world, 2);
    }
    hexa_mechanism_destroy(mechanism);
    hexa_world_destroy(world);
    return hash;
}

// Of a model that it then destroys. Each copy has its own mass and command.
static hexa_batch *make_batch(hexa_batch_def def, hexa_model *model) {
    def.model = model;
    def.copy_count = COPIES;
    def.thread_count = 2;
    hexa_batch *batch;
    require(hexa_batch_create(&def, &batch));
    for (int i = 0; i < COPIES; i++) {
        hexa_copy_def copy = hexa_copy_def_default();
        copy.mass_scale = 1 + 0.1 * i;
        if (def.control == HEXA_BATCH_GAITS) {
            copy.velocity = (hexa_gait_velocity){0.02 * i, 0.01, 0.1};
        }
        require(hexa_batch_reset(batch, i, &copy));
    }
    hexa_model_destroy(model);
    return batch;
}

static void hash_batch(uint64_t *hash, const hexa_batch *batch) {
    hexa_batch_info info;
    hexa_copy_state states[COPIES];
    double joints[3][COPIES * MOST_JOINTS];
    require(hexa_batch_get_info(batch, &info));
    expect(info.lanes > 1, "a batch is not in lanes");
    require(hexa_batch_get_states(batch, states, COPIES));
    require(
        hexa_batch_get_joints(batch, joints[0], joints[1], joints[2], COPIES * info.joint_count));
    for (int i = 0; i < HX_COUNT_OF(joints); i++) {
        hash_doubles(hash, joints[i], COPIES * info.joint_count);
    }
    for (int i = 0; i < COPIES; i++) {
        expect(!states[i].stopped, "a copy stopped");
        hash_vec3(hash, states[i].pose.position);
        hash_vec3(hash, states[i].linear_velocity);
        hash_vec3(hash, states[i].angular_velocity);
    }
}

static uint64_t run_unaided(hexa_batch *batch, int seconds) {
    uint64_t hash = 0;
    for (int i = 0; i < 10 * seconds; i++) {
        require(hexa_batch_step(batch, 0.1, NULL));
        hash_batch(&hash, batch);
    }
    hexa_batch_destroy(batch);
    return hash;
}

uint64_t gait_batch_scene(void) {
    hexa_batch_def def = hexa_batch_def_default();
    def.control = HEXA_BATCH_GAITS;
    return run_unaided(make_batch(def, hexapod()), 2);
}

// Quadrupeds thrash on rough ground, hitting it and themselves.
uint64_t rough_batch_scene(void) {
    hexa_shape_def ground;
    hexa_terrain *terrain = make_rough_ground(&ground);
    hexa_batch_def def = hexa_batch_def_default();
    def.ground = &ground;
    def.ground_count = 1;
    def.whole_body = def.self_collision = true;
    hexa_batch *batch = make_batch(def, import("examples/robots/quadruped.xml"));
    hexa_batch_info info;
    require(hexa_batch_get_info(batch, &info));
    uint64_t hash = 0;
    uint64_t seed = 5;
    for (int i = 0; i < 10; i++) {
        double commands[COPIES * MOST_JOINTS];
        for (int k = 0; k < HX_COUNT_OF(commands); k++) {
            commands[k] = hx_random_uniform(&seed, -1.5, 1.5);
        }
        hexa_batch_input input = {.commands = commands, .command_count = COPIES * info.joint_count};
        require(hexa_batch_step(batch, 0.2, &input));
        hash_batch(&hash, batch);
    }
    hexa_batch_destroy(batch);
    hexa_terrain_destroy(terrain);
    return hash;
}

// Under a minute gravity, speeds are too small for normal floats, as they become at rest.
uint64_t resting_batch_scene(void) {
    hexa_batch_def def = hexa_batch_def_default();
    def.gravity = VEC(1e-37, 0, -1e-35);
    return run_unaided(make_batch(def, hexapod()), 1);
}

uint64_t tuning_scene(void) {
    hexa_model *model = hexapod();
    hexa_robot_def robot = hexa_robot_def_default();
    robot.model = model;
    hexa_tune_def def = hexa_tune_def_default();
    def.robot = &robot;
    def.evaluations = 16;
    def.variants = 1;
    def.seconds = 1;
    hexa_tune_result result;
    require(hexa_tune(&def, &result));
    uint64_t hash = 0;
    hash_vec3(&hash, VEC(result.best.score, result.best.speed, result.original.score));
    hexa_model_destroy(model);
    return hash;
}

uint64_t training_scene(void) {
    hexa_model *model = hexapod();
    hexa_task_def task;
    require(hexa_task_def_from_model(model, NULL, &task));
    task.episode_seconds = 0.5;
    hexa_train_def def = hexa_train_def_default();
    def.task = &task;
    def.rounds = 1;
    def.directions = 4;
    hexa_policy *policy;
    hexa_train_report report;
    require(hexa_train(&def, &policy, &report));
    uint64_t hash = 0;
    hash_vec3(&hash, VEC(report.before.reward, report.after.reward, report.after.tracking));
    hash_floats(&hash, policy->layers[0].weights, policy->layers[0].output_count);
    hexa_policy_destroy(policy);
    hexa_model_destroy(model);
    return hash;
}

// The best gaits of a search walk in a full world, with the robot's senses and reactions.
#include <hexa/world.h>

#include "base/check.h"
#include "base/scalar.h"
#include "legged/model.h"
#include "tune/search.h"

#define CANDIDATES 12
#define CONFIRM_SECONDS 20
#define LEAST_WALKS 8 // on real servos
#define MOST_WALKS 48
#define GAITS_A_WALK 40
#define KEPT_SHARE 0.98 // of the winner's score, with its reflexes on

// The robot as a batch would report it. A fault counts as a fall.
static hexa_status observe(hexa_world *world, hexa_robot_id robot, const hx_tuning *tuning,
                           hexa_copy_state *copy) {
    int joint_count = tuning->def->robot->model->info.joint_count;
    hexa_robot_state state;
    hexa_multibody_id multibody;
    hexa_servo_state servos[HEXA_MAX_LINKS];
    const hexa_watch *watch;
    hexa_watch_state watched;
    HX_TRY(hexa_robot_get_state(world, robot, &state));
    HX_TRY(hexa_robot_get_multibody(world, robot, &multibody));
    HX_TRY(hexa_multibody_get_servo_states(world, multibody, servos, joint_count));
    HX_TRY(hexa_robot_get_watch(world, robot, &watch));
    HX_TRY(hexa_watch_get_state(watch, &watched));
    *copy = (hexa_copy_state){.pose = state.pose,
                              .linear_velocity = state.linear_velocity,
                              .angular_velocity = state.angular_velocity};
    double angles[HEXA_MAX_LINKS];
    for (int j = 0; j < joint_count; j++) {
        copy->positive_work += servos[j].positive_work;
        copy->charge += servos[j].charge;
        angles[j] = servos[j].angle;
    }
    copy->stopped =
        state.fell || watched.fault_count > 0 || hx_legs_meet(&tuning->clearance, angles);
    return HEXA_OK;
}

static hexa_status walk_in(hexa_world *world, const hx_tuning *tuning, const hexa_robot_def *def,
                           hexa_gait_trial *trial) {
    hexa_robot_id robot;
    hexa_gait *gait;
    double command;
    HX_TRY(hx_robot_create_on_plane(world, *def, &robot));
    HX_TRY(hexa_robot_get_gait(world, robot, &gait));
    HX_TRY(hx_command_top_speed(gait, &command));
    hx_walk walk = hx_walk_begin(command, CONFIRM_SECONDS);
    while (walk.samples_taken < walk.sample_count) {
        hexa_copy_state state;
        HX_TRY(hexa_world_step(world, 1.0 / HX_TUNE_TICK_RATE));
        HX_TRY(observe(world, robot, tuning, &state));
        hx_walk_sample(&walk, tuning, &state);
    }
    *trial = walk.trial;
    return HEXA_OK;
}

// Walks alternate between ticking at a servo bus's rate and ticking at every substep. Each after
// the first has other servos, and their strength is scaled to stand for a change of mass too.
hexa_status hx_walk_in_world(const hx_tuning *tuning, const hexa_gait_def *gait, int number,
                             hexa_gait_trial *trial) {
    hexa_robot_def def = *tuning->def->robot;
    def.gait = gait;
    def.tick_rate = number % 2 ? HEXA_UNLIMITED : HX_TUNE_TICK_RATE;
    hexa_copy_def variant = hx_tuning_variant(tuning, HEXA_MAX_VARIANTS + number);
    hexa_actuator servo;
    if (def.actuator && number > 0) {
        servo = *def.actuator;
        servo.stall_torque *= variant.torque_scale / variant.mass_scale;
        def.actuator = &servo;
        def.actuator_seed = variant.actuator_seed;
    }
    hexa_world_def world_def = hexa_world_def_default();
    hexa_world *world;
    HX_TRY(hexa_world_create(&world_def, &world));
    hexa_status status = walk_in(world, tuning, &def, trial);
    hexa_world_destroy(world);
    return status;
}

// One set of real servos in twenty walks much worse than the rest, so it takes many walks to find
// the worst case.
static int count_walks(const hexa_tune_def *def) {
    int afforded = def->evaluations / GAITS_A_WALK;
    return def->robot->actuator ? (int)hx_clamp(afforded, LEAST_WALKS, MOST_WALKS) : 2;
}

hexa_status hx_confirm(const hx_tuning *tuning, const hexa_gait_def *gait, double needed,
                       hexa_gait_trial *trial) {
    int walks = count_walks(tuning->def);
    HX_TRY(hx_walk_in_world(tuning, gait, 0, trial));
    for (int number = 1; number < walks && trial->score > needed; number++) {
        hexa_gait_trial next;
        HX_TRY(hx_walk_in_world(tuning, gait, number, &next));
        *trial = next.score < trial->score ? next : *trial;
    }
    return HEXA_OK;
}

static hexa_status replace_if_better(const hx_tuning *tuning, const hexa_gait_def *gait,
                                     double needed, hexa_tune_result *result) {
    hexa_gait_trial trial;
    HX_TRY(hx_confirm(tuning, gait, needed, &trial));
    bool for_speed = tuning->def->objectives == HEXA_OBJECTIVE_SPEED;
    if (trial.score > needed && (!for_speed || trial.speed > result->original.speed)) {
        result->gait = *gait;
        result->best = trial;
    }
    return HEXA_OK;
}

static hexa_status consider(const hx_tuning *tuning, const hx_member *candidate,
                            hexa_tune_result *result) {
    hexa_gait_def gait;
    if (candidate->score <= result->best.score ||
        !hx_gait_at(tuning->def->robot->model, &tuning->start, &candidate->point, &gait)) {
        return HEXA_OK;
    }
    return replace_if_better(tuning, &gait, result->best.score, result);
}

// The search uses no senses, like most hobby robots. The winner gets its reflexes back if they cost
// it little.
static hexa_status restore_reflexes(const hx_tuning *tuning, hexa_tune_result *result) {
    if (result->gait.reflexes.enabled || !tuning->start.reflexes.enabled) {
        return HEXA_OK;
    }
    hexa_gait_def gait = result->gait;
    gait.reflexes.enabled = true;
    return replace_if_better(tuning, &gait, KEPT_SHARE * result->best.score, result);
}

// The top members may all share one weakness. So the candidates are spread over the better half of
// the population, and the best of earlier generations are tried too.
hexa_status hx_confirm_best(const hx_tuning *tuning, const hx_population *all,
                            hexa_tune_result *result) {
    for (int i = 0; i < CANDIDATES && i < all->size; i++) {
        int spread = all->size * i * i / (2 * CANDIDATES * CANDIDATES);
        HX_TRY(consider(tuning, &all->members[spread > i ? spread : i], result));
    }
    for (int i = HX_MILESTONES - 1; i >= 0; i--) {
        if (all->milestones[i].score < all->members[0].score) {
            HX_TRY(consider(tuning, &all->milestones[i], result));
        }
    }
    return restore_reflexes(tuning, result);
}

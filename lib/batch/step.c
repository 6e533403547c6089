// Stepping a batch. One job takes one group through the whole step, while its data is in cache.
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "batch/batch.h"

#define SHORTEST_STEP 1e-6 // s
#define CACHED_COPIES 1000 // more do not stay in cache from one step to the next

static void take_commands(const hx_batch_step *step, int copy) {
    hexa_batch *batch = step->batch;
    size_t joints = (size_t)batch->info.joint_count;
    const double *given = step->input.commands + (size_t)copy * joints;
    if (batch->gaits) {
        memcpy(batch->commands + (size_t)copy * joints, given, joints * sizeof *given);
    } else {
        hx_queue_send(batch, copy, given);
    }
}

static hexa_gait_senses sense(const hx_batch_step *step, const hx_copy_group *group, int lane,
                              hexa_quat rotation) {
    const hexa_batch *batch = step->batch;
    hexa_gait_senses senses = {.has_contacts = true};
    hx_sense_attitude(&senses, rotation, step->up);
    double threshold = batch->scene.touch_force;
    for (int leg = 0; leg < batch->info.leg_count; leg++) {
        hexa_vec3 force = batch->engine->read_force(group, lane, batch->scene.plan.feet[leg].link);
        senses.contacts[leg] = hexa_vec3_dot(force, force) > threshold * threshold;
    }
    return senses;
}

static hexa_status tick_gait(const hx_batch_step *step, hx_copy_group *group, int copy, int lane) {
    hexa_batch *batch = step->batch;
    hexa_copy_state state;
    batch->engine->read_state(group, lane, &state);
    if (state.stopped) {
        return HEXA_OK;
    }
    hexa_gait *gait = hx_batch_gait(batch, copy);
    double *commands = batch->commands + (size_t)copy * (size_t)batch->info.joint_count;
    hexa_gait_senses senses =
        batch->senses ? sense(step, group, lane, state.pose.rotation) : (hexa_gait_senses){0};
    HX_TRY(hexa_gait_step(gait, hx_min(step->tick, 1), &senses));
    HX_TRY(hexa_gait_get_angles(gait, commands, batch->scene.leg_joint_count));
    hx_follow_mimics(&batch->scene, commands);
    hx_queue_send(batch, copy, commands);
    return HEXA_OK;
}

// Returns null if there are none.
static const hx_copy_push *gather_pushes(const hexa_batch_input *input, int first, int count,
                                         hx_copy_push pushes[HX_MAX_LANES]) {
    if (!input->forces && !input->torques) {
        return NULL;
    }
    hexa_vec3 none = {0, 0, 0};
    for (int lane = 0; lane < HX_MAX_LANES; lane++) {
        pushes[lane].force = input->forces && lane < count ? input->forces[first + lane] : none;
        pushes[lane].torque = input->torques && lane < count ? input->torques[first + lane] : none;
    }
    return pushes;
}

// A group in which any copy has latency takes a tick one substep at a time.
static hexa_status advance(const hx_batch_step *step, int thread, int index,
                           const hx_copy_push *pushes) {
    hexa_batch *batch = step->batch;
    int first = index * batch->info.lanes;
    int end = first + hx_batch_group_size(batch, index);
    double substep = step->tick / step->substep_count;
    bool fetches =
        batch->group_count * batch->info.lanes > CACHED_COPIES && index + 1 < batch->group_count;
    const hx_copy_group *next = fetches ? batch->groups[index + 1] : NULL;
    bool late = false;
    for (int copy = first; copy < end; copy++) {
        late = late || batch->latencies[copy] > 0;
    }
    int at_once = late ? 1 : step->substep_count;
    for (int done = 0; done < step->substep_count; done += at_once) {
        for (int copy = first; late && copy < end; copy++) {
            hx_queue_deliver(batch, copy, substep);
        }
        HX_TRY(batch->engine->step(batch->workers[thread], batch->groups[index], pushes, substep,
                                   at_once, next));
    }
    return HEXA_OK;
}

hexa_status hx_batch_step_group(const hx_batch_step *step, int thread, int index) {
    hexa_batch *batch = step->batch;
    hx_copy_group *group = batch->groups[index];
    int first = index * batch->info.lanes;
    int count = hx_batch_group_size(batch, index);
    for (int lane = 0; step->input.commands && lane < count; lane++) {
        take_commands(step, first + lane);
    }
    hx_copy_push room[HX_MAX_LANES];
    const hx_copy_push *pushes = gather_pushes(&step->input, first, count, room);
    for (int tick = 0; tick < step->tick_count; tick++) {
        for (int lane = 0; batch->gaits && lane < count; lane++) {
            HX_TRY(tick_gait(step, group, first + lane, lane));
        }
        HX_TRY(advance(step, thread, index, pushes));
    }
    return HEXA_OK;
}

static hexa_status step_group(void *context, int thread, int index) {
    return hx_batch_step_group(context, thread, index);
}

static hexa_status check_value(const char *field, double value, int index) {
    return hx_at_index(hx_check(fabs(value) <= HEXA_MAX_FORCE, field,
                                "must be finite, and within HEXA_MAX_FORCE", value),
                       index);
}

// No other thread works meanwhile, so the usual case is a sum that the compiler can vectorise.
static hexa_status check_commands(const double *commands, int count) {
    double sums[8] = {0};
    int whole = count - count % HX_COUNT_OF(sums);
    for (int i = 0; i < whole; i += HX_COUNT_OF(sums)) {
        for (int k = 0; k < HX_COUNT_OF(sums); k++) {
            sums[k] += fabs(commands[i + k]);
        }
    }
    double total = 0;
    for (int k = 0; k < HX_COUNT_OF(sums); k++) {
        total += sums[k];
    }
    for (int i = total <= HEXA_MAX_FORCE ? whole : 0; i < count; i++) {
        HX_TRY(check_value("commands", commands[i], i));
    }
    return HEXA_OK;
}

static hexa_status check_pushes(const hexa_batch *batch, const char *field, const hexa_vec3 *pushes,
                                int count) {
    if (!pushes) {
        return HEXA_OK;
    }
    HX_TRY(hx_batch_check_count(batch, "push_count", count, 1));
    for (int i = 0; i < count; i++) {
        HX_TRY(check_value(field, hexa_vec3_length(pushes[i]), i));
    }
    return HEXA_OK;
}

static hexa_status check_input(const hexa_batch *batch, const hexa_batch_input *input) {
    if (input->commands) {
        HX_TRY(hx_batch_check_count(batch, "command_count", input->command_count,
                                    batch->info.joint_count));
        HX_TRY(check_commands(input->commands, input->command_count));
    }
    HX_TRY(check_pushes(batch, "forces", input->forces, input->push_count));
    return check_pushes(batch, "torques", input->torques, input->push_count);
}

// A step of no time only takes the commands.
hexa_status hx_batch_plan_step(hexa_batch *batch, double seconds, hx_batch_step *step) {
    hexa_vec3 gravity = batch->scene.plan.world.gravity;
    *step =
        (hx_batch_step){.batch = batch, .up = hexa_vec3_normalize(hexa_vec3_scale(gravity, -1))};
    HX_TRY(hx_check_non_negative("seconds", seconds));
    HX_TRY(hx_check(seconds == 0 || seconds >= SHORTEST_STEP, "seconds",
                    "must be 0 or at least 1e-6", seconds));
    double substep = batch->scene.plan.world.max_substep;
    double ticks = batch->gaits ? hx_parts_of(seconds, hx_max(1 / batch->tick_rate, substep)) : 1;
    double substeps = hx_parts_of(seconds / ticks, substep);
    if (!(ticks * substeps <= HEXA_MAX_SUBSTEPS)) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "seconds",
                             "needs more than HEXA_MAX_SUBSTEPS substeps", seconds);
    }
    step->tick = seconds / ticks;
    step->tick_count = seconds > 0 ? (int)ticks : 0;
    step->substep_count = (int)substeps;
    return HEXA_OK;
}

hexa_status hexa_batch_step(hexa_batch *batch, double seconds, const hexa_batch_input *input) {
    HX_REQUIRE(batch);
    hx_batch_step step;
    HX_TRY(hx_batch_plan_step(batch, seconds, &step));
    step.input = input ? *input : step.input;
    HX_TRY(check_input(batch, &step.input));
    return hx_thread_pool_run(batch->pool, batch->group_count, step_group, &step);
}

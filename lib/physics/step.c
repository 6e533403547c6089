// A step, and the stages of each of its substeps.
#include "base/check.h"
#include "physics/ode/guard.h"
#include "physics/world.h"

typedef struct step_plan {
    hexa_world *world;
    int substeps;
    double h;
} step_plan;

static void start_parts(hexa_world *world, bool last, double h) {
    for (int slot = 0; slot < hx_slot_count(world, HX_PART); slot++) {
        hx_part *part = (hx_part *)hx_object_at(world, HX_PART, slot);
        if (part && part->type->before_substep && part->type->last == last) {
            part->type->before_substep(part, h);
        }
    }
}

static void finish_parts(hexa_world *world, double h) {
    for (int slot = 0; slot < hx_slot_count(world, HX_PART); slot++) {
        hx_part *part = (hx_part *)hx_object_at(world, HX_PART, slot);
        if (part && part->type->after_substep) {
            part->type->after_substep(part, h);
        }
    }
}

static void finish_moves(hexa_world *world, double h) {
    for (int i = 0; i < world->awake.count; i++) {
        hx_body *root = world->awake.items[i];
        if (root->kind == HEXA_BODY_KINEMATIC) {
            root->state.contact_force = vec_zero();
            hx_motion motion = hx_body_motion(root, h);
            hx_body_advance(world, root, &motion);
            hx_body_move_shapes(world, root);
        }
        hx_body_clear_pushes(root);
        if (root->moved_in != world->step) {
            root->moved_in = world->step;
            HX_PUT(world->moved, root->object.id);
        }
    }
}

static void substep(hexa_world *world, double h) {
    world->pace = hx_pace_next(world->pace.recent, h, world->def.max_substep);
    start_parts(world, false, h);
    start_parts(world, true, h);
    hx_find_contacts(world);
    hx_form_islands(world);
    hx_solve_islands(world);
    if (world->failure != HEXA_OK) {
        return;
    }
    hx_contacts_feel(world);
    finish_moves(world, h);
    world->tally.time += h;
    world->tally.substeps++;
    hx_sleep_resting_islands(world, h);
    finish_parts(world, h);
    hx_disable_strays(world);
}

static void run_substeps(void *context) {
    const step_plan *plan = context;
    for (int i = 0; i < plan->substeps && plan->world->failure == HEXA_OK; i++) {
        substep(plan->world, plan->h);
    }
}

static void begin_step(hexa_world *world, double seconds) {
    world->step++;
    world->events.count = 0;
    world->moved.count = 0;
    for (int i = 0; i < world->awake.count; i++) {
        hx_body_begin_step(world->awake.items[i], seconds);
    }
}

static void end_step(hexa_world *world) {
    for (int i = 0; i < world->awake.count; i++) {
        hx_body_end_step(world, world->awake.items[i]);
    }
}

hexa_status hexa_world_step(hexa_world *world, double seconds) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_check_non_negative("seconds", seconds));
    HX_TRY(hx_check(seconds == 0 || seconds >= HEXA_MIN_STEP, "seconds",
                    "must be 0 or at least 1e-9", seconds));
    double substeps = hx_parts_of(seconds, world->def.max_substep);
    if (substeps > HEXA_MAX_SUBSTEPS) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "seconds",
                             "needs more than HEXA_MAX_SUBSTEPS substeps", seconds);
    }
    if (seconds == 0) {
        world->events.count = 0;
        world->moved.count = 0;
        return HEXA_OK;
    }
    step_plan plan = {world, (int)substeps, seconds / substeps};
    begin_step(world, seconds);
    if (!hx_ode_guard(run_substeps, &plan, &world->tally.solver_warnings)) {
        hx_island_diverge(world, HEXA_DIVERGENCE_ODE, world->solving);
        world->solving = NULL;
    }
    if (world->failure == HEXA_OK) {
        end_step(world);
    }
    return hx_world_check(world);
}

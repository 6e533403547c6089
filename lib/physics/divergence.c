#include "physics/divergence.h"

#include "base/check.h"
#include "physics/world.h"

// A body that is found beyond it, after a substep at any speed, is still within HEXA_MAX_POSITION.
#define FARTHEST_BOUND (HEXA_MAX_POSITION / 2)

void hx_world_diverge(hexa_world *world, hexa_divergence_cause cause, const hx_body *body) {
    if (world->failure == HEXA_OK) {
        world->failure = HEXA_ERROR_DIVERGED;
        world->divergence = (hexa_divergence){cause, hx_body_id(body), world->tally.time};
    }
}

// Of its fastest point, roughly. What is not a number counts as infinite.
static double top_speed(const hx_body *body) {
    double speed =
        hexa_vec3_length(body->state.linear) + body->reach * hexa_vec3_length(body->state.angular);
    return isnan(speed) ? HUGE_VAL : speed;
}

void hx_island_diverge(hexa_world *world, hexa_divergence_cause cause, const hx_island *island) {
    const hx_body *fastest = island->roots[0];
    for (int i = 0; i < island->root_count; i++) {
        hx_body_list members = hx_body_members(island->roots[i]);
        for (int k = 0; k < members.count; k++) {
            if (top_speed(members.items[k]) > top_speed(fastest)) {
                fastest = members.items[k];
            }
        }
    }
    hx_world_diverge(world, cause, fastest);
}

void hx_diverge_at(hexa_world *world, const hx_body *body, hexa_vec3 position) {
    bool finite = isfinite(position.x) && isfinite(position.y) && isfinite(position.z);
    hx_world_diverge(world, finite ? HEXA_DIVERGENCE_POSITION : HEXA_DIVERGENCE_MOTION, body);
}

hexa_status hx_fail_divergence(const hexa_divergence *divergence) {
    static const char *const reasons[] = {
        [HEXA_DIVERGENCE_POSITION] =
            "has diverged, passing HEXA_MAX_POSITION: restore the world and give it bounds",
        [HEXA_DIVERGENCE_MOTION] =
            "has diverged, with a motion that is not finite: restore the world or destroy it",
        [HEXA_DIVERGENCE_FORCE] =
            "has diverged, under a force that is not finite: restore the world or destroy it",
        [HEXA_DIVERGENCE_ENERGY] =
            "has diverged, gaining energy from nowhere: restore the world and shorten max_substep",
        [HEXA_DIVERGENCE_ODE] = "has diverged inside ODE: restore the world or destroy it"};
    return hx_at_index(hx_fail(HEXA_ERROR_DIVERGED, "body", reasons[divergence->cause]),
                       (long)divergence->body.id.slot);
}

hexa_status hexa_world_get_divergence(const hexa_world *world, hexa_divergence *divergence) {
    HX_REQUIRE(world);
    HX_REQUIRE(divergence);
    *divergence = world->failure == HEXA_ERROR_DIVERGED ? world->divergence : (hexa_divergence){0};
    return HEXA_OK;
}

static hexa_status check_bound(const char *field, double bound) {
    return hx_check(isinf(bound) || fabs(bound) <= FARTHEST_BOUND, field,
                    "must be within 5e6 m, or unlimited", bound);
}

hexa_status hx_check_world_bounds(const hexa_world_def *def) {
    for (int axis = 0; axis < 3; axis++) {
        double lower = hx_vec3_part(def->lower_bound, axis);
        double upper = hx_vec3_part(def->upper_bound, axis);
        HX_TRY(hx_at_index(check_bound("lower_bound", lower), axis));
        HX_TRY(hx_at_index(check_bound("upper_bound", upper), axis));
        HX_TRY(hx_at_index(
            hx_check(upper > lower, "upper_bound", "must be above lower_bound", upper), axis));
    }
    return HEXA_OK;
}

static bool is_within(const hexa_world_def *def, hexa_vec3 point) {
    return point.x >= def->lower_bound.x && point.x <= def->upper_bound.x &&
           point.y >= def->lower_bound.y && point.y <= def->upper_bound.y &&
           point.z >= def->lower_bound.z && point.z <= def->upper_bound.z;
}

static bool has_bounds(const hexa_world_def *def) {
    return !is_within(def, (hexa_vec3){HUGE_VAL, HUGE_VAL, HUGE_VAL}) ||
           !is_within(def, (hexa_vec3){-HUGE_VAL, -HUGE_VAL, -HUGE_VAL});
}

// Backward, since each stray leaves the list. Those that it wakes join at the end, and are looked
// at after the next substep.
void hx_disable_strays(hexa_world *world) {
    for (int i = has_bounds(&world->def) ? world->awake.count - 1 : -1; i >= 0; i--) {
        hx_body *root = world->awake.items[i];
        if (!root->anchored && !is_within(&world->def, root->state.center)) {
            hx_body_disable(world, root);
            hx_world_report(world, (hexa_event){.kind = HEXA_EVENT_OUT_OF_BOUNDS,
                                                .body_a = hx_body_id(root),
                                                .point = root->state.center});
        }
    }
}

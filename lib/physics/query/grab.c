// A grab: a spring on one point of a body, integrated implicitly so that any frequency is stable.
#include <hexa/query.h>

#include "base/check.h"
#include "base/maths.h"
#include "physics/multibody/multibody.h"
#include "physics/save/part_format.h"
#include "physics/world.h"

#define MAX_FREQUENCY 1e6

typedef struct body_grab {
    hx_part part;
    hx_body *body;
    hexa_vec3 hold; // in the body
    hexa_vec3 target;
    double max_force, rate, spin_damping;
} body_grab;

// A symmetric matrix: the impulse at the arm's end that gives it a unit velocity.
static hexa_inertia mass_at(const hx_body *body, hexa_vec3 arm) {
    hexa_inertia own = hx_inertia_invert(&body->mass.inertia);
    hexa_inertia inverse = hx_inertia_rotate(&own, &body->state.frame);
    hexa_vec3 response[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        hexa_vec3 spin = hx_inertia_apply(&inverse, hexa_vec3_cross(arm, response[i]));
        response[i] =
            hexa_vec3_add_scaled(hexa_vec3_cross(spin, arm), response[i], 1 / body->mass.mass);
    }
    return hx_inertia_invert(&(hexa_inertia){response[0].x, response[1].y, response[2].z,
                                             response[0].y, response[0].z, response[1].z});
}

static hexa_vec3 spring_force(const body_grab *grab, hexa_vec3 point, double h) {
    const hx_body *body = grab->body;
    double give = (1 + grab->rate * h) * (1 + grab->rate * h);
    double share = 1 - 1 / give; // of the point's velocity that one substep takes away
    hexa_vec3 pull =
        hexa_vec3_scale(hexa_vec3_sub(grab->target, point), grab->rate * grab->rate / give);
    pull = hexa_vec3_add_scaled(pull, hx_body_velocity_at(body, point), -share / h);
    // A link pulls for its whole multibody, as far as is stable were its joints limp.
    double boost = body->multibody ? hx_min(body->multibody->mass / body->mass.mass, 1 / share) : 1;
    hexa_inertia mass = mass_at(body, hexa_vec3_sub(point, body->state.center));
    hexa_vec3 force = hexa_vec3_scale(hx_inertia_apply(&mass, pull), boost);
    hx_cap_speed(&force, grab->max_force);
    return force;
}

// A swing about the held point has more inertia than a spin, and the torque must calm that too.
static double calming_rate(const body_grab *grab) {
    const hexa_mass *mass = &grab->body->mass;
    hexa_vec3 arm = hexa_vec3_sub(grab->hold, mass->center);
    double mean_moment = (mass->inertia.xx + mass->inertia.yy + mass->inertia.zz) / 3;
    return grab->spin_damping * (1 + mass->mass * hexa_vec3_dot(arm, arm) / mean_moment);
}

static void pull(hx_part *part, double h) {
    const body_grab *grab = (body_grab *)part;
    const hx_body_state *state = &grab->body->state;
    hexa_vec3 point = hx_frame_apply(&state->frame, grab->hold);
    hexa_vec3 force = spring_force(grab, point, h);
    hexa_vec3 momentum = hx_inertia_apply(&grab->body->mass.inertia,
                                          hx_frame_unrotate(&state->frame, state->angular));
    hexa_vec3 torque = hexa_vec3_add_scaled(
        hexa_vec3_cross(hexa_vec3_sub(point, state->center), force),
        hx_frame_rotate(&state->frame, momentum), hx_expm1(-calming_rate(grab) * h) / h);
    hx_body_push(part->world, hx_body_id(grab->body), force, torque);
}

static void transfer(hx_part *part, hx_stream *stream) {
    HX_TRANSFER(stream, ((body_grab *)part)->target);
}

static const hx_part_class grab_class = {
    .name = "grab", .before_substep = pull, .transfer = transfer};

hexa_grab_def hexa_grab_def_default(void) {
    return (hexa_grab_def){
        .cookie = HX_COOKIE(hexa_grab_def), .max_force = 1000, .frequency = 5, .spin_damping = 5};
}

static hexa_status check_def(const hexa_grab_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_bounded("point", def->point, HEXA_MAX_POSITION));
    HX_TRY(hx_check_cap("max_force", def->max_force));
    HX_TRY(hx_check(def->frequency > 0 && def->frequency <= MAX_FREQUENCY, "frequency",
                    "must be above 0 and at most 1e6 Hz", def->frequency));
    return hx_check_non_negative("spin_damping", def->spin_damping);
}

hexa_status hexa_grab_create(hexa_world *world, const hexa_grab_def *def, hexa_grab_id *grab) {
    hx_body *body;
    hx_part *part;
    HX_TRY(check_def(def));
    HX_TRY(hx_body_edit(world, def->body, &body));
    if (!hx_body_is_dynamic(body)) {
        return hx_fail(HEXA_ERROR_STATE, "body", "is not dynamic, so cannot be dragged");
    }
    HX_REQUIRE(grab);
    HX_TRY(hx_part_create(world, &grab_class, sizeof(body_grab), &body->object, &part));
    part->object.user = def->user;
    *(body_grab *)part = (body_grab){*part,
                                     body,
                                     hx_frame_unapply(&body->state.frame, def->point),
                                     def->point,
                                     def->max_force,
                                     2 * HEXA_PI * def->frequency,
                                     def->spin_damping};
    *grab = (hexa_grab_id){part->object.id};
    return HEXA_OK;
}

hexa_status hexa_grab_set_target(hexa_world *world, hexa_grab_id grab, hexa_vec3 target) {
    hx_part *part;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_part_find(world, &grab_class, grab.id, &part));
    HX_TRY(hx_check_bounded("target", target, HEXA_MAX_POSITION));
    ((body_grab *)part)->target = target;
    return HEXA_OK;
}

hexa_status hexa_grab_get_user(const hexa_world *world, hexa_grab_id grab, void **user) {
    hx_part *part;
    HX_TRY(hx_part_find(world, &grab_class, grab.id, &part));
    return hx_object_get_user(world, HX_PART, grab.id, user);
}

hexa_status hexa_grab_set_user(hexa_world *world, hexa_grab_id grab, void *user) {
    hx_part *part;
    HX_TRY(hx_part_find(world, &grab_class, grab.id, &part));
    return hx_object_set_user(world, HX_PART, grab.id, user);
}

bool hexa_grab_exists(const hexa_world *world, hexa_grab_id grab) {
    return hx_part_class_of(world, grab.id) == &grab_class;
}

hexa_status hexa_grab_destroy(hexa_world *world, hexa_grab_id grab) {
    hx_part *part;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_part_find(world, &grab_class, grab.id, &part));
    hx_part_destroy(part);
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    body_grab *grab = (body_grab *)part;
    grab->body = (hx_body *)part->host;
    HX_KEEP(archive, 1, HX_FAR, HX_XYZ(grab->hold), HX_XYZ(grab->target), &grab->rate);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &grab->max_force, &grab->spin_damping);
    HX_TRY(hx_check_positive("frequency", grab->rate));
    HX_TRY(hx_check_cap("max_force", grab->max_force));
    return hx_check_non_negative("spin_damping", grab->spin_damping);
}

const hx_part_format hx_grab_format = {
    .type = &grab_class, .hosts = HX_ON(HX_BODY), .size = sizeof(body_grab), .keep = keep};

// The defaults of a multibody's defs, and their checks.
#include "base/check.h"
#include "physics/multibody/multibody.h"

#define MOST_RATIO 1e6

hexa_link_def hexa_link_def_default(void) {
    return (hexa_link_def){
        .cookie = HX_COOKIE(hexa_link_def),
        .pose = hexa_pose_identity(),
        .axis = {0, 0, 1},
        .mass = hexa_body_def_default().mass,
        .servo = {.kp = 20,
                  .kd = 0.3,
                  .max_torque = HEXA_UNLIMITED,
                  .max_speed = HEXA_UNLIMITED,
                  .lower = -HEXA_UNLIMITED,
                  .upper = HEXA_UNLIMITED},
        .coupling = {.ratio = 1},
    };
}

hexa_multibody_def hexa_multibody_def_default(void) {
    return (hexa_multibody_def){
        .cookie = HX_COOKIE(hexa_multibody_def), .pose = hexa_pose_identity(), .can_sleep = true};
}

static hexa_status check_strength(const char *field, double value) {
    return hx_check(value >= 0 && value <= HEXA_MAX_FORCE, field, "must be from 0 to 1e15", value);
}

hexa_status hx_check_servo(const hexa_servo *servo) {
    HX_TRY(check_strength("servo.kp", servo->kp));
    HX_TRY(check_strength("servo.kd", servo->kd));
    HX_TRY(hx_check_cap("servo.max_torque", servo->max_torque));
    HX_TRY(hx_check_cap("servo.max_speed", servo->max_speed));
    HX_TRY(hx_check_interval("servo.lower", servo->lower, servo->upper));
    HX_TRY(check_strength("servo.damping", servo->damping));
    return check_strength("servo.friction", servo->friction);
}

static hexa_status check_joint(const hexa_link_def *link, int index) {
    HX_TRY(hx_check(link->parent >= 0 && link->parent < index, "parent", "must be an earlier link",
                    link->parent));
    HX_TRY(hx_check_bounded("pose", link->pose.position, HEXA_MAX_SIZE));
    HX_TRY(hx_check_quat("pose", link->pose.rotation));
    HX_TRY(hx_check_direction("axis", link->axis));
    HX_TRY(hx_check_index("joint", link->joint, HEXA_LINK_SLIDER + 1));
    HX_TRY(hx_check(link->rotor_inertia >= 0 && link->rotor_inertia <= HEXA_MAX_MASS,
                    "rotor_inertia", "must be from 0 to 1e12", link->rotor_inertia));
    HX_TRY(hx_check_servo(&link->servo));
    HX_TRY(link->actuator ? hx_check_actuator(link->actuator) : HEXA_OK);
    return hx_check(fabs(link->angle) <= HX_MAX_ANGLE, "angle", "must be finite and within 1e9",
                    link->angle);
}

static hexa_status check_link(const hexa_link_def *links, int index) {
    const hexa_link_def *link = &links[index];
    HX_REQUIRE_DEF(link);
    HX_TRY(index > 0 ? check_joint(link, index) : HEXA_OK);
    HX_TRY(hx_check_mass(&link->mass));
    HX_TRY(hx_check(link->shape_count >= 0 && link->shape_count <= HEXA_MAX_OBJECTS, "shape_count",
                    "must be from 0 to HEXA_MAX_OBJECTS", link->shape_count));
    if (link->shape_count > 0 && !link->shapes) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "shapes", "must not be null unless shape_count is 0");
    }
    for (int i = 0; i < link->shape_count; i++) {
        HX_TRY(hx_check_shape_def(&link->shapes[i], HEXA_BODY_DYNAMIC));
    }
    return HEXA_OK;
}

static hexa_status check_coupling(const hexa_multibody_def *def, int index) {
    const hexa_link_coupling *coupling = &def->links[index].coupling;
    int leader = coupling->leader;
    if (leader == 0) {
        return HEXA_OK;
    }
    HX_TRY(hx_check(leader > 0 && leader < def->link_count && leader != index, "coupling.leader",
                    "must be another link, or 0", leader));
    HX_TRY(hx_check(def->links[leader].coupling.leader == 0, "coupling.leader",
                    "must not follow a joint itself", leader));
    HX_TRY(hx_check(fabs(coupling->ratio) <= MOST_RATIO, "coupling.ratio",
                    "must be finite and within 1e6", coupling->ratio));
    HX_TRY(hx_check(fabs(coupling->offset) <= HX_MAX_ANGLE, "coupling.offset",
                    "must be finite and within 1e9", coupling->offset));
    return def->solver == HEXA_SOLVER_ODE
               ? hx_fail(HEXA_ERROR_UNSUPPORTED, "coupling", "needs HEXA_SOLVER_AUTO: ODE has none")
               : HEXA_OK;
}

hexa_status hx_check_multibody_def(const hexa_multibody_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check(def->link_count >= 1, "link_count", "must be at least 1", def->link_count));
    if (def->link_count > HEXA_MAX_LINKS) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "link_count", "is over HEXA_MAX_LINKS",
                             def->link_count);
    }
    const hexa_link_def *links = def->links;
    HX_REQUIRE(links);
    for (int i = 0; i < def->link_count; i++) {
        HX_TRY(hx_at_index(check_link(links, i), i));
    }
    for (int i = 1; i < def->link_count; i++) {
        HX_TRY(hx_at_index(check_coupling(def, i), i));
    }
    HX_TRY(hx_check_appearance(def->appearance, def->link_count));
    HX_TRY(hx_check_index("solver", def->solver, HEXA_SOLVER_ODE + 1));
    return hx_check_placement("pose", def->pose);
}

// The calls that make and change a plain joint.
#include "physics/joint/plain.h"

#include <hexa/world.h>

#include "base/check.h"

hexa_joint_def hexa_joint_def_default(void) {
    return (hexa_joint_def){.cookie = HX_COOKIE(hexa_joint_def),
                            .kind = HEXA_JOINT_BALL,
                            .base = hx_joint_base_default(),
                            .lower = -HEXA_UNLIMITED,
                            .upper = HEXA_UNLIMITED};
}

hexa_joint_def hexa_joint_def_make(hexa_joint_kind kind, hexa_body_id a, hexa_body_id b,
                                   hexa_vec3 anchor, hexa_vec3 axis) {
    hexa_joint_def def = hexa_joint_def_default();
    def.kind = kind;
    def.base = hx_joint_base_at(a, b, anchor, axis);
    return def;
}

static hexa_status check_force(double force) {
    return hx_check(fabs(force) <= HEXA_MAX_FORCE, "force", "must be within HEXA_MAX_FORCE", force);
}

static hexa_status check_no_axis_settings(const hexa_joint_def *def) {
    const char *reason = "needs a hinge or a slider";
    HX_TRY(hx_check(def->lower == -HEXA_UNLIMITED, "lower", reason, def->lower));
    HX_TRY(hx_check(def->upper == HEXA_UNLIMITED, "upper", reason, def->upper));
    HX_TRY(hx_check(def->motor_max_force == 0, "motor_max_force", reason, def->motor_max_force));
    return hx_check(def->force == 0, "force", reason, def->force);
}

static hexa_status check_def(const hexa_joint_def *def) {
    static const char *const stop[] = {"stop.spring", "stop.damper", "stop.bounce"};
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check((unsigned)def->kind < HEXA_JOINT_D6, "kind",
                    "must be ball, hinge, slider or fixed", def->kind));
    HX_TRY(hx_check_joint_base(&def->base));
    HX_TRY(hx_check_joint_range(def->lower, def->upper));
    HX_TRY(hx_check_joint_stop(stop, &def->stop));
    HX_TRY(hx_check_joint_gain("damping", def->damping));
    HX_TRY(hx_check_joint_gain("friction", def->friction));
    HX_TRY(hx_check_joint_velocity("motor_velocity", def->motor_velocity));
    HX_TRY(hx_check_cap("motor_max_force", def->motor_max_force));
    HX_TRY(check_force(def->force));
    HX_TRY(hx_check_joint_gain("brake", def->brake));
    return hx_joint_kind_has_axis(def->kind) ? HEXA_OK : check_no_axis_settings(def);
}

static void adopt(hx_plain *plain, const hexa_joint_def *def) {
    hx_joint_set_base(&plain->joint, &def->base);
    plain->def = *def;
    plain->def.base = (hexa_joint_base){0};
    if (def->kind == HEXA_JOINT_HINGE) {
        hx_joint_count_within(&plain->joint, 0, def->lower, def->upper);
    }
}

hexa_status hexa_joint_create(hexa_world *world, const hexa_joint_def *def, hexa_joint_id *joint) {
    HX_TRY(hx_world_check(world));
    HX_TRY(check_def(def));
    hx_joint *made;
    HX_TRY(hx_joint_create(world, &hx_plain_class, sizeof(hx_plain), &def->base, &made));
    made->kind = def->kind;
    adopt((hx_plain *)made, def);
    if (joint) {
        joint->id = made->constraint.object.id;
    }
    return HEXA_OK;
}

static hexa_status find_plain(const hexa_world *world, hexa_joint_id id, hx_plain **plain) {
    hx_joint *joint;
    HX_TRY(hx_joint_find(world, id, &joint));
    if (joint->kind == HEXA_JOINT_D6) {
        return hx_fail(HEXA_ERROR_STATE, "joint", "is a 6-DoF joint, which has calls of its own");
    }
    *plain = (hx_plain *)joint;
    return HEXA_OK;
}

static hexa_status edit_axis(hexa_world *world, hexa_joint_id id, hx_plain **plain) {
    HX_TRY(hx_world_check(world));
    HX_TRY(find_plain(world, id, plain));
    if (!hx_joint_kind_has_axis((*plain)->joint.kind)) {
        return hx_fail(HEXA_ERROR_STATE, "joint", "must be a hinge or a slider");
    }
    return HEXA_OK;
}

hexa_status hexa_joint_get_def(const hexa_world *world, hexa_joint_id joint, hexa_joint_def *def) {
    hx_plain *plain;
    HX_TRY(find_plain(world, joint, &plain));
    HX_REQUIRE(def);
    *def = plain->def;
    def->base = hx_joint_get_base(&plain->joint);
    return HEXA_OK;
}

hexa_status hexa_joint_set_def(hexa_world *world, hexa_joint_id joint, const hexa_joint_def *def) {
    hx_plain *plain;
    HX_TRY(hx_world_check(world));
    HX_TRY(find_plain(world, joint, &plain));
    HX_TRY(check_def(def));
    HX_TRY(hx_check(def->kind == plain->joint.kind, "kind", "cannot change", def->kind));
    HX_TRY(hx_check_same_bodies(&plain->joint, &def->base));
    adopt(plain, def);
    hx_constraint_disturb(&plain->joint.constraint);
    return HEXA_OK;
}

hexa_status hexa_joint_set_motor(hexa_world *world, hexa_joint_id joint, double velocity,
                                 double max_force) {
    hx_plain *plain;
    HX_TRY(edit_axis(world, joint, &plain));
    HX_TRY(hx_check_joint_velocity("velocity", velocity));
    HX_TRY(hx_check_cap("max_force", max_force));
    hx_joint_change(&plain->joint, &plain->def.motor_velocity, velocity);
    hx_joint_change(&plain->joint, &plain->def.motor_max_force, max_force);
    return HEXA_OK;
}

hexa_status hexa_joint_set_force(hexa_world *world, hexa_joint_id joint, double force) {
    hx_plain *plain;
    HX_TRY(edit_axis(world, joint, &plain));
    HX_TRY(check_force(force));
    hx_joint_change(&plain->joint, &plain->def.force, force);
    return HEXA_OK;
}

hexa_status hexa_joint_set_brake(hexa_world *world, hexa_joint_id joint, double brake) {
    hx_plain *plain;
    HX_TRY(edit_axis(world, joint, &plain));
    HX_TRY(hx_check_joint_gain("brake", brake));
    hx_joint_change(&plain->joint, &plain->def.brake, brake);
    return HEXA_OK;
}

// The defaults of the def that loading takes, and its checks.
#include "base/check.h"
#include "gait/def.h"
#include "model/draft.h"

hexa_urdf_def hexa_urdf_def_default(void) {
    return (hexa_urdf_def){.cookie = HX_COOKIE(hexa_urdf_def), .friction = 1};
}

hexa_load_def hexa_load_def_default(void) {
    hexa_load_def def = hexa_urdf_def_default();
    def.visuals = true;
    return def;
}

static hexa_status check_list(const char *field, const void *items, int count) {
    return hx_check(count == 0 || (count > 0 && items), field,
                    "must be an array with a count from 0", count);
}

static hexa_status check_foot(const hexa_foot_override *foot) {
    HX_REQUIRE(foot->link);
    if (foot->placed) {
        HX_TRY(hx_check_vec3("foot.center", foot->center));
        HX_TRY(hx_check_positive("foot.radius", foot->radius));
    }
    return HEXA_OK;
}

static hexa_status check_overrides(const hexa_urdf_def *def) {
    HX_TRY(check_list("masses", def->masses, def->mass_count));
    HX_TRY(check_list("servos", def->servos, def->servo_count));
    HX_TRY(check_list("feet", def->feet, def->foot_count));
    HX_TRY(hx_check(def->foot_count == 0 || hx_is_leg_count(def->foot_count), "feet",
                    "must name all four, six or eight feet", def->foot_count));
    for (int i = 0; i < def->foot_count; i++) {
        HX_TRY(hx_at_index(check_foot(&def->feet[i]), i));
    }
    return HEXA_OK;
}

static hexa_status check_argument(const hexa_xacro_argument *argument) {
    HX_REQUIRE(argument->name);
    HX_REQUIRE(argument->value);
    return HEXA_OK;
}

static hexa_status check_arguments(const hexa_load_def *def) {
    HX_TRY(check_list("arguments", def->arguments, def->argument_count));
    for (int i = 0; i < def->argument_count; i++) {
        HX_TRY(hx_at_index(check_argument(&def->arguments[i]), i));
    }
    return HEXA_OK;
}

hexa_status hx_check_load_def(const hexa_load_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("forward", def->forward, HEXA_FORWARD_MINUS_Y + 1));
    HX_TRY(hx_check_index("inertia", def->inertia, HEXA_INERTIA_SHAPES + 1));
    HX_TRY(hx_check_non_negative("stance_reach", def->stance_reach));
    HX_TRY(hx_check_non_negative("stance_height", def->stance_height));
    HX_TRY(hx_check(def->friction >= 0 && def->friction <= 1000, "friction",
                    "must be from 0 to 1000", def->friction));
    HX_TRY(hx_check_index("base", def->base, HEXA_BASE_FIXED + 1));
    HX_TRY(hx_check(!def->mass_given || (def->mass >= 1e-6 && def->mass <= HX_MAX_ROBOT_MASS),
                    "mass", "must be from 1e-6 to 1e6 kg", def->mass));
    HX_TRY(check_arguments(def));
    return check_overrides(def);
}

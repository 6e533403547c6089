#include "robot/mend/mend.h"

#include <stdlib.h>
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "robot/stance.h"

hexa_urdf_def hexa_urdf_def_default(void) {
    return (hexa_urdf_def){.cookie = HX_COOKIE(hexa_urdf_def), .friction = 1};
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
    HX_TRY(hx_check(def->foot_count == 0 || def->foot_count == 6 || def->foot_count == 8, "feet",
                    "must name all six or eight feet", def->foot_count));
    for (int i = 0; i < def->foot_count; i++) {
        HX_TRY(hx_at_index(check_foot(&def->feet[i]), i));
    }
    return HEXA_OK;
}

hexa_status hx_check_urdf_def(const hexa_urdf_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("forward", def->forward, HEXA_FORWARD_MINUS_Y + 1));
    HX_TRY(hx_check_index("inertia", def->inertia, HEXA_INERTIA_SHAPES + 1));
    HX_TRY(hx_check_non_negative("stance_reach", def->stance_reach));
    HX_TRY(hx_check_non_negative("stance_height", def->stance_height));
    HX_TRY(hx_check(def->friction >= 0 && def->friction <= 1000, "friction",
                    "must be from 0 to 1000", def->friction));
    return check_overrides(def);
}

hexa_status hx_mend_fail(const hx_mending *mending, const char *field, hx_label subject,
                         const char *reason) {
    return hx_in_file(hx_with_name(hx_fail(HEXA_ERROR_FORMAT, field, reason), subject.name),
                      mending->draft->file, subject.line);
}

hexa_status hx_find_node(const hx_mending *mending, const char *field, const char *name,
                         int *node) {
    for (int i = 0; name && i < mending->node_count; i++) {
        if (strcmp(mending->nodes[i].link->name, name) == 0) {
            *node = i;
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, field, "names no link of the file"), name);
}

hexa_status hx_mend_stance(hx_mending *mending) {
    const hexa_urdf_def *def = mending->def;
    if (mending->draft->was_saved && !def->stance_given && hx_model_stands(mending->model)) {
        mending->model->info.stance_reach = mending->draft->stance_reach;
        mending->model->info.stance_height = mending->draft->stance_height;
        return HEXA_OK;
    }
    hx_stance_wish wish = {def->stance_given, def->stance_reach, def->stance_height, false};
    return hx_model_stand(mending->model, wish);
}

// The gait blames its pattern for a robot that cannot balance, but the caller gave only a file.
static hexa_status finish(const hx_mending *mending) {
    hexa_status status = hx_model_finish(mending->model);
    if (status == HEXA_ERROR_ARGUMENT && strcmp(hexa_error_last()->field, "pattern") == 0) {
        return hx_mend_fail(mending, "the robot", hx_robot_label(mending),
                            "would tip over: its centre of mass is outside a tripod of its feet");
    }
    return status;
}

static hexa_status run_stages(hx_mending *mending) {
    static hexa_status (*const stages[])(hx_mending *) = {
        hx_mend_tree,   hx_mend_units,  hx_mend_assembly, hx_mend_legs,
        hx_mend_facing, hx_mend_links,  hx_mend_shapes,   hx_mend_masses,
        hx_mend_servos, hx_mend_stance, hx_mend_ranges,   hx_mend_feet,
    };
    hexa_model *model = mending->model;
    HX_TRY(hx_arena_copy_text(&model->arena, mending->draft->name, &model->info.name));
    for (int i = 0; i < HX_COUNT_OF(stages); i++) {
        HX_TRY(stages[i](mending));
    }
    return finish(mending);
}

static hexa_status build(hexa_model *model, const void *context) {
    hx_mending mending = *(const hx_mending *)context;
    mending.model = model;
    hexa_status status = run_stages(&mending);
    hx_arena_free(&mending.scratch);
    free(mending.cloud.items);
    if (status != HEXA_OK && hexa_error_last()->line == 0) {
        hx_error_set_place(mending.draft->file, mending.draft->line);
    }
    return status;
}

hexa_status hx_model_from_draft(hx_draft *draft, const hexa_urdf_def *def, hexa_model **model) {
    const hx_mending start = {.draft = draft, .def = def};
    return hx_model_make(build, &start, model);
}

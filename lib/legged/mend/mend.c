#include "legged/mend/mend.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/mend/stages.h"
#include "legged/stance.h"

// In the frame of the link that a node is part of.
static void bound_pivot(const hx_draft_node *node, hexa_vec3 pivot, hx_bounds *joint_bounds) {
    hx_bounds_add(&joint_bounds[node->body],
                  hexa_pose_apply(node->in_body, hexa_pose_unapply(node->pose, pivot)));
}

// The torso reaches to every hip, and each link of a leg from its own joint to the next.
static hexa_status mend_masses(hx_legged_mending *robot) {
    const hx_draft_node *nodes = robot->mending->nodes;
    hx_bounds joint_bounds[HEXA_MAX_LINKS];
    for (int body = 0; body < HEXA_MAX_LINKS; body++) {
        joint_bounds[body] = hx_bounds_empty();
    }
    for (int i = 0; i < robot->leg_count; i++) {
        const hx_leg_candidate *leg = &robot->legs[i];
        hx_leg_layout layout = hx_leg_lay_out(&leg->def, NULL);
        bound_pivot(&nodes[0], layout.pivots[0], joint_bounds);
        for (int j = 0; j < leg->def.joint_count; j++) {
            bound_pivot(&nodes[leg->nodes[j]], layout.pivots[j], joint_bounds);
            bound_pivot(&nodes[leg->nodes[j]], layout.pivots[j + 1], joint_bounds);
        }
    }
    HX_TRY(hx_mend_masses(robot->mending, joint_bounds));
    hx_model_measure(robot->model);
    return HEXA_OK;
}

// A kp that keeps the servos' sag small beside a step. A small robot's steps are short for its
// legs, so it needs more.
static double usual_stiffness(const hexa_model_info *info) {
    double smallness = hx_max(sqrt(HX_REFERENCE_LENGTH / info->leg_length), 1);
    return 10 * smallness * info->mass * HX_GRAVITY * info->leg_length;
}

static hexa_status mend_stance(const hx_mending *mending, hexa_model *model) {
    const hexa_urdf_def *def = mending->def;
    if (mending->draft->was_saved && !def->stance_given && hx_model_stands(model)) {
        model->info.stance_reach = mending->draft->stance_reach;
        model->info.stance_height = mending->draft->stance_height;
        return HEXA_OK;
    }
    hx_stance_wish wish = {def->stance_given, def->stance_reach, def->stance_height, false};
    return hx_model_stand(model, wish);
}

// The gait couples joints within a leg, as long as two stay free.
static void couple_leg(hx_mending *mending, const hexa_model_leg *leg) {
    int freedoms = leg->joint_count;
    for (int joint = leg->first_joint; joint < leg->first_joint + leg->joint_count; joint++) {
        if (!hx_stated_joint(mending, joint)->mimics) {
            continue;
        }
        if (freedoms > HEXA_MIN_LEG_JOINTS &&
            hx_mend_coupling_within(mending, joint, leg->first_joint, leg->joint_count)) {
            freedoms--;
        } else {
            hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE,
                    mending->mechanism->joint_labels[joint],
                    "mimic joint of a leg driven on its own");
        }
    }
}

static void mend_mimics_and_ranges(hx_mending *mending, hexa_model *model) {
    for (int joint = 0; joint < model->info.joint_count; joint++) {
        if (joint >= model->info.leg_joint_count) {
            hx_mend_mimic(mending, joint);
        }
        hx_mend_range(mending, joint);
    }
}

// The gait's error for a robot that cannot balance names `pattern`. The caller gave only a file, so
// the error is reworded.
static hexa_status finish(const hx_mending *mending, hexa_model *model) {
    hexa_status status = hx_model_finish(model);
    if (status == HEXA_ERROR_ARGUMENT && strcmp(hexa_error_last()->field, "pattern") == 0) {
        return hx_fail_at("the robot", hx_robot_label(mending->draft),
                          "would tip over: its centre of mass is outside a tripod of its feet");
    }
    return status;
}

static hexa_status run_stages(hx_mending *mending, void *context) {
    hexa_model *model = context;
    hx_legged_mending robot = {.mending = mending, .model = model};
    HX_TRY(
        hx_arena_copy_text(&model->mechanism.arena, mending->draft->label.name, &model->info.name));
    HX_TRY(hx_mend_tree(mending));
    HX_TRY(hx_mend_units(mending));
    HX_TRY(hx_mend_assembly(mending));
    HX_TRY(hx_mend_legs(&robot));
    hx_mend_facing(&robot);
    HX_TRY(hx_mend_legged_links(&robot));
    mending->length = model->info.leg_length;
    HX_TRY(hx_mend_legged_shapes(&robot));
    HX_TRY(mend_masses(&robot));
    HX_TRY(hx_mend_servos(mending, usual_stiffness(&model->info)));
    for (int leg = 0; leg < model->info.leg_count; leg++) {
        couple_leg(mending, &model->legs[leg]);
    }
    HX_TRY(mend_stance(mending, model));
    mend_mimics_and_ranges(mending, model);
    hx_mend_feet(&robot);
    HX_TRY(hx_mend_appearance(mending));
    return finish(mending, model);
}

typedef struct model_source {
    const hx_draft *draft;
    hexa_load_def def;
} model_source;

static hexa_status build(hexa_model *model, const void *context) {
    const model_source *source = context;
    hx_mending mending = {.def = &source->def, .mechanism = &model->mechanism};
    return hx_mend(&mending, source->draft, run_stages, model);
}

// The settings in a saved file apply wherever the caller has not overridden them.
static hexa_load_def with_saved(const hx_draft *draft, hexa_load_def def) {
    if (draft->faces_x && def.forward == HEXA_FORWARD_AUTO) {
        def.forward = HEXA_FORWARD_X;
    }
    if (draft->was_saved && def.friction == hexa_urdf_def_default().friction) {
        def.friction = draft->friction;
    }
    if (def.foot_count == 0) {
        def.feet = draft->feet;
        def.foot_count = draft->foot_count;
    }
    return def;
}

hexa_status hx_model_from_draft(const hx_draft *draft, const hexa_load_def *def,
                                hexa_model **model) {
    const model_source source = {draft, with_saved(draft, *def)};
    return hx_model_make(build, &source, model);
}

hexa_status hexa_model_from_mechanism(const hexa_mechanism *mechanism, const hexa_load_def *def,
                                      hexa_model **model) {
    HX_REQUIRE(mechanism);
    const hexa_load_def fallback = hexa_load_def_default();
    def = def ? def : &fallback;
    HX_TRY(hx_check_load_def(def));
    if (!mechanism->draft) {
        return hx_fail(HEXA_ERROR_STATE, "mechanism",
                       "is a model's own, or came from a robot file: use hexa_model_import()");
    }
    return hx_model_from_draft(mechanism->draft, def, model);
}

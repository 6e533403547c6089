// A model's life, and what can be asked of it.
#include "legged/model.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/scalar.h"

hexa_status hx_model_make(hexa_status (*build)(hexa_model *model, const void *context),
                          const void *context, hexa_model **model) {
    HX_REQUIRE(model);
    hexa_model *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->info.name = "robot";
    made->info.file_frame = hexa_pose_identity();
    hexa_status status = build(made, context);
    if (status == HEXA_OK && made->mechanism.notes_lost) {
        status = hx_fail_memory();
    }
    if (status != HEXA_OK) {
        hexa_model_destroy(made);
        return status;
    }
    made->info.note_count = made->mechanism.notes.count;
    made->mechanism.name = made->info.name;
    *model = made;
    return HEXA_OK;
}

void hexa_model_destroy(hexa_model *model) {
    if (model) {
        hx_mechanism_free(&model->mechanism);
        hx_free(model);
    }
}

hexa_status hexa_model_get_info(const hexa_model *model, hexa_model_info *info) {
    HX_REQUIRE(model);
    HX_REQUIRE(info);
    *info = model->info;
    return HEXA_OK;
}

hexa_status hexa_model_get_multibody_def(const hexa_model *model, hexa_multibody_def *def) {
    HX_REQUIRE(model);
    return hexa_mechanism_get_multibody_def(&model->mechanism, def);
}

hexa_status hexa_model_get_mechanism(const hexa_model *model, const hexa_mechanism **mechanism) {
    HX_REQUIRE(model);
    HX_REQUIRE(mechanism);
    *mechanism = &model->mechanism;
    return HEXA_OK;
}

hexa_status hexa_model_get_gait_def(const hexa_model *model, hexa_gait_def *def) {
    HX_REQUIRE(model);
    HX_REQUIRE(def);
    *def = model->gait;
    return HEXA_OK;
}

hexa_status hexa_model_get_servo_map(const hexa_model *model, hexa_servo_map *map) {
    HX_REQUIRE(model);
    HX_REQUIRE(map);
    *map = model->servo_map;
    return HEXA_OK;
}

hexa_status hexa_model_get_leg(const hexa_model *model, int leg, hexa_model_leg *info) {
    HX_REQUIRE(model);
    HX_REQUIRE(info);
    HX_TRY(hx_check_index("leg", leg, model->info.leg_count));
    *info = model->legs[leg];
    return HEXA_OK;
}

hexa_status hexa_model_get_link_name(const hexa_model *model, int link, const char **name) {
    HX_REQUIRE(model);
    return hexa_mechanism_get_link_name(&model->mechanism, link, name);
}

hexa_status hexa_model_get_joint_name(const hexa_model *model, int joint, const char **name) {
    HX_REQUIRE(model);
    return hexa_mechanism_get_joint_name(&model->mechanism, joint, name);
}

hexa_status hexa_model_find_joint(const hexa_model *model, const char *name, int *joint) {
    HX_REQUIRE(model);
    return hexa_mechanism_find_joint(&model->mechanism, name, joint);
}

hexa_status hexa_model_get_note(const hexa_model *model, int index, hexa_note *note) {
    HX_REQUIRE(model);
    return hexa_mechanism_get_note(&model->mechanism, index, note);
}

const char *hexa_note_topic_name(hexa_note_topic topic) {
    static const char *const names[] = {"structure", "shapes", "inertia", "limits",
                                        "gains",     "feet",   "forward", "stance"};
    return (unsigned)topic < (unsigned)HX_COUNT_OF(names) ? names[topic] : "";
}

// Fits a model's steps to its servos' speed.
#include <hexa/gait.h>

#include "base/scalar.h"
#include "legged/model.h"

#define DWELL_STEPS 4

// The least share of an easy walk, forward, sideways or turning, that the gait allows.
static double share_of_easy_walk(const hexa_gait *gait, double leg_length) {
    hexa_gait_velocity ahead = {0, 0, 0};
    hexa_gait_velocity aside = {0, 0, 0};
    hexa_gait_velocity around = {0, 0, 0};
    hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){1, 0, 0}, &ahead);
    hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){0, 1, 0}, &aside);
    hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){0, 0, 1}, &around);
    return hx_min(hx_min(ahead.vx, aside.vy) / (HX_EASY_SPEED * leg_length),
                  around.wz / HX_EASY_TURN);
}

// A foot that dwells at the ends of its swing must cross faster, so slow joints do without.
// Returns the share of an easy walk that is then allowed.
static double shorten_dwell(hexa_model *model, hexa_gait *gait) {
    const hexa_step_style usual = model->gait.step;
    double best = share_of_easy_walk(gait, model->info.leg_length);
    for (int i = DWELL_STEPS - 1; i >= 0 && best < 1; i--) {
        hexa_step_style style = usual;
        style.dwell *= (double)i / DWELL_STEPS;
        hexa_gait_set_step_style(gait, style);
        double share = share_of_easy_walk(gait, model->info.leg_length);
        if (share > best) {
            best = share;
            model->gait.step = style;
        }
    }
    if (model->gait.step.dwell < usual.dwell) {
        hx_note_value(&model->mechanism, HEXA_NOTE_STANCE, HX_WHOLE_ROBOT,
                      "slow joints, so a dwell of", 100 * model->gait.step.dwell, "% of the swing");
    }
    return best;
}

hexa_status hx_model_fit_pace(hexa_model *model) {
    hexa_gait *gait;
    HX_TRY(hexa_gait_create(&model->gait, &gait));
    double share = shorten_dwell(model, gait);
    hexa_gait_destroy(gait);
    if (share < 1) {
        hx_note_value(&model->mechanism, HEXA_NOTE_STANCE, HX_WHOLE_ROBOT,
                      "the joints' ranges and speeds allow only", 100 * share, "% of an easy pace");
    }
    return HEXA_OK;
}

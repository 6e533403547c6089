// The features of `walk`, in the order in which their hooks run.
#include "walk/walk.h"

extern const walk_feature walk_gait;
extern const walk_feature walk_ground;
extern const walk_feature walk_faults;
extern const walk_feature walk_posture;
extern const walk_feature walk_command;
extern const walk_feature walk_progress;
extern const walk_feature walk_servos;
extern const walk_feature walk_trail;
extern const walk_feature walk_save;
extern const walk_feature walk_route;

// clang-format off
const walk_feature *walk_features[] = {
    &walk_gait,
    &walk_ground,
    &walk_faults,
    &walk_posture,
    &walk_command,
    &walk_progress,
    &walk_servos,
    &walk_trail,
    &walk_save,
    &walk_route,
    NULL,
};
// clang-format on

void walk_drop_gait_features(void) {
    const walk_feature **kept = walk_features;
    for (const walk_feature **feature = walk_features; *feature; feature++) {
        const example_option *option = (*feature)->needs_gait ? (*feature)->options : NULL;
        for (; option && option->name; option++) {
            if (example_was_given(option->name)) {
                example_refuse("%s is for the gait, which --policy replaces", option->name);
            }
        }
        *kept = *feature;
        kept += !(*feature)->needs_gait;
    }
    *kept = NULL;
}
